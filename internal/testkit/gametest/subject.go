// Package gametest plays any game in memory, and checks at every step that it keeps the contract.
package gametest

import (
	"encoding/json"
	"math/rand/v2"
	"strconv"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// TB is what both [testing.T] and [rapid.T] can do.
type TB interface {
	Helper()
	Fatalf(format string, args ...any)
}

// The people of a test.
var (
	Dealer      = game.Sender{Role: game.RoleDealer, ID: 1, Name: "dealer"}
	OtherDealer = game.Sender{Role: game.RoleDealer, ID: 2, Name: "other-dealer"}
	Supervisor  = game.Sender{Role: game.RoleSupervisor, ID: 3, Name: "supervisor"}
	Players     = []ledger.PlayerID{1, 2, 3}
)

// Order is a command without its id and round.
type Order struct {
	Sender game.Sender
	Type   string
	Fields map[string]any
}

// Sight is what a sender can go by.
type Sight struct {
	Phase string
	View  json.RawMessage
}

// Subject is a game with all that is needed to play it at random.
type Subject struct {
	Game string
	// Settings are variants of a table's settings, in TOML and without id and game.
	Settings []string
	// Draw picks a command. Most should take the game forward, and some should be wrong.
	Draw func(*rapid.T, Sight) Order
}

// Table returns a table of a game, from its settings in TOML.
func Table(t TB, id, gameName, settings string) config.Table {
	t.Helper()
	cfg, err := config.Parse([]byte("[[table]]\nid = " + strconv.Quote(id) + "\ngame = " + strconv.Quote(gameName) + "\n" + settings))
	Must(t, err)
	return cfg.Tables[0]
}

// Must ends the test on an error.
func Must(t TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// JSON returns a value's JSON.
func JSON(t TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	Must(t, err)
	return string(data)
}

// Random returns randomness that is the same in every run.
func Random(seed byte) *rand.ChaCha8 { return rand.NewChaCha8([32]byte{seed}) }

// Tables returns a table with that id for each variant of the subject's settings.
func (s Subject) Tables(t TB, id string) (tables []config.Table) {
	for _, settings := range s.Settings {
		tables = append(tables, Table(t, id, s.Game, settings))
	}
	return tables
}
