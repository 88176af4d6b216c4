// Package dice52 is the Dice52 table: six seats in the main game, and any number of players who make side bets.
// A round is one throw, and a series is the rounds from one shooter's first throw to a seven or the end of the track.
package dice52

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/dice52"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Game is Dice52.
var Game = &game.Game{
	Name:   "dice52",
	Moves:  moveTypes,
	Events: eventTypes,
	Shapes: game.Shapes{
		Rules: Rules{}, LobbySummary: LobbySummary{}, View: View{}, PlayerView: PlayerView{},
		Record: Record{}, Terms: Terms{}, Detail: Detail{}, Shown: Shown{},
	},
	Proof:    game.Proof{Shown: shownIn, Check: checkSeries},
	Story:    storyOf,
	Settings: func() game.Settings { return defaultSettings() },
	New: func(place game.Place) game.State {
		return &state{
			table: place.Table, Phase: waiting, Round: newRound(0), Series: series{Over: true},
			Holdings: map[ledger.PlayerID]*holding{}, Crowd: map[dice52.Bet]game.Crowd{},
		}
	},
}

type phase string

const (
	waiting  phase = "waiting" // for the table's first round
	betting  phase = "betting"
	throwing phase = "throwing" // betting is closed, and the dice have not landed
	landed   phase = "landed"   // they have, and wait to be confirmed
	paid     phase = "paid"
	empty    phase = "empty" // nobody was in the main game, so no dice were thrown
	void     phase = "void"
)

// state is one table. Its JSON is the stored snapshot.
type state struct {
	table string

	// Config applies from the next series on. The series in play has its own.
	Config   config     `json:"config,omitzero"`
	Restores int        `json:"restores"`
	Floor    game.Floor `json:"floor"`
	Phase    phase      `json:"phase"`
	// Since is when the phase began. The automatic croupier keeps its pace by it.
	Since time.Time `json:"since"`
	// ActedAt is when anyone but a player last acted.
	ActedAt time.Time `json:"acted_at"`

	Round    round      `json:"round"`
	Series   series     `json:"series"`
	NextSeed *fair.Seed `json:"next_seed"`
	// LastSeed is that of the last automatic series that is over.
	LastSeed *fair.Seed    `json:"last_seed"`
	Latest   []dice52.Roll `json:"latest"`

	Seats    [seatCount]seat `json:"seats"`
	Rotation rotation        `json:"rotation"`

	Holdings map[ledger.PlayerID]*holding `json:"holdings"`
	// Crowd is the sum of all holdings' bets, and Riding of their ladders. They keep a view's cost apart from the crowd's size.
	Crowd  map[dice52.Bet]game.Crowd `json:"crowd"`
	Riding money.Amount              `json:"riding"`
	// Pool is what the bonus account holds. Only this table moves it.
	Pool money.Amount `json:"pool"`
}

// series is the series that is being bet on or thrown, or the one that has just ended.
type series struct {
	Number int        `json:"number"`
	Config config     `json:"config,omitzero"`
	Seed   *fair.Seed `json:"seed"`
	// Started is set by the close before the first throw.
	Started bool `json:"started"`
	Over    bool `json:"over"`
	// FirstRound is the number of the round with the first throw.
	FirstRound int64 `json:"first_round"`
	// Field is the number of throws without a seven.
	Field   int             `json:"field"`
	Shooter ledger.PlayerID `json:"shooter"`
	// ShooterAway is set once the table has had to throw for the shooter, until they act again.
	ShooterAway bool `json:"shooter_away"`
}

func (s *series) underWay() bool { return s.Started && !s.Over }

func (s *state) terms() Terms { return s.Series.Config.Rules.Terms }

func (s *state) poolAccount() ledger.Account { return ledger.Pool("dice52:" + s.table) }

func (s *state) roundInPlay() bool {
	return s.Phase == betting || s.Phase == throwing || s.Phase == landed
}

// config returns the settings in force. When they change, a series is finished as it began.
func (s *state) config() config {
	if s.roundInPlay() || s.Series.underWay() {
		return s.Series.Config
	}
	return s.Config
}

// players returns everyone whose own view can change with the table's phase, in the order of their numbers.
func (s *state) players() []ledger.PlayerID {
	players := slices.AppendSeq(slices.Collect(maps.Keys(s.Holdings)), maps.Keys(s.Round.Wagers))
	players = slices.AppendSeq(players, maps.Keys(s.Round.Afterwards))
	for _, seat := range s.Seats {
		if seat.Player != 0 {
			players = append(players, seat.Player)
		}
	}
	slices.Sort(players)
	return slices.Compact(players)
}

func (s *state) Status() game.Status {
	status := game.Status{Round: s.Round.Number, Phase: string(s.Phase), Stakes: s.Riding + game.Staked(s.Crowd)}
	// Past the first chip field the base stakes are back, and still have prizes to win.
	status.Busy = status.Stakes > 0 || s.Series.underWay()
	s.Floor.Status(&status, s.config().Automatic)
	if s.Phase == betting {
		status.ClosesAt = s.Round.ClosesAt
	}
	return status
}

func (s *state) Needs(cmd game.Command) game.Needs {
	switch move := cmd.Move.(type) {

	case adjustMove:
		return game.Needs{Round: move.Of, Player: move.Player}
	case closeMove, confirmMove, voidMove, game.Restore:
		accounts := []ledger.Account{s.poolAccount()}
		for _, player := range s.players() {
			accounts = append(accounts, ledger.Player(player))
		}
		return game.Needs{Accounts: accounts}
	}
	return game.Needs{}
}

func (s *state) Decide(cmd game.Command, env game.Env) (game.Event, error) {
	if player, ok := cmd.Sender.Player(); ok {
		return s.decideForPlayer(player, cmd.Move, env)
	}
	switch move := cmd.Move.(type) {
	case game.Configure:
		return s.configure(move, env)
	case game.Restore:
		return s.restore(move, env)
	case voidMove:
		reason, err := game.Reason(move.Reason)
		return voided{Reason: reason}, cmp.Or(err, s.voids())
	case adjustMove:
		return adjust(move, env)
	case game.FloorMove:
		return s.Floor.Decide(cmd.Sender, move, game.Scene{Automatic: s.config().Automatic, InPlay: s.roundInPlay()})
	}
	if err := s.Floor.Admit(cmd.Sender, s.config().Automatic); err != nil {
		return nil, err
	}
	return s.decideForCroupier(cmd.Move, env)
}
