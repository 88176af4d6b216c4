package step

import "github.com/sabot-games/sabot/internal/core/ledger"

// A stake keeps the multiplier that it was placed under, and its player is shown the limits and prizes that go with that one.
// When the last such stake is gone, the player's page must get the table again, with those of today's multiplier.

func (s *step) denominationOf(player ledger.PlayerID) ledger.Denomination {
	return s.Roster.Denomination(s.Sheet.Balance(ledger.Player(player)).Currency)
}

// pinnedToOldMultiplier returns those of some players who have stakes in play under another multiplier than today's.
func (s *step) pinnedToOldMultiplier(book *Book, players []ledger.PlayerID) (outdated []ledger.PlayerID) {
	if s.Roster.IsPlain() {
		return nil
	}
	for _, player := range players {
		pinned, isPinned := book.State.Pinned(player)
		if isPinned && pinned.Multiplier != s.Roster.Denomination(pinned.Currency).Multiplier {
			outdated = append(outdated, player)
		}
	}
	return outdated
}

func (s *step) restartUnpinned(book *Book, outdated []ledger.PlayerID) {
	for _, player := range outdated {
		if _, isPinned := book.State.Pinned(player); !isPinned {
			s.ready.Tell.Restarted = append(s.ready.Tell.Restarted, player)
		}
	}
}
