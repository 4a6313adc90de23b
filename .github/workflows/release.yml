# A tag such as v0.1.0 makes a draft release with binaries, C libraries, and the packages for Python, npm and C#.
# Started by hand, it builds the same files and releases nothing.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: scripts/test rust c csharp python web oldest-rust installs

  build:
    strategy:
      matrix:
        include:
          # The oldest Linux that GitHub keeps, so that the binaries run on more systems.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, runtime: linux-x64 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, runtime: linux-arm64 }
          - { os: macos-15-intel, target: x86_64-apple-darwin, runtime: osx-x64 }
          - { os: macos-latest, target: aarch64-apple-darwin, runtime: osx-arm64 }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, runtime: win-x64, ending: .exe }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      RUNTIME: ${{ matrix.runtime }}
      BINARY: target/${{ matrix.target }}/release/waystar${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build, try and pack the command
        run: |
          cargo build --locked --release -p waystar-cli --target "$TARGET"
          "$BINARY" grid path examples/maps/keep.txt
          mkdir dist "waystar-$TARGET"
          cp -R "$BINARY" README.md LICENSE-* docs examples "waystar-$TARGET"
          tar -czf "dist/waystar-$TARGET.tar.gz" "waystar-$TARGET"
      - name: Build and pack the C libraries
        run: |
          cargo build --locked --release -p waystar-c --target "$TARGET"
          mkdir -p "waystar-c-$TARGET/lib" "runtimes/$RUNTIME/native"
          cp -R crates/waystar-c/{include,cmake} LICENSE-* "waystar-c-$TARGET"
          shopt -s nullglob
          cp "target/$TARGET/release/"*waystar_c.{a,so,dylib,dll,lib,dll.lib} "waystar-c-$TARGET/lib"
          cp "target/$TARGET/release/"*waystar_c.{so,dylib,dll} "runtimes/$RUNTIME/native"
          if [ "$RUNNER_OS" = macOS ]; then
            install_name_tool -id @rpath/libwaystar_c.dylib "waystar-c-$TARGET/lib/libwaystar_c.dylib"
          fi
          tar -czf "dist/waystar-c-$TARGET.tar.gz" "waystar-c-$TARGET"
      - uses: actions/upload-artifact@v6
        with:
          name: runtime-${{ matrix.runtime }}
          path: runtimes
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --release --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          python -m pip install wheels/*.whl
          python -c 'import waystar; assert waystar.Grid([[1, 2]]).find_path((0, 0), (0, 1)).cost == 2'
          cp wheels/*.whl dist
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.target }}
          path: dist

  packages:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: pipx run build --sdist
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci --ignore-scripts && npm pack --pack-destination dist
      - uses: actions/download-artifact@v7
        with:
          pattern: runtime-*
          path: runtimes
          merge-multiple: true
      - run: dotnet pack crates/waystar-c/csharp/Waystar --output dist -p:Runtimes="$PWD/runtimes"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-packages
          path: dist

  release:
    if: github.event_name == 'push'
    needs: [check, build, packages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * > ../SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./* ../SHA256SUMS
