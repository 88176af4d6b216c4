package betting

import (
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// Package game calls these methods for wallet players. A game itself has no use for them.

// Undebited returns what a wallet player has placed in this round, until that is debited.
func (s *Slips[B]) Undebited(player ledger.PlayerID) money.Amount {
	if slip := s.ByPlayer[player]; slip != nil && slip.AwaitsDebit {
		return slip.allPlaced().Sum()
	}
	return 0
}

// Debited notes that a player has no undebited stakes any more.
func (s *Slips[B]) Debited(player ledger.PlayerID) { s.SlipOf(player).AwaitsDebit = false }

// Decline takes what the step's player has placed in this round off their slip. Stakes from earlier rounds stand.
func (s *Slips[B]) Decline(step game.Step) {
	s.GiveBack(step, "declined", s.SlipOf(step.Player()).allPlaced())
}
