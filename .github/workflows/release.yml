# Builds the downloads on each platform, and tries them there. A tag such as v1.2.3 also drafts a
# release, which a person then publishes. Nothing goes to a package index.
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
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --component clippy,rustfmt && rustup default 1.95
      - run: rustup target add wasm32-unknown-unknown aarch64-apple-darwin x86_64-pc-windows-msvc
      - run: go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
      - run: PATH=$PATH:$HOME/go/bin ./test.sh
        env:
          CHROMIUM: /usr/bin/google-chrome

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: ./dist.sh ${{ matrix.target }}
      - run: python -m unittest discover --verbose --start-directory packaging/tests
        env:
          PYTHONUTF8: "1"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            dist/gridfront-*
            target/seeded/

  release:
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: A seed gives the same games on every platform
        run: diff --from-file target/seeded/*
      - run: sha256sum gridfront-* > SHA256SUMS
        working-directory: dist
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
