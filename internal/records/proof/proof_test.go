package proof_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/games/example"
	"github.com/sabot-games/sabot/internal/records/proof"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

// The cases come from a separate program, in Python, that follows docs/reference/fairness.md. The pages' check answers to them too.
func TestFixedRecords(t *testing.T) {
	var cases []struct {
		Shows   string
		Record  json.RawMessage
		Checked *int
		Differs *fair.Difference
	}
	text, err := os.ReadFile("testdata/records.json")
	if err := errors.Join(err, json.Unmarshal(text, &cases)); err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	for _, c := range cases {
		record, err := proof.Read(c.Record)
		gametest.Must(t, err)
		checked, err := proof.Check(record)
		differs, _ := errors.AsType[*fair.Difference](err)
		if differs != nil {
			differs.Place = ""
		}
		counted := c.Checked != nil && strings.HasPrefix(checked, fmt.Sprint(*c.Checked, " "))
		if (err == nil) != (c.Checked != nil) || err == nil && !counted || !reflect.DeepEqual(differs, c.Differs) {
			t.Errorf("%s: got %q, %v", c.Shows, checked, err)
		}
	}
}

func TestWhatIsNoRecordIsRefusedWithItsReason(t *testing.T) {
	const whole = `{"commitment": "c", "disclosure": "d", "rounds": []}`
	for text, want := range map[string]string{
		" \n": "it is empty", "BBPT": "not the JSON", "[]": "not the JSON", whole[:20]: "not the JSON", "{}": `it needs "commitment"`,
		`{"winner": "me"}`: `unknown field "winner"`, whole + whole: "more follows",
		`{"Rounds": [], ` + whole[1:]: `"Rounds" is misspelt`, `{"rounds": [], ` + whole[1:]: "there twice",
	} {
		if _, err := proof.Read([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

// Real tables play with voids and, at solo, bonuses in between. Every seed that they disclose must check out, and together
// the records must have every round that showed anything of a finished shoe or series.
func TestWhatTablesDiscloseChecksOut(t *testing.T) {
	p1 := game.PlayerSender(1)
	void := gametest.Order{Sender: gametest.Supervisor, Type: "void", Fields: fields{"reason": "test"}}
	play := func(kind, field string, value any) gametest.Order {
		return gametest.Order{Sender: p1, Type: kind, Fields: fields{field: value}}
	}
	const quickShoe = "decks = 1\nbetting_time = \"1s\"\nresult_time = \"1s\"\n"
	nobody := func(int) []gametest.Order { return nil }
	for _, table := range []struct {
		game, settings string
		orders         func(turn int) []gametest.Order
	}{
		{"baccarat", quickShoe, nobody},
		{"baccarat", quickShoe + "procedure = \"squeeze\"", nobody},
		{"baccarat", quickShoe + "procedure = \"six-scanner\"", nobody},
		{"dice52", "betting_time = \"2s\"\nbetween_throws = \"1s\"\nthrow_time = \"1s\"", func(int) []gametest.Order {
			return []gametest.Order{play("sit", "seat", 1), play("bet", "bets", fields{"base": "5", "odds-4": "5"})}
		}},
		{"solo-baccarat", "decks = 1\n[jackpot]\nstake_per_bonus = \"5\"\nstarts = { clubs = 0, diamonds = 0, hearts = 0, spades = 0 }",
			func(turn int) []gametest.Order {
				return []gametest.Order{
					play("deal", "bets", fields{"tie": "1"}), play("pick", "position", turn%12), play("seed", "seed", fmt.Sprint(turn)),
				}
			}},
	} {
		synctest.Test(t, func(t *testing.T) {
			room := tabletest.Open(t, t.TempDir(), 10_000_00, gametest.Table(t, "t", table.game, table.settings))
			for turn := range 400 {
				orders := table.orders(turn)
				if turn%23 == 0 {
					orders = append(orders, void)
				}
				for _, order := range orders {
					_, _ = room.Lobby[0].Do(t.Context(), order.Sender, room.Command(0, order)) // Many come at the wrong time.
				}
				time.Sleep(time.Second) // The clock is the test's own.
			}
			book := store.ParseRoundID(room.Look(0, p1).Round).Book
			gametest.Must(t, room.DB.Read(t.Context(), func(tx *store.Tx) error { return checkAll(tx, table.game, book) }))
		})
	}
}

type fields = map[string]any

func checkAll(tx *store.Tx, gameName, book string) error {
	const query = `SELECT record FROM rounds WHERE book = ?`
	records, err := store.List(tx, query, []any{book}, func(record *[]byte) []any { return []any{record} })
	if err != nil {
		return err
	}
	shownUnder := map[string]int{}
	for _, record := range records {
		commitment := regexp.MustCompile(`"commitment":"(\w+)".*("(cards|dice)":\[[^]]|"face_down")`).FindSubmatch(record)
		if commitment != nil {
			shownUnder[string(commitment[1])]++
		}
	}
	var open int
	for commitment, count := range shownUnder {
		record, err := proof.Find(tx, commitment, gametest.Supervisor)
		if refusal.CodeOf(err) == "not_disclosed" {
			open++
			continue
		}
		if _, checkErr := proof.Check(record); err != nil || checkErr != nil || len(record.Rounds) != count {
			return fmt.Errorf("%s: %d of %d rounds: %w", gameName, len(record.Rounds), count, errors.Join(err, checkErr))
		}
	}
	if open > 1 || len(shownUnder) < 3 {
		return fmt.Errorf("%s: %d of %d seeds are not disclosed", gameName, open, len(shownUnder))
	}
	return nil
}

func TestARecordOfAGameWithoutAProofIsRefused(t *testing.T) {
	listed := games.All
	t.Cleanup(func() { games.All = listed })
	games.All = []*game.Game{example.Game}
	disclosure := fair.Seed{1}.Disclosure(example.Game.Name)
	_, err := proof.Check(fair.Record{Commitment: fair.CommitmentOf(disclosure), Disclosure: disclosure})
	if err == nil || !strings.Contains(err.Error(), "cannot be checked") {
		t.Errorf("the check gave %v", err)
	}
}
