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
    # It runs as root, which the image's test needs for chroot.
    container:
      image: golang:1.26-trixie
      options: --init --shm-size=1g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # The checkout belongs to the runner's user, and the container runs as root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  # The tests run the image's contents without Docker. This runs the image itself.
  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - run: echo TALLY_ARCHIVE_URL=sqlite:/data/archive.db >.env
      - run: docker compose up --build --wait
      - run: curl --fail --retry 10 --retry-all-errors http://127.0.0.1:8080/readyz
      - run: curl --fail http://127.0.0.1:8080/view -d '{"path":"/hello/"}'
      # Tally writes the archive as it stops.
      - run: docker compose stop tally
      - run: docker compose exec redis redis-cli flushall
      - run: docker compose run --rm tally restore --archive
      - if: failure()
        run: docker compose logs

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
