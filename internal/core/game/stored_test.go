package game_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// The gift is a toy whose only move pays its player. Version 1 of its rules pays the amount in its settings, and version 2 pays
// twice that. Format 1 stored the event as {"to": 7}.
type (
	gift struct {
		game.Base[money.Amount]

		Given int
	}
	given struct {
		Player ledger.PlayerID `json:"player"`
	}
	givenInFormat1 struct{ To ledger.PlayerID }
)

func (g *gift) Status() game.Status                   { return game.Status{Automatic: true} }
func (g *gift) Exposure(game.Event) money.Amount      { return 0 }
func (g *gift) Rules() any                            { return nil }
func (g *gift) View() any                             { return nil }
func (g *gift) PlayerView(ledger.PlayerID) any        { return nil }
func (given) Apply(g *gift, _ game.Step)              { g.Given++ }
func (e givenInFormat1) Upgrade() game.EventOf[*gift] { return given{Player: e.To} }

func (e given) Outcome(g *gift, _ game.Step, outcome *game.Outcome) error {
	outcome.Settle(ledger.Purse{Player: e.Player}, 0, g.Config*money.Amount(g.RulesVersion))
	return nil
}

func giftGame(rulesVersion int) *game.Game {
	return game.Define(game.Definition[*gift, money.Amount]{
		Name: "gift", RulesVersion: rulesVersion,
		Events:  map[string]game.EventOf[*gift]{"given": given{}},
		Readers: []game.Reader[*gift]{{Name: "given", Until: 1, Stored: givenInFormat1{}}},
	})
}

type entry struct {
	version    int
	name, data string
}

// replay returns what the entries pay, as the audit works it out.
func replay(g *game.Game, state game.State, journal ...entry) (paid []money.Amount, _ error) {
	for _, e := range journal {
		event, err := g.DecodeEvent(e.version, e.name, []byte(e.data))
		if err != nil {
			return nil, err
		}
		outcome, err := state.Outcome(game.Step{Event: event})
		if err != nil {
			return nil, err
		}
		state.Apply(game.Step{Event: event})
		for _, movement := range outcome.Movements {
			if movement.Player == 7 {
				paid = append(paid, movement.Amount)
			}
		}
	}
	return paid, nil
}

var journalOfFormat1 = []entry{{1, "configured", `{"config":"5.00"}`}, {1, "given", `{"to":7}`}}

func TestEachRoundIsReplayedUnderTheRulesThatItWasPlayedBy(t *testing.T) {
	g := giftGame(2)
	state := g.New(game.Place{})
	if _, err := replay(g, state, journalOfFormat1...); err != nil {
		t.Fatal(err)
	}
	// The settings are the same as before, so only the new rules can cause this event.
	event, err := state.Decide(game.Command{Move: game.Configure{Config: money.Amount(5_00)}}, game.Env{})
	if err != nil {
		t.Fatal(err)
	}
	name, data, err := g.EncodeEvent(event)
	if err != nil {
		t.Fatal(err)
	}
	journal := append(slices.Clone(journalOfFormat1), entry{2, name, string(data)}, entry{2, "given", `{"player":7}`})

	paid, err := replay(g, g.New(game.Place{}), journal...)
	if err != nil || !slices.Equal(paid, []money.Amount{5_00, 10_00}) {
		t.Errorf("the replay pays %v: %v", paid, err)
	}
	older := giftGame(1)
	if _, err := replay(older, older.New(game.Place{}), journal...); err == nil || !strings.Contains(err.Error(), "version 2 of its rules") {
		t.Errorf("a program that knows only the older rules says %v", err)
	}
}

func TestAnEventIsReadOnlyInTheFormOfItsVersion(t *testing.T) {
	g := giftGame(1)
	for _, e := range []entry{{2, "given", `{"to":7}`}, {game.JournalVersion + 1, "given", `{"player":7}`}, {1, "taken", `{}`}} {
		if event, err := g.DecodeEvent(e.version, e.name, []byte(e.data)); err == nil {
			t.Errorf("%v was read as %+v", e, event)
		}
	}
}

func TestASnapshotOfAnotherShapeIsStaleAndABrokenOneIsNot(t *testing.T) {
	g := giftGame(1)
	state := g.New(game.Place{})
	state.Apply(game.Step{Event: given{}})
	snapshot, _ := json.Marshal(state)
	loaded, err := g.Load(game.Place{}, snapshot)
	if again, _ := json.Marshal(loaded); err != nil || string(again) != string(snapshot) {
		t.Errorf("%s was loaded as %s: %v", snapshot, again, err)
	}
	for text, stale := range map[string]bool{
		`{"Given":1}`: true,
		strings.Replace(string(snapshot), `"shape":"`, `"shape":"0`, 1): true,
		strings.Replace(string(snapshot), `"Given"`, `"Taken"`, 1):      false,
		string(snapshot[:20]): false,
	} {
		if _, err := g.Load(game.Place{}, []byte(text)); err == nil || errors.Is(err, game.ErrStaleSnapshot) != stale {
			t.Errorf("loading %s gave %v", text, err)
		}
	}
}
