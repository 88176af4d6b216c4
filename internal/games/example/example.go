// Package example is Lucky Six, a complete small game: players bet that one die shows a six.
package example

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/money"
)

var limits = betting.Limits[betting.Name]{"six": {Min: 1_00, Max: 100_00}}

// Game is Lucky Six. WithSlips gives it the commands bet, undo, clear, double and rebet.
var Game = game.Define(betting.WithSlips[betting.Name](game.Definition[*state, config]{
	Name:         "lucky-six",
	RulesVersion: 1,
	Settings:     func() game.Settings { return &settings{Pays: money.NewOdds(9, 2)} },
	Events:       map[string]game.EventOf[*state]{"opened": opened{}, "ended": ended{}},
	Void:         func(reason string) game.MoveOf[*state] { return ended{VoidReason: reason} },
	Record:       Record{}, Terms: config{}, Detail: betting.Detail[betting.Name]{},
}))

// settings is the table's part of the settings file, and config is what the journal stores of it.
type (
	settings struct {
		game.Listing
		Pays money.Odds `toml:"pays"`
	}
	config struct {
		Pays money.Odds `json:"pays"`
		RTP  float64    `json:"rtp"`
	}
)

func (s *settings) model() odds.Even {
	six := odds.EvenBet{Name: "six", Pays: s.Pays, Wins: func(result int) bool { return result == 5 }}
	return odds.Even{Description: "one die", Results: 6, Bets: []odds.EvenBet{six}}
}

func (s *settings) Model() (odds.Model, error) { return s.model(), nil }

func (s *settings) Setup() (game.Setup, error) {
	rtp := game.RTP{Bet: "six", Share: s.model().RTP(0), Setting: "pays"}
	return game.Setup{Config: config{s.Pays, odds.Float(rtp.Share)}, MinBet: 1_00, MaxBet: 100_00, RTPs: []game.RTP{rtp}}, nil
}

type state struct {
	game.Base[config]
	betting.Slips[betting.Name]
	Round    int64
	OpenedAt time.Time
	Terms    *config // Those of the round in play, and nil between rounds.
	Face     int
}

func (s *state) Status() game.Status {
	if s.Terms == nil {
		return game.Status{Round: s.Round, Phase: "paid", Automatic: true}
	}
	return game.Status{Round: s.Round, Phase: game.Betting, Automatic: true, InPlay: true, Stakes: s.Total, Busy: !s.Total.IsZero()}
}

// Due is the automatic dealer. It takes bets for ten seconds, and shows the result for three.
func (s *state) Due() game.Due {
	if s.Terms == nil {
		return game.Due{Move: opened{}, Since: s.ActedAt, Wait: 3 * time.Second}
	}
	return game.Due{Move: ended{}, Since: s.OpenedAt, Wait: 10 * time.Second}
}

func (s *state) Admit(player ledger.PlayerID, tariff game.Tariff, stakes betting.Stakes[betting.Name]) error {
	return limits.Admit(tariff, s.SlipOf(player).Held, stakes)
}

// Rules is what players are told of the odds.
type Rules struct {
	Pays money.Odds `json:"pays"`
}

// View is what everyone at the table sees.
type View struct {
	Face int `json:"face" doc:"What the die showed last, or 0."`
}

func (s *state) pays() money.Odds                   { return cmp.Or(s.Terms, &s.Config).Pays }
func (s *state) Exposure(e game.Event) money.Amount { return s.pays().Winnings(s.AtRisk(e).Sum()) }
func (s *state) Rules() any                         { return Rules{Pays: s.pays()} }
func (s *state) View() any                          { return View{Face: s.Face} }

// Record is what history keeps of a round.
type Record struct {
	Face       int    `json:"face"`
	VoidReason string `json:"void_reason,omitempty"`
}

// Story tells the round for the back office.
func (r Record) Story() []game.Moment {
	return []game.Moment{{Text: cmp.Or(r.VoidReason, fmt.Sprint("The die shows ", r.Face))}}
}

type opened struct{}

func (opened) Outcome(*state, game.Step, *game.Outcome) error { return nil }

func (opened) Apply(s *state, step game.Step) {
	s.Round++
	s.OpenedAt = step.At
	s.Terms = new(s.Config)
}

// ended is both the move that ends a round and its event.
type ended Record

func (e ended) Needs(s *state) game.Needs { return game.Needs{Players: s.Bettors()} }

func (e ended) Decide(_ *state, env game.Env) (game.EventOf[*state], error) {
	seed, err := fair.NewSeed(env.Random)
	if e.VoidReason == "" {
		e.Face = 1 + seed.Draws("").Below(6)
	}
	return e, err
}

func (e ended) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Ended = &game.EndedRound{Round: s.Round, Void: e.VoidReason != "", Record: Record(e), Terms: s.Terms}
	if outcome.Ended.Void {
		outcome.Ended.Results = s.RefundAll(outcome)
		return nil
	}
	settle := func(_ betting.Name, stake money.Amount) money.Amount {
		if e.Face != 6 {
			return 0
		}
		return stake + s.Terms.Pays.Winnings(stake)
	}
	outcome.Ended.Results = s.SettleAll(outcome, settle, map[betting.Name]float64{"six": s.Terms.RTP})
	return nil
}

func (e ended) Apply(s *state, _ game.Step) {
	s.Face = e.Face
	s.Terms = nil
	s.Reset()
}
