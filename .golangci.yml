version: "2"

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - funlen
    - gocognit
    - gocritic
    - gosec
    - importas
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
    # A folder of internal/ imports only itself and the rows below its own. docs/internals/architecture.md has the rows.
    depguard:
      rules:
        public:
          files: ["**/card/*.go", "**/money/*.go", "**/baccarat/*.go", "**/baccarat/roads/*.go", "**/dice52/*.go", "!**/internal/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/sabot-games/sabot/card, github.com/sabot-games/sabot/money, github.com/sabot-games/sabot/baccarat]
        base:
          files: ["**/internal/base/**", "!$test"]
          list-mode: lax
          deny: &internal [{pkg: github.com/sabot-games/sabot/internal, desc: a folder imports only the rows below its own}]
          allow: [&base github.com/sabot-games/sabot/internal/base]
        core:
          files: ["**/internal/core/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, &core github.com/sabot-games/sabot/internal/core]
        games:
          files: ["**/internal/games/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, &games github.com/sabot-games/sabot/internal/games]
        store:
          files: ["**/internal/store/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, &store github.com/sabot-games/sabot/internal/store]
        news:
          files: ["**/internal/news/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, &news github.com/sabot-games/sabot/internal/news]
        people:
          files: ["**/internal/people/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, &people github.com/sabot-games/sabot/internal/people]
        records:
          files: ["**/internal/records/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, &records github.com/sabot-games/sabot/internal/records]
        tools:
          files: ["**/internal/tools/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, &tools github.com/sabot-games/sabot/internal/tools]
        config:
          files: ["**/internal/config/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, &config github.com/sabot-games/sabot/internal/config]
        engine:
          files: ["**/internal/engine/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, *people, *records, *tools, *config, &engine github.com/sabot-games/sabot/internal/engine]
        funds:
          files: ["**/internal/funds/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, *people, *records, *tools, *config, &funds github.com/sabot-games/sabot/internal/funds]
        studio:
          files: ["**/internal/studio/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, *people, *records, *tools, *config, &studio github.com/sabot-games/sabot/internal/studio]
        transport:
          files: ["**/internal/transport/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, *people, *records, *tools, *config, *engine, *funds, *studio, &transport github.com/sabot-games/sabot/internal/transport]
        app:
          files: ["**/internal/app/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *core, *games, *store, *news, *people, *records, *tools, *config, *engine, *funds, *studio, *transport, &app github.com/sabot-games/sabot/internal/app]
    funlen:
      lines: 60
    gocognit:
      min-complexity: 22
    gosec:
      excludes:
        - G115 # Conversions between integer types: ranks, bets and cents are range-checked where they come in.
        - G404 # math/rand: it makes nicknames and test data. Cards come from internal/core/fair.
    importas:
      alias:
        # The public package has the name baccarat too. This one has what the live and the solo game have in common.
        - {pkg: github.com/sabot-games/sabot/internal/games/baccarat, alias: common}
      no-unaliased: true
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
