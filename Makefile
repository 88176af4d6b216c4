GOLANGCI_LINT_VERSION := v2.14.0
GOLANGCI_LINT := .tools/golangci-lint-$(GOLANGCI_LINT_VERSION)
NODE_MODULES := node_modules/.package-lock.json

# Flags for the race detector. SQLite and the insides of esbuild are not instrumented: they are not our code, and would take most
# of the time. SQLite's Go driver must stay instrumented. It brings its own copy of the generic code behind sync.Map, and if the
# linker picks a copy without instrumentation, every use of a sync.Map looks like a race.
UNINSTRUMENTED := modernc.org/sqlite/lib modernc.org/libc/... modernc.org/memory github.com/evanw/esbuild/internal/...
RACE := -race -timeout 30m -gcflags='modernc.org/...=-d=checkptr=0' $(foreach package,$(UNINSTRUMENTED),-gcflags='$(package)=-race=false -d=checkptr=0')
# The packages that start a goroutine or share memory between goroutines, in their source or in their tests.
CONCURRENT = $(addprefix ./,$(sort $(shell git grep -lE '^\s*go |"sync(/atomic)?"' -- '*.go' | xargs -n 1 dirname)))

# scripts/video-tools puts ffmpeg and MediaMTX here.
export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: test check full lint race browser bench scale fuzz generate format screenshot dist

# Runs the Go tests. They need only Go.
test:
	go test ./...

# Runs the other checks that every change must pass. They also need Node.js, Chromium, Firefox and, for the race detector, a C compiler.
check: lint race browser

# Runs every check, including two that `check` shortens: the race detector on all tests, and each browser tour at every screen size.
full: test lint $(NODE_MODULES)
	go test $(RACE) ./...
	go test ./internal/testkit/wallettest -faults 10000
	go test ./cmd/sabot -run CrowdsSettlement -crowd 18000
	go test -tags purego ./internal/games/baccarat/simulator
	npx playwright test --config e2e

lint: $(GOLANGCI_LINT) $(NODE_MODULES)
	@unformatted="$$(gofmt -l $$(git ls-files '*.go'))"; test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go mod tidy -diff
	$(GOLANGCI_LINT) run
	npx tsc --strict
	npx biome ci --error-on-warnings

# The PostgreSQL subtests repeat the SQLite ones. Only in the store do they run different code, so they are skipped elsewhere.
race:
	go test $(RACE) -skip /postgres $(filter-out ./internal/store,$(CONCURRENT))
	go test $(RACE) ./internal/store
	go test -tags purego ./internal/games/baccarat/simulator

browser: $(NODE_MODULES)
	npx playwright test --config e2e --grep-invert @full

# Measures the simulator and the exact analysis. The machine should be idle.
bench:
	scripts/bench

# Measures the server under load, for a little over an hour. It needs PostgreSQL and nats-server.
# SCALE selects benchmarks by name: make scale SCALE=Crowd
scale:
	go test ./cmd/sabot -run '^$$' -bench '$(or $(SCALE),.)' -benchtime 1x -timeout 3h

fuzz:
	scripts/fuzz

# Builds the release archives into dist/. TARGETS selects the systems: make dist TARGETS=linux/amd64
dist:
	scripts/dist

# Regenerates the pages' TypeScript types, the expected answers in the games' transcripts and the manual's operator examples.
# Review the diff before you commit it.
generate:
	go test ./internal/transport/api -run TestThePagesTypes -update
	go test $$(grep -rl gametest.Transcripts internal/games | xargs -n 1 dirname | sed 's|^|./|') -run TestTranscripts -update
	go test ./internal/games -run TestWhatAGameStores -update
	go test ./cmd/sabot -run TestTheManualsOperatorExamples -update

format: $(NODE_MODULES)
	gofmt -w $$(git ls-files '*.go')
	npx biome check --write

# Retakes the screenshot in the README.
screenshot: $(NODE_MODULES)
	SCREENSHOTS=test-results/screenshots npx playwright test --config e2e --grep 'spec.ts tour: desktop, en'
	cp test-results/screenshots/desktop-en-won.png docs/table.png

# The linter is built at its pinned version into .tools/, so that its dependencies stay out of go.mod.
$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	mv .tools/golangci-lint $@

$(NODE_MODULES): package.json package-lock.json
	npm ci
