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

# Installs conda-forge's packages $2… into target/tools/$1, unless they are there.
from_conda() {
  local folder=$PWD/target/tools/$1
  shift
  [ -d "$folder/bin" ] || { has micromamba && micromamba create --quiet --yes --prefix "$folder" -c conda-forge "$@"; }
}

# Leaves on PATH a Rust that can build WebAssembly.
need_wasm() {
  local target=wasm32-unknown-unknown
  [ -d "$(rustc --print target-libdir --target $target)" ] && return
  rustup target add $target 2>/dev/null && return
  from_conda wasm rust=1.96 rust-std-$target=1.96 || {
    echo "error: rustup target add $target failed, and so did micromamba" >&2
    exit 1
  }
  # Another compiler would build everything in target/ anew, and back again.
  export PATH=$PWD/target/tools/wasm/bin:$PATH CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}/conda
}
