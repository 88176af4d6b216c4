// Package playerprotection reads and changes a player's protection, for the player, the operator and staff. It stores each change,
// logs who made it, and tells the player's open pages. The rules themselves are in core/protection, which tables apply to stakes.
package playerprotection

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/store"
)

// Service gives access to all players' protection.
type Service struct {
	Store  *store.Store
	Hub    *feed.Hub
	Config *config.Config
}

// Show returns a player's limits, break and session.
func (s Service) Show(ctx context.Context, player ledger.PlayerID) (*protection.Protection, error) {
	status, err := store.Get(ctx, s.Store, func(tx *store.Tx) (Status, error) { return ReadStatus(tx, s.Config, player) })
	if err != nil {
		return nil, err
	}
	return status.shown(), nil
}

// Protect sets limits or starts a break. The staff log names the actor, who is the player or an operator's key.
func (s Service) Protect(
	ctx context.Context, actor string, player ledger.PlayerID, request protection.LimitRequest,
) (*protection.Protection, error) {
	detail, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	entry := logEntry(actor, "protect", player, string(detail))
	return s.change(ctx, player, entry, func(guard protection.Guard, now protection.Moment) (protection.Guard, error) {
		return guard.With(now, request)
	})
}

// Acknowledge notes that a player has seen the reminder of the time played. That is not logged.
func (s Service) Acknowledge(ctx context.Context, player ledger.PlayerID) (*protection.Protection, error) {
	return s.change(ctx, player, nil, func(guard protection.Guard, now protection.Moment) (protection.Guard, error) {
		return guard.Acknowledge(now), nil
	})
}

// Block stops a player from staking, depositing and writing in the chat, or lifts that block.
func (s Service) Block(ctx context.Context, actor string, player ledger.PlayerID, blocked bool, reason string) error {
	action := "unblock"
	if blocked {
		action = "block"
	}
	entry := logEntry(actor, action, player, reason)
	_, err := s.change(ctx, player, entry, func(guard protection.Guard, _ protection.Moment) (protection.Guard, error) {
		guard.Blocked = blocked
		return guard, nil
	})
	return err
}

func logEntry(actor, action string, player ledger.PlayerID, detail string) *store.AuditEntry {
	return &store.AuditEntry{Actor: actor, Action: action, Subject: fmt.Sprint("player ", player), Detail: detail}
}

// guardEdit returns a guard as it should be stored, or a refusal.
type guardEdit func(protection.Guard, protection.Moment) (protection.Guard, error)

// change edits a player's guard under the lock of their account, and tells them after the commit. It logs entry, unless that is
// nil or the guard stays the same.
func (s Service) change(
	ctx context.Context, player ledger.PlayerID, entry *store.AuditEntry, edit guardEdit,
) (*protection.Protection, error) {
	var status Status
	err := s.Store.Write(ctx, func(tx *store.Tx) (err error) {
		status, err = ReadStatus(tx, s.Config, player)
		if err != nil {
			return err
		}
		edited, err := edit(status.player.Guard, status.moment)
		if err != nil || edited == status.player.Guard {
			return err
		}
		status.player.Guard = edited
		if err := tx.SaveGuard(status.player); err != nil || entry == nil {
			return err
		}
		return tx.Log(*entry)
	})
	if err != nil {
		return nil, err
	}
	s.Hub.Send(status.News())
	return status.shown(), nil
}
