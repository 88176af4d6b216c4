package gametest

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
)

// CheckContract plays a game at random, through changes of its settings and restores. The sandbox does the checking.
func CheckContract(t *testing.T, subject Subject) {
	t.Helper()
	tables := subject.Tables(t, "t")
	rounds := 0
	seeded.Check(t, 25, func(t *rapid.T) {
		sandbox := NewSandbox(t, rapid.SampledFrom(tables).Draw(t, "settings"), 1)
		sandbox.Observe = func(_ game.Step, outcome game.Outcome) {
			if outcome.Ended != nil && len(outcome.Ended.Results) > 0 {
				rounds++
			}
		}
		for range 150 {
			switch roll := Percent(t); {
			case roll < 2:
				sandbox.Configure(rapid.SampledFrom(tables).Draw(t, "new settings"))
			case roll < 3:
				sandbox.Restore()
			case roll < 25:
				sandbox.Tick()
			default:
				_ = sandbox.Send(subject.Draw(t, sandbox.Sight())) // A refusal is as good as a success.
			}
		}
	})
	if rounds < 25 {
		t.Errorf("only %d rounds were played, which shows too little", rounds)
	}
}

// Percent draws a number below 100 evenly. The library's own numbers lean to the ends of their range.
func Percent(t *rapid.T) int {
	const oddMultiplier = 0x9E3779B97F4A7C15
	return int(((rapid.Uint64().Draw(t, "roll") + 1) * oddMultiplier >> 32) % 100)
}

// Pick draws one of some items evenly.
func Pick[Item any](t *rapid.T, items ...Item) Item { return items[Percent(t)%len(items)] }

// portrait is a state before a step, as far as the contract speaks of it.
type portrait struct {
	snapshot    string
	round       int64
	viewFields  []string
	playerViews map[ledger.PlayerID]string
}

func (s *Sandbox) snapshot() string { return JSON(s.t, s.State) }

func (s *Sandbox) portrait() portrait {
	var view map[string]json.RawMessage
	Must(s.t, json.Unmarshal(s.Sight().View, &view))
	p := portrait{s.snapshot(), s.State.Status().Round, slices.Sorted(maps.Keys(view)), map[ledger.PlayerID]string{}}
	for _, player := range Players {
		p.playerViews[player] = JSON(s.t, s.State.PlayerView(player))
	}
	return p
}

func (s *Sandbox) checkStep(before portrait, step game.Step, outcome game.Outcome) {
	s.latest = s.portrait()
	after, status := s.latest, s.State.Status()
	if s.recovered(before.snapshot, step) != after.snapshot {
		s.t.Fatalf("recovering %T from a snapshot and the journal gives another state", step.Event)
	}
	if held := s.Balance(ledger.Stakes(s.place.Table)); held != status.Stakes.Amount || held > 0 && !status.Busy {
		s.t.Fatalf("after %T the stakes account holds %s, and the status is %+v", step.Event, held, status)
	}
	if after.round < before.round {
		s.t.Fatalf("%T took the round back from %d to %d", step.Event, before.round, after.round)
	}
	if !slices.Equal(after.viewFields, before.viewFields) {
		s.t.Fatalf("%T changed the view's fields from %v to %v", step.Event, before.viewFields, after.viewFields)
	}
	if outcome.Ended != nil {
		s.checkDocuments(outcome.Ended)
	}
	for _, player := range Players {
		if after.playerViews[player] != before.playerViews[player] && !slices.Contains(outcome.Concerns(step.By), player) {
			s.t.Fatalf("%T changed player %d's view, and Outcome.Players does not name them", step.Event, player)
		}
	}
}

// checkDocuments compares what a round stores with the types that the API's description is made from.
func (s *Sandbox) checkDocuments(ended *game.EndedRound) {
	check := func(name string, document, shape any) {
		if shape == nil {
			if document != nil {
				s.t.Fatalf("a round stores a %T, so the game's Definition needs its %s", document, name)
			}
			return
		}
		stored, described := JSON(s.t, document), reflect.New(reflect.TypeOf(shape)).Interface()
		Must(s.t, json.Unmarshal([]byte(stored), described))
		if JSON(s.t, described) != stored {
			s.t.Fatalf("%T does not describe %s", shape, stored)
		}
	}
	check("Record", ended.Record, s.game.Shapes.Record)
	check("Terms", ended.Terms, s.game.Shapes.Terms)
	for _, result := range ended.Results {
		check("Detail", result.Detail, s.game.Shapes.Detail)
	}
}

func (s *Sandbox) recovered(snapshot string, step game.Step) string {
	state, err := s.game.Load(s.place, []byte(snapshot))
	if err != nil {
		// Load names no cause, which could quote a secret.
		s.t.Fatalf("%v: %v", err, json.Unmarshal([]byte(snapshot), s.game.New(s.place)))
	}
	name, data, err := s.game.EncodeEvent(step.Event)
	Must(s.t, err)
	step.Event, err = s.game.DecodeEvent(game.JournalVersion, name, data)
	Must(s.t, err)
	state.Apply(step)
	return JSON(s.t, state)
}
