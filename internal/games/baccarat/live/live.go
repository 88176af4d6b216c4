// Package live is live baccarat: one dealer and one shoe, and any number of players who bet on the same hands.
package live

import (
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/shoereader"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

const name = "baccarat"

type event = game.EventOf[*state]

// Game is live baccarat.
var Game = game.Define(betting.WithSlips[common.Bet](game.Definition[*state, config]{
	Name:         name,
	RulesVersion: rulesVersion,
	Settings:     func() game.Settings { return defaultSettings() },
	New:          func() *state { return &state{Phase: waiting} },
	Commands:     commands,
	Events: map[string]event{
		"configured": configured{}, "restored": restored{}, "side-bets-set": sideBetsSet{},
		"shoe-started": shoeStarted{}, "burnt": burnt{}, "cut-card-out": cutCardOut{},
		"opened": opened{}, "closed": closed{}, "confirmed": confirmed{}, "voided": voided{}, "corrected": corrected{},
		"dealt": dealt{}, "revealed": revealed{}, "took-back": tookBack{}, "discarded": discarded{}, "carried-discarded": carriedDiscarded{},
		"signalled": signalled{},
	},
	Readers:  []game.Reader[*state]{{Name: "configured", Until: 1, Stored: configuredInFormat1{}}},
	Void:     func(reason string) game.MoveOf[*state] { return voidMove{Reason: reason} },
	ShoeMove: func(signal shoereader.Signal) event { return signalled{Signal: signal} },
	Record:   Record{}, Terms: Terms{}, Detail: Detail{},
	Proof: common.Proof, Shown: common.Shown{},
	Watched: game.Watched{PayTable: payTableOf, Cards: cardsShownIn},
}))

const dealer, supervisor = game.RoleDealer, game.RoleSupervisor

var commands = []game.CommandOf[*state]{
	{Name: "new-shoe", Role: dealer, Move: newShoeMove{}, Doc: "Starts a shoe, between rounds."},
	{Name: "cut-card", Role: dealer, Event: cutCardOut{}, Doc: "Makes the round in play, or the next, the shoe's last."},
	{Name: "open", Role: dealer, Move: openMove{}, StartsRound: true, Doc: "Starts a round and its countdown."},
	{Name: "close", Role: dealer, Event: closed{}, Doc: "Ends betting before its time."},
	{Name: "card", Role: dealer, Move: cardMove{}, Doc: "Enters the burn card or the coup's next card."},
	{Name: "reveal", Role: dealer, Event: revealed{}, Doc: "Shows the next card that lies face down."},
	{Name: "take-back", Role: dealer, Move: takeBackMove{}, Doc: "Takes back the card entered or shown last."},
	{Name: "discard", Role: dealer, Move: discardMove{}, Doc: "Enters a card that left the shoe by mistake."},
	{Name: "discard-carried", Role: dealer, Move: discardCarriedMove{}, Doc: "Discards 6 Scanner's carried cards face down."},
	{Name: "confirm", Role: dealer, Event: confirmed{}, Doc: "Pays the finished coup."},
	{Name: "suspend-side-bets", Role: supervisor, Move: suspendSideBetsMove{}, Doc: "Closes side bets from the next round on."},
	{Name: "resume-side-bets", Role: supervisor, Move: resumeSideBetsMove{}, Doc: "Opens side bets again from the next round on."},
	{Name: "void", Role: supervisor, Move: voidMove{}, Corrects: true, Doc: "Returns a round's stakes, and takes back any wins."},
	{Name: "correct", Role: supervisor, Move: correctMove{}, Corrects: true, Doc: "Gives a paid round other cards, and pays anew."},
}

// The phases, besides [game.Betting].
const (
	waiting   = "waiting"   // The table has had no shoe yet.
	shuffling = "shuffling" // A new shoe waits for its burn card.
	ready     = "ready"     // A new shoe waits for its first round.
	dealing   = "dealing"
	paid      = "paid"
	void      = "void"
)

// state is one table. The slips are those of Round, and stay until the next round opens, so that players can see their results.
type state struct {
	game.Base[config]
	betting.Slips[common.Bet]

	Phase string `json:"phase"`
	Round round  `json:"round"`
	// SideBetsSuspended is set by a supervisor. Like a new Config, it applies from the next round on.
	SideBetsSuspended bool `json:"side_bets_suspended"`

	Shoe      *shoe       `json:"shoe"`
	NextShoe  *sealedShoe `json:"next_shoe"`
	PastShoes []pastShoe  `json:"past_shoes"`
	// Discards lists the cards that have left the shoe by mistake since the last round ended.
	Discards []DrawnCard `json:"discards"`
	Reader   readerState `json:"reader,omitzero"`
}

func (s *state) inPlay() bool { return s.Phase == game.Betting || s.Phase == dealing }

// config returns the settings of the round in play, or else those of the next round.
func (s *state) config() *config {
	if s.inPlay() {
		return &s.Round.Config
	}
	return &s.Config
}

func (s *state) Status() game.Status {
	status := game.Status{
		Round: s.Round.Number, Phase: s.Phase, InPlay: s.inPlay(),
		Automatic: s.config().Plan.Automatic, Patience: s.Config.Pace.Away.Duration,
	}
	if s.inPlay() {
		status.Stakes = s.Total
		status.Busy = !s.Total.IsZero()
	}
	return status
}
