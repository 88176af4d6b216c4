version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - errorlint
    - funlen
    - gocognit
    - gocritic
    - gosec
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - nilnil
    - noctx
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usetesting
  settings:
    funlen:
      lines: 60
    gocognit:
      min-complexity: 22
    gosec:
      excludes:
        - G115 # Conversions between integer types: ranks, bets and cents are range-checked where they come in.
        - G404 # math/rand: it makes nicknames and test data. Cards come from internal/fair.
    lll:
      line-length: 140
    misspell:
      locale: UK
      ignore-rules: [color, materialized] # As in NO_COLOR, --color and SQL.
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      checks: [all, -QF1010] # QF1010 takes a list of cards for a string of bytes.
  exclusions:
    presets:
      - std-error-handling
      - common-false-positives

formatters:
  enable:
    - gofmt
