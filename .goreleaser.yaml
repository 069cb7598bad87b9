# goreleaser release --snapshot --clean
version: 2
project_name: holdfast

before:
  hooks:
    - mkdir -p .release/completions .release/man
    - sh -c 'for shell in bash zsh fish; do go run ./cmd/holdfast completion $shell >.release/completions/holdfast.$shell || exit; done'
    - sh -c 'go run ./cmd/holdfast completion powershell >.release/completions/holdfast.ps1'
    - sh -c 'go run ./cmd/holdfast man >.release/man/holdfast.1'

builds:
  - main: ./cmd/holdfast
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README*
      - CHANGELOG*
      - docs/*.md
      - src: .release/completions
        dst: completions
      - src: .release/man
        dst: man

checksum:
  name_template: checksums.txt

changelog:
  disable: true

release:
  disable: true
