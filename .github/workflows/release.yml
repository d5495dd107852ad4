# Builds the wheels, the binaries and the page for a tag, and attaches them to a draft release.
# It passes actionlint, but has never been run. Starting it by hand builds everything and releases nothing.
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
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build and try the binary
        run: |
          rustup update stable
          cargo install --locked --path . --root binary
          binary/bin/pegsolve solve
          mkdir dist
          cp -r LICENSE README.md docs binary/bin/
          cd binary/bin
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../dist/pegsolve-$TARGET.zip" ./*
          else
            tar -czf "../../dist/pegsolve-$TARGET.tar.gz" ./*
          fi
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --manifest-path python/Cargo.toml --out dist
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          pegsolve solve
          python -c "import pegsolve; assert pegsolve.SolvedGame('triangle5').positions(labels=True).winning.any()"
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.target }}
          path: dist

  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Build the source distribution
        uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path python/Cargo.toml --out dist
      - name: Build the page
        working-directory: web
        run: |
          rustup update stable
          rustup target add wasm32-unknown-unknown
          npm ci
          npm run build
          tar -czf ../dist/pegsolve-page.tar.gz -C dist .
      - uses: actions/upload-artifact@v5
        with:
          name: portable
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: [native, portable]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag names the version that was built
        run: test -f "dist/pegsolve-${GITHUB_REF_NAME#v}.tar.gz"
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
