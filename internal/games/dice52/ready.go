package dice52

import (
	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
)

// readyMove closes betting early, so that a player who is alone need not wait out every window.
type readyMove struct{}

var (
	errNotAlone       = refusal.Conflict("not_alone", "Others are playing here, so betting stays open for its whole time.")
	errCroupierThrows = refusal.Conflict("croupier_throws", "At this table the croupier throws for the shooter.")
	errNotShooter     = refusal.Conflict("not_shooter", "You do not have the dice.")
)

func (readyMove) Needs(s *state) game.Needs { return s.needsToPay() }

func (readyMove) Decide(s *state, env game.Env) (event, error) {
	return closed{Heaviest: env.Heaviest}, s.admitReady(env.Player())
}

func (s *state) admitReady(player ledger.PlayerID) error {
	switch {
	case !s.config().Automatic:
		return errCroupierThrows
	case s.Phase != game.Betting:
		return game.ErrBettingClosed
	case s.held(player)[base] == 0 && !s.inSeries(player):
		return errNotShooter
	case s.hasCompany(player):
		return errNotAlone
	}
	return nil
}

// loneSeat returns the seat of the player whose ready would be accepted, or 0.
func (s *state) loneSeat() int {
	for i, seat := range s.Seats {
		if seat.Player != 0 && s.admitReady(seat.Player) == nil {
			return i + 1
		}
	}
	return 0
}

// hasCompany reports whether anyone else has a seat or a stake, or has staked in this series or the one before. An onlooker
// who wants the whole window only has to sit down, which is possible in every phase.
func (s *state) hasCompany(player ledger.PlayerID) bool {
	for _, seat := range s.Seats {
		if seat.Player != 0 && seat.Player != player {
			return true
		}
	}
	for other, h := range s.Holdings {
		if other != player && (h.Idle <= 1 || len(h.Ladder) > 0 || len(s.held(other)) > 0) {
			return true
		}
	}
	return false
}
