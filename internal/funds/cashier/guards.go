package cashier

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// standing is a player and their balance at one moment.
type standing struct {
	store.Player

	balance ledger.Balance
	moment  protection.Moment
}

func (c Cashier) standingOf(tx *store.Tx, id ledger.PlayerID) (s standing, err error) {
	// In a writing transaction this locks the player, so it comes first.
	sheet, err := tx.Sheet(ledger.Player(id))
	if err != nil {
		return s, err
	}
	if s.Player, err = tx.Player(id); errors.Is(err, store.ErrNotFound) {
		return s, refusal.NotFound("unknown_player", "There is no player %d.", id)
	} else if err != nil {
		return s, err
	}
	s.balance = sheet.Balance(ledger.Player(id))
	reminder := c.Config.Protection.Reminder.Duration
	s.moment = protection.Moment{Now: store.Now(), Net: s.balance.Net, Reminder: reminder}
	return s, nil
}

func (s standing) shown() *protection.Protection { return s.Guard.Shown(s.moment, s.balance.Amount) }

func (s standing) notes() []feed.Note {
	return []feed.Note{
		{Player: s.ID, Elsewhere: wire.Message{Type: "protection", Protection: s.shown()}.Encode()},
		{Player: s.ID, Elsewhere: wire.BalanceOf(s.balance).News()},
	}
}

func (c Cashier) tell(s standing) { c.Hub.Send(feed.News{Notes: s.notes()}) }

// Retell sends the players on this node their balances, for when news of them may have been lost.
func (c Cashier) Retell(ctx context.Context) error {
	players := c.Hub.Everyone()
	accounts := make([]ledger.Account, len(players))
	for i, player := range players {
		accounts[i] = ledger.Player(player)
	}
	sheet, err := store.Get(ctx, c.Store, func(tx *store.Tx) (*ledger.Sheet, error) { return tx.Sheet(accounts...) })
	if err != nil {
		return err
	}
	var news feed.News
	for i, player := range players {
		news.Notes = append(news.Notes, feed.Note{Player: player, Elsewhere: wire.BalanceOf(sheet.Balance(accounts[i])).News()})
	}
	c.Hub.Deliver(news)
	return nil
}

// Protection returns a player's limits, break and session.
func (c Cashier) Protection(ctx context.Context, player ledger.PlayerID) (*protection.Protection, error) {
	s, err := store.Get(ctx, c.Store, func(tx *store.Tx) (standing, error) { return c.standingOf(tx, player) })
	return s.shown(), err
}

// Protect grants a player's wish, which they or the operator have sent.
func (c Cashier) Protect(
	ctx context.Context, by string, player ledger.PlayerID, wish protection.LimitRequest,
) (*protection.Protection, error) {
	asked, _ := json.Marshal(wish) // It has nothing that could fail.
	entry := store.AuditEntry{Actor: by, Action: "protect", Detail: string(asked)}
	return c.changeGuard(ctx, player, entry, func(s standing) (protection.Guard, error) { return s.Guard.With(s.moment, wish) })
}

// Acknowledge notes that a player has seen the reminder.
func (c Cashier) Acknowledge(ctx context.Context, player ledger.PlayerID) (*protection.Protection, error) {
	return c.changeGuard(ctx, player, store.AuditEntry{}, func(s standing) (protection.Guard, error) {
		return s.Guard.Acknowledge(s.moment), nil
	})
}

// Block stops a player from staking, depositing and writing in the chat, or lets them again.
func (c Cashier) Block(ctx context.Context, by string, player ledger.PlayerID, blocked bool, reason string) error {
	entry := store.AuditEntry{Actor: by, Action: map[bool]string{true: "block", false: "unblock"}[blocked], Detail: reason}
	_, err := c.changeGuard(ctx, player, entry, func(s standing) (protection.Guard, error) {
		s.Guard.Blocked = blocked
		return s.Guard, nil
	})
	return err
}

type guardChange func(standing) (protection.Guard, error)

func (c Cashier) changeGuard(
	ctx context.Context, id ledger.PlayerID, entry store.AuditEntry, change guardChange,
) (*protection.Protection, error) {
	var s standing
	err := c.Store.Write(ctx, func(tx *store.Tx) (err error) {
		if s, err = c.standingOf(tx, id); err != nil {
			return err
		}
		before := s.Guard
		if s.Guard, err = change(s); err != nil || s.Guard == before {
			return err
		}
		if entry.Subject = fmt.Sprint("player ", id); entry.Action != "" {
			err = tx.Log(entry)
		}
		return errors.Join(err, tx.SaveGuard(s.Player))
	})
	if err == nil {
		c.tell(s)
	}
	return s.shown(), err
}
