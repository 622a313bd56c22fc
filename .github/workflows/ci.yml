name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu ships Chromium and Firefox only as snaps.
    container:
      image: golang:1.26-trixie
      options: --init --shm-size=1g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # The checkout belongs to the runner's user, and the container runs as root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
