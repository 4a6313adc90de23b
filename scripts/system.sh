# Sourced by the checks, for what only the system's package manager can install.

has() { command -v "$1" >/dev/null; }

# Installs what Debian calls $1 and Homebrew calls $2.
install() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  # shellcheck disable=SC2086
  if has apt-get; then
    ${as_root[@]+"${as_root[@]}"} apt-get update -qq
    ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $1
  elif has brew; then
    brew install $2
  else
    echo "error: install $1 with this system's package manager, and run this again" >&2
    exit 1
  fi
}
