version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - errorlint # errors are wrapped, so they must be compared with errors.Is
    - gochecknoinits # the hook runs often and pays for all work at start-up
    - misspell
    - nolintlint
    - unconvert
    - usetesting
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
