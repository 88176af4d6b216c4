package main

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

const releasedFormats = "testdata/released"

// keepsake is what goes with a database that a release wrote.
type keepsake struct {
	Settings string `json:"settings"`
	// Tokens has those of the player, the admin and the operator, and Answers what the release told each of them, by path.
	Tokens  map[string]string                     `json:"tokens"`
	Answers map[string]map[string]json.RawMessage `json:"answers"`
	// Bet is the player's command that was accepted last at the table "cards".
	Bet json.RawMessage `json:"bet,omitempty"`
	// Files has the files that belong in the working folder, by name.
	Files map[string]string `json:"files,omitempty"`
}

// keepsakesIn returns the paths of the keepsakes in a folder. It fails the test if there is none.
func keepsakesIn(t *testing.T, folder string) []string {
	files, err := filepath.Glob(folder + "/*.json")
	if err != nil || len(files) == 0 {
		t.Fatalf("no released format was found: %v", err)
	}
	return files
}

func TestWhatEachReleaseStoredOpensWholeAndPlaysOn(t *testing.T) {
	for _, file := range keepsakesIn(t, releasedFormats) {
		t.Run(filepath.Base(file), func(t *testing.T) {
			servers.OnBothEngines(t, func(t *testing.T) {
				in, kept := unpack(t, file)
				in.run("audit")
				kept.checkAndPlayOn(in)
			})
		})
		t.Run(filepath.Base(file)+" moved to PostgreSQL", func(t *testing.T) {
			in, kept := unpack(t, file)
			database := servers.PostgresDatabase(t)
			in.run("move", "--database", database)
			kept.checkAndPlayOn(in.on("--database", database))
		})
	}
}

func unpack(t *testing.T, file string) (in installation, kept keepsake) {
	text, err := os.ReadFile(file)
	gametest.Must(t, err)
	gametest.Must(t, json.Unmarshal(text, &kept))
	in = install(t, kept.Settings)
	for name, content := range kept.Files {
		gametest.Must(t, os.WriteFile(filepath.Join(in.folder, name), []byte(content), 0o600))
	}
	in.layPacked(t, strings.TrimSuffix(file, ".json")+".db.gz")
	return in, kept
}

// layPacked gives the installation a database that a release wrote, on the test's engine and still in the release's format.
func (in installation) layPacked(t *testing.T, file string) store.Where {
	t.Helper()
	packed, err := os.Open(file)
	gametest.Must(t, err)
	defer packed.Close()
	unpacking, err := gzip.NewReader(packed)
	gametest.Must(t, err)
	database, err := io.ReadAll(unpacking)
	gametest.Must(t, err)
	in.lay(database)

	folder := store.Where{Folder: filepath.Join(in.folder, defaultFolder)}
	if len(in.data) == 0 {
		return folder
	}
	postgres := store.Where{URL: in.data[1]}
	copyInItsFormat(t, folder, postgres)
	return postgres
}

// copyInItsFormat does what the release's own `sabot move` did. Today's would upgrade the folder first.
func copyInItsFormat(t *testing.T, folder, postgres store.Where) {
	t.Helper()
	schema, err := goose.NewProvider(goose.DialectPostgres, servers.SQL(t, postgres), os.DirFS("../../internal/store/migrations/postgres"))
	gametest.Must(t, err)
	_, err = schema.UpTo(t.Context(), int64(formatOf(t, folder)))
	gametest.Must(t, err)
	from, err := store.Open(t.Context(), folder, store.ToVisit)
	gametest.Must(t, err)
	defer from.Close()
	to, err := store.Open(t.Context(), postgres, store.ToVisit)
	gametest.Must(t, err)
	defer to.Close()
	gametest.Must(t, store.Move(t.Context(), from, to))
}

// checkAndPlayOn finishes what [leaveUnfinished] began.
func (kept *keepsake) checkAndPlayOn(in installation) {
	server := in.serve()
	kept.checkAnswers(server.Client)
	kept.checkOperator(server.As(kept.Tokens["operator"]))
	apitest.Into[any](server.Post("/staff/sign-in", apitest.Fields{"name": "Admin", "password": adminsPassword}))

	player, admin := server.As(kept.Tokens["player"]), server.As(kept.Tokens["admin"])
	before := apitest.Into[wire.Me](player.Get("/me"))
	apitest.Into[wire.Standing](player.Post("/tables/cards/commands", kept.Bet))
	admin.Post("/tables/cards/commands", admin.Command("cards", "card", "card", "AS")).Refused(409, "carry_mismatch")
	admin.Deal("cards", "4H QD 4C 2S 2D")
	send(admin, "cards", "reveal reveal reveal reveal confirm")
	admin.Post("/tables/cards/commands", admin.Command("cards", "open")).Refused(409, "no_shoe")
	admin.Do("dice", "confirm")
	const bankerPays, whiteSixPays = 19_50, 5_00
	if won := apitest.Into[wire.Me](player.Get("/me")).Balance - before.Balance; won != bankerPays+whiteSixPays {
		in.t.Errorf("the rounds that were in play paid %s", won)
	}
	if limits := gametest.JSON(in.t, before.Protection); !strings.Contains(limits, `"90000.00"`) {
		in.t.Errorf("the player's protection is %s", limits)
	}
	pickToTheEnd(player)
	in.run("audit")
}

// checkAnswers asks again what the release was asked.
func (kept *keepsake) checkAnswers(server apitest.Client) {
	for who, answers := range kept.Answers {
		for path, then := range answers {
			var before any
			gametest.Must(server.T, json.Unmarshal(then, &before))
			if now := apitest.Into[any](server.As(kept.Tokens[who]).Get(path)); !stillHas(now, before) {
				server.T.Errorf("%s got from %s\n%s\nand now gets\n%s", who, path, gametest.JSON(server.T, before), gametest.JSON(server.T, now))
			}
		}
	}
}

// checkOperator does what the operator's server does after an upgrade: it sends its last deposit again, and reads on from its cursors.
func (kept *keepsake) checkOperator(operator apitest.Client) {
	t := operator.T
	var payments wire.AllTransactions
	var rounds wire.AllRounds
	gametest.Must(t, json.Unmarshal(kept.Answers["operator"]["/operator/transactions"], &payments))
	gametest.Must(t, json.Unmarshal(kept.Answers["operator"]["/operator/rounds"], &rounds))
	old := payments.Transactions[slices.IndexFunc(payments.Transactions, func(p wire.OwnedTransaction) bool { return p.Player == "a" })]
	balance := apitest.Into[wire.Me](operator.Get("/operator/players/a")).Balance
	deposit := apitest.Fields{"id": old.ID, "player": "a", "type": old.Type, "amount": old.Amount}
	if again := apitest.Into[wire.OwnedTransaction](operator.Post("/operator/transactions", deposit)); again.Transaction != old.Transaction {
		t.Errorf("the deposit %+v is repeated as %+v", old, again)
	}
	deposit["amount"] = "1.23"
	operator.Post("/operator/transactions", deposit).Refused(409, "id_reused")
	deposit["id"] = "after the upgrade"
	apitest.Into[any](operator.Post("/operator/transactions", deposit))
	since := apitest.Into[wire.AllTransactions](operator.Get("/operator/transactions?cursor=" + payments.Next)).Transactions
	if len(since) != 1 || since[0].Balance != balance+1_23 {
		t.Errorf("the old cursor leads to %+v", since)
	}
	if later := apitest.Into[wire.AllRounds](operator.Get("/operator/rounds?cursor=" + rounds.Next)); len(later.Rounds) > 0 || later.More {
		t.Errorf("the old cursor leads to %+v", later)
	}

	var staked money.Amount
	for _, round := range rounds.Rounds {
		staked += round.Staked
	}
	statement := apitest.Into[wire.Statement](operator.Get("/operator/statements/" + rounds.Rounds[0].EndedAt.Format("2006-01")))
	if got := statement.Currencies[0].Stakes; got.String() != staked.String() {
		t.Errorf("the statement has stakes of %s, and the old feed of %s", got, staked)
	}
	changes := apitest.Into[wire.AllProtectionChanges](operator.Get("/operator/protection"))
	if !strings.Contains(gametest.JSON(t, changes), `"90000.00"`) {
		t.Errorf("the feed of limits starts with %+v", changes)
	}
}

// stillHas reports whether a document is the same as before, but for fields that were added.
func stillHas(now, before any) (same bool) {
	switch before := before.(type) {
	case map[string]any:
		fields, isObject := now.(map[string]any)
		same = isObject
		for name, value := range before {
			same = same && stillHas(fields[name], value)
		}
	case []any:
		items, isList := now.([]any)
		same = isList && len(items) == len(before)
		for i := 0; same && i < len(before); i++ {
			same = stillHas(items[i], before[i])
		}
	default:
		same = reflect.DeepEqual(now, before)
	}
	return same
}
