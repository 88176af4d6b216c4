package live

import (
	"cmp"
	"slices"
	"time"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// round is the round in play, or the one that has just ended.
type round struct {
	betting.Window

	Number            int64        `json:"number"`
	InShoe            int          `json:"in_shoe"`
	Config            config       `json:"config,omitzero"`
	SideBetsSuspended bool         `json:"side_bets_suspended"`
	ClosedBets        []common.Bet `json:"closed_bets"`

	Laid      laid        `json:"laid"`
	TakenBack []TakenBack `json:"taken_back"`
	// Exposed is the places whose cards were shown and then taken back.
	Exposed []int `json:"exposed"`
	// JustSqueezed is true while the dealer's latest move is a squeeze, which the players' screens take a while to show.
	JustSqueezed bool `json:"just_squeezed"`

	// Reading is what a card-reading shoe has reported of this round. Before is the previous round, if its result was still to come.
	Reading reading   `json:"reading,omitzero"`
	Before  unchecked `json:"before,omitzero"`

	Winners    betting.Crowd `json:"winners"`
	VoidReason string        `json:"void_reason"`

	// exposures caches the prizes of the round's bets for [state.Exposure], which fills it on first use. It is not stored.
	exposures *common.Exposures
}

// coup returns the cards that have been shown.
func (r *round) coup() baccarat.Coup { return r.Laid.shown().hands() }

func (r *round) settlement() common.Settlement { return r.Config.Terms.Settlement(r.coup()) }

type (
	openMove struct{}
	opened   struct {
		ClosesAt time.Time `json:"closes_at"`
		// Closes is the side bets that close with this round, for the rest of the shoe.
		Closes []common.Bet `json:"closes,omitempty"`
	}
)

func (openMove) Decide(s *state, env game.Env) (event, error) {
	return opened{ClosesAt: env.Now.Add(s.Config.Pace.Betting.Duration), Closes: s.betsToClose()}, nil
}

// Outcome refuses a round at a paused table, although the command has been checked for that already. The audit needs this check,
// because it replays only events.
func (opened) Outcome(s *state, _ game.Step, outcome *game.Outcome) error {
	outcome.Players = s.Bettors()
	return cmp.Or(game.Require(!s.inPlay(), game.ErrRoundInPlay), game.Require(!s.Floor.Paused, game.ErrPaused), s.requireShoe())
}

func (e opened) Apply(s *state, step game.Step) {
	s.Shoe.Rounds++
	s.Shoe.ClosedBets = slices.Concat(s.Shoe.ClosedBets, e.Closes)
	s.Round = round{
		Window: betting.Window{OpenedAt: step.At, ClosesAt: e.ClosesAt}, Number: s.Round.Number + 1, InShoe: s.Shoe.Rounds,
		Config: s.Config, SideBetsSuspended: s.SideBetsSuspended, ClosedBets: s.Shoe.ClosedBets, Before: s.leftUnchecked(),
	}
	s.Reset()
	s.Phase = game.Betting
}

type closed struct{}

func (closed) Outcome(s *state, _ game.Step, _ *game.Outcome) error {
	return game.Require(s.Phase == game.Betting, game.ErrBettingClosed)
}

func (closed) Apply(s *state, step game.Step) {
	s.Round.ClosedAt = step.ClosedAt()
	s.Phase = dealing
}

func (s *state) requireDealing() error {
	return cmp.Or(game.Require(s.inPlay(), game.ErrNoRound), game.Require(s.Phase == dealing, game.ErrBettingOpen))
}
