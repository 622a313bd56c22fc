#!/bin/sh
# Builds the image's files into the folder given: root/ is the whole root but for /data, and data/ is that.
# The Dockerfile and e2e/image_linux_test.go both run it, from the top of the repository.
set -eu
umask 022
root=$1/root
mkdir -p "$1/data" "$root/etc/ssl/certs"

CGO_ENABLED=0 go build -trimpath -buildvcs=false -o "$root/tally" \
  -ldflags="-s -w -X github.com/tally/tally/internal/cli.release=${VERSION:-}" .

# For TLS to Redis, the archive and the blog.
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/"

# SQLite keeps its temporary files here.
mkdir -m 1777 "$root/tmp"

# Fly's init looks the image's user up in these, and stops if they are missing. `fly ssh` logs in as root.
printf '%s\n' 'root:x:0:0::/:/sbin/nologin' 'tally:x:65532:65532::/data:/sbin/nologin' >"$root/etc/passwd"
printf '%s\n' 'root:x:0:' 'tally:x:65532:' >"$root/etc/group"
