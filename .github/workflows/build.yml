name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  CGO_ENABLED: '1'

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: '1.26.x'
      - run: sh .ci/headers
      - run: go vet ./...
      - run: go test -timeout 30m ./...
      - name: Rank, save and reopen with the whole program
        run: |
          go run . rank assets/samples/decay.csv --output "$RUNNER_TEMP/decay.pith"
          go run . rank "$RUNNER_TEMP/decay.pith"
      - name: Lint, and drive the real window
        if: runner.os == 'Linux'
        run: |
          make lint build
          bash .ci/window-test ./pith

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The Linux packages need a glibc as new as the one that they are built on.
          - {system: linux, os: ubuntu-latest, container: 'debian:12'}
          - {system: windows, os: ubuntu-latest, container: 'debian:12'}
          - {system: macos, os: macos-latest}
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - if: matrix.container
        run: sh .ci/debian ca-certificates
      - uses: actions/setup-go@v6
        with:
          go-version: '1.26.x'
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: grep -Fx "Version = \"${GITHUB_REF_NAME#v}\"" FyneApp.toml
      - run: sh .ci/headers
      - run: bash .ci/package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/pith*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Attach the packages to the release
        run: |
          sha256sum pith* >SHA256SUMS
          gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1 ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --title "Pith ${GITHUB_REF_NAME#v}" --notes 'CHANGELOG.md says what has changed.'
          gh release upload "$GITHUB_REF_NAME" --clobber pith* SHA256SUMS
