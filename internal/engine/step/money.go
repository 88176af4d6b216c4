package step

import (
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// moveMoney books an outcome's money on the sheet, all of it or none, and returns the transfers that it made.
// A new stake must first pass its player's protection and the table's exposure limit.
func (s *step) moveMoney(book *Book, happened game.Step, outcome *game.Outcome) ([]ledger.Transfer, error) {
	transfers := ledger.Book(s.Table.ID, outcome.Movements)
	id, _ := happened.By.Player()
	stake := outcome.Staked(id)
	if stake == 0 && !outcome.Restakes && outcome.Refunded(id) == 0 {
		return transfers, s.Sheet.Post(transfers...)
	}
	player := s.Players[id]
	moment := s.momentOf(player, happened.At)
	moment.Round = protection.Round{Table: s.Table.ID, Number: book.State.Status().Round}
	if stake == 0 && !outcome.Restakes {
		return transfers, s.post(transfers, player, player.Guard.TakeBack(moment, outcome.Refunded(id)))
	}
	guard, err := player.Guard.Stake(moment, stake)
	if err != nil {
		return nil, err
	}
	if _, isDebited := s.verdicts[book]; stake > 0 && !isDebited {
		if err := s.admitWalletStake(player); err != nil {
			return nil, err
		}
	}
	if err := s.checkExposure(book.State, happened.Event); err != nil {
		return nil, err
	}
	return transfers, s.post(transfers, player, guard)
}

// post books transfers, and keeps the player's new guard if the ledger allows them.
func (s *step) post(transfers []ledger.Transfer, player store.Player, guard protection.Guard) error {
	if err := s.Sheet.Post(transfers...); err != nil || guard == player.Guard {
		return err
	}
	player.Guard = guard
	s.Players[player.ID] = player
	s.ready.Store.Guarded[player.ID] = player
	return nil
}

// checkExposure refuses a stake that takes the house's greatest possible loss above the limit. It accepts one that lowers that
// loss, even if the loss stays above the limit.
func (s *step) checkExposure(state game.State, stake game.Event) error {
	limit := s.Table.MaxExposure
	if limit == 0 {
		return nil
	}
	if after := state.Exposure(stake); after > limit && after > state.Exposure(nil) {
		return refusal.Conflict("exposure_limit", "The table cannot take that much on these bets in this round.")
	}
	return nil
}

func (s *step) balance(account ledger.Account) money.Amount { return s.Sheet.Balance(account).Amount }

func (s *step) momentOf(player store.Player, now time.Time) protection.Moment {
	net := s.Sheet.Balance(ledger.Player(player.ID)).Net
	return protection.Moment{Now: now, Zone: s.Table.Zone.Location(), Net: net, Reminder: s.Table.Reminder}
}

// tellProtections adds the players whose protection has changed to the audience.
func (s *step) tellProtections() {
	for _, id := range slices.Sorted(maps.Keys(s.ready.Store.Guarded)) {
		player := s.Players[id]
		shown := player.Guard.Shown(s.momentOf(player, s.clock.Now()), s.balance(ledger.Player(id)))
		s.ready.Tell.Protections = append(s.ready.Tell.Protections, Protection{Player: id, Shown: shown})
	}
}
