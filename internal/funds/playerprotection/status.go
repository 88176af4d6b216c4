package playerprotection

import (
	"errors"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Status is a player's guard and balance, read together.
type Status struct {
	player  store.Player
	balance ledger.Balance
	moment  protection.Moment
}

// ReadStatus reads a player's status. In a writing transaction it locks the player until the commit.
func ReadStatus(tx *store.Tx, settings *config.Config, id ledger.PlayerID) (Status, error) {
	// The account comes first, because its lock is what keeps a table from changing the guard.
	sheet, err := tx.Sheet(ledger.Player(id))
	if err != nil {
		return Status{}, err
	}
	player, err := tx.Player(id)
	if errors.Is(err, store.ErrNotFound) {
		return Status{}, store.ErrUnknownPlayer(id)
	}
	return StatusOf(settings, player, sheet.Balance(ledger.Player(id))), err
}

// StatusOf is [ReadStatus] for a player and a balance that have been read already.
func StatusOf(settings *config.Config, player store.Player, balance ledger.Balance) Status {
	moment := protection.Moment{
		Now: store.Now(), Zone: settings.TimeZone.Location(), Net: balance.Net, Reminder: settings.Protection.Reminder.Duration,
	}
	return Status{player: player, balance: balance, moment: moment}
}

// Home returns where the player belongs.
func (s Status) Home() store.Home { return s.player.Home }

// Balance returns the player's balance.
func (s Status) Balance() ledger.Balance { return s.balance }

// News returns the messages that bring the player's open pages up to date. Send them after the commit.
//
// A page works out the session's result from both messages, so a payment must send both too.
func (s Status) News() feed.News {
	return feed.News{Notes: []feed.Note{
		{Player: s.player.ID, Elsewhere: wire.Message{Type: "protection", Protection: s.shown()}.Encode()},
		{Player: s.player.ID, Elsewhere: wire.BalanceOf(s.balance).News()},
	}}
}

func (s Status) shown() *protection.Protection {
	return s.player.Guard.Shown(s.moment, s.balance.Amount)
}

// Deposit refuses a deposit that the player's protection does not allow, and otherwise counts it against their limits.
func (s Status) Deposit(tx *store.Tx, amount money.Amount) (err error) {
	if err := players.RefuseErased(s.player); err != nil {
		return err
	}
	if s.player.Guard, err = s.player.Guard.Deposit(s.moment, amount); err != nil {
		return err
	}
	return tx.SaveGuard(s.player)
}
