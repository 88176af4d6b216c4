// Package dice52 is the Dice52 table: six seats in the main game, and any number of players who make side bets.
// A round is one throw. A series is the rounds from one shooter's first throw to a seven or the end of the track.
package dice52

import (
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

type event = game.EventOf[*state]

// Game is Dice52.
var Game = game.Define(betting.WithSlips[dice52.Bet](game.Definition[*state, config]{
	Name:         "dice52",
	RulesVersion: rulesVersion,
	Settings:     func() game.Settings { return defaultSettings() },
	New: func() *state {
		return &state{Phase: waiting, Series: series{Over: true}, Holdings: map[ledger.PlayerID]*holding{}}
	},
	Commands: commands,
	Events: map[string]event{
		"configured": configured{}, "restored": restored{},
		"sat": sat{}, "joined": joined{}, "left": left{}, "taken-down": takenDown{}, "chose": chose{},
		"opened": opened{}, "closed": closed{}, "rolled": rolled{}, "no-roll": noRoll{}, "took-back": tookBack{},
		"confirmed": confirmed{}, "voided": voided{}, "adjusted": adjusted{},
	},
	Readers: []game.Reader[*state]{
		{Name: "configured", Until: 1, Stored: configuredInFormat1{}},
		{Name: "sat", Until: 1, Stored: satInFormat1{}}, {Name: "staked", Until: 1, Stored: stakedInFormat1{}},
	},
	Void:   func(reason string) game.MoveOf[*state] { return voidMove{Reason: reason} },
	Record: Record{}, Terms: Terms{}, Detail: Detail{},
	Proof: game.Proof{Shown: shownIn, Check: checkSeries}, Shown: Shown{}, Contributions: contributions,
	Watched: game.Watched{PayTable: payTableOf},
}))

var commands = []game.CommandOf[*state]{
	{Name: "sit", Role: game.RolePlayer, Move: sitMove{}, Doc: "Takes a free seat, or moves to it."},
	{Name: "join", Role: game.RolePlayer, Move: joinMove{}, Stakes: true, Doc: "Takes a seat if need be, and stakes: both or neither."},
	{Name: "leave", Role: game.RolePlayer, Event: left{}, Doc: "Gives the seat up. Stakes in a series that is under way play on."},
	{Name: "take-down", Role: game.RolePlayer, Move: takeDownMove{}, Doc: "Lowers or removes white stakes."},
	{Name: "ride", Role: game.RolePlayer, Move: rideMove{}, Stakes: true, Doc: "Lets a won seven ride on another."},
	{Name: "collect", Role: game.RolePlayer, Move: collectMove{}, Doc: "Has a won seven paid at the close."},
	{
		Name: "ready", Role: game.RolePlayer, Move: readyMove{}, ClosesBetting: true,
		Doc: "Ends betting, for a lone player at an automatic table.",
	},
	{Name: "throw", Role: game.RolePlayer, Move: throwMove{}, Doc: "The shooter's throw, at an automatic table."},
	{Name: "open", Role: game.RoleDealer, Move: openMove{}, StartsRound: true, Doc: "Opens betting before a throw."},
	{Name: "close", Role: game.RoleDealer, Move: closeMove{}, Doc: "Ends betting before its time."},
	{Name: "roll", Role: game.RoleDealer, Move: rollMove{}, Doc: "Enters the dice."},
	{Name: "no-roll", Role: game.RoleDealer, Move: noRollMove{}, Doc: "Calls the throw void, entered or not. It is thrown again."},
	{Name: "confirm", Role: game.RoleDealer, Event: confirmed{}, Doc: "Pays the throw."},
	{Name: "take-back", Role: game.RoleDealer, Move: takeBackMove{}, Doc: "Takes back dice that were entered wrongly, until confirmed."},
	{Name: "adjust", Role: game.RoleSupervisor, Move: adjustMove{}, Corrects: true, Doc: "Pays or charges a player for a wrong throw."},
	{Name: "void", Role: game.RoleSupervisor, Move: voidMove{}, Doc: "Ends the series and returns the stakes on the table."},
}

// The phases, besides [game.Betting].
const (
	waiting  = "waiting"  // The table has had no round yet.
	throwing = "throwing" // Betting is closed, and the dice have not landed.
	landed   = "landed"   // The dice wait to be confirmed.
	paid     = "paid"
	empty    = "empty" // Nobody was in the main game, so no dice were thrown.
	void     = "void"
)

// state is one table. A new Config applies from the next series on, since each series keeps its own.
type state struct {
	game.Base[config]
	betting.Slips[dice52.Bet]

	// NextRules caches the [Rules] view of Config, because its exact odds are slow to work out.
	NextRules Rules  `json:"next_rules,omitzero"`
	Phase     string `json:"phase"`
	// Since is when the phase began. The automatic croupier keeps its pace by it.
	Since time.Time `json:"since"`

	Round    round      `json:"round"`
	Series   series     `json:"series"`
	NextSeed *fair.Seed `json:"next_seed"`
	// LastSeed is the seed of the latest automatic series that is over. The view discloses it.
	LastSeed *fair.Seed    `json:"last_seed"`
	Latest   []dice52.Roll `json:"latest"`

	Seats    [seatCount]seat `json:"seats"`
	Rotation rotation        `json:"rotation"`

	Holdings map[ledger.PlayerID]*holding `json:"holdings"`
	// Riding is the sum of the stakes on all ladders.
	Riding ledger.Mixed `json:"riding"`
	// Pool is what the bonus pool's account holds. Only this table changes it.
	Pool money.Amount `json:"pool"`
}

func (s *state) enter(phase string, step game.Step) {
	if s.Phase != phase {
		s.Since = step.At
	}
	s.Phase = phase
}

func (s *state) roundInPlay() bool {
	return s.Phase == game.Betting || s.Phase == throwing || s.Phase == landed
}

func (s *state) seriesInPlay() bool { return s.roundInPlay() || s.Series.underWay() }

// config returns the settings in force.
func (s *state) config() *config {
	if s.seriesInPlay() {
		return &s.Series.Config
	}
	return &s.Config
}

func (s *state) terms() *Terms { return &s.Series.Config.Terms }

// players returns everyone whose own view can change with the table's phase, in the order of their numbers.
func (s *state) players() []ledger.PlayerID {
	players := slices.AppendSeq(slices.Collect(maps.Keys(s.Holdings)), maps.Keys(s.ByPlayer))
	players = append(players, s.Seated()...)
	slices.Sort(players)
	return slices.Compact(players)
}

func (s *state) Status() game.Status {
	stakes := s.Total.Plus(s.Riding)
	return game.Status{
		Round: s.Round.Number, Phase: s.Phase, InPlay: s.roundInPlay(), GoesOn: s.Series.underWay(),
		Automatic: s.config().Automatic, Patience: s.config().Pace.Away.Duration,
		// Past the first chip field the base stakes have been returned, but their players can still win prizes.
		Stakes: stakes, Busy: !stakes.IsZero() || s.Series.underWay(),
	}
}
