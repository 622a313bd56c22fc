version: 2
project_name: tally

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/tally/tally/internal/cli.release=v{{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  # No version in the name, so that releases/latest/download/NAME always works.
  - name_template: "tally_{{ .Os }}_{{ .Arch }}"
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, README.zh-CN.md, CHANGELOG.md, .env.example, docs]

checksum:
  name_template: checksums.txt

# CHANGELOG.md is written by hand.
changelog:
  disable: true

release:
  prerelease: auto
  footer: "[What changed](https://github.com/tally/tally/blob/{{ .Tag }}/CHANGELOG.md)"
