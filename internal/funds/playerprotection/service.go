// Package playerprotection reads and changes a player's protection, for the player, the operator and staff. It stores each change,
// logs who made it, and tells the player's open pages. The rules themselves are in core/protection, which tables apply to stakes.
package playerprotection

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/store"
)

// Service gives access to all players' protection.
type Service struct {
	Store  *store.Store
	Hub    *feed.Hub
	Config *config.Config
	// Directory has the currencies.
	Directory *operators.Directory
	// Register can be nil.
	Register *Register
}

// Show returns a player's limits, break and session.
func (s Service) Show(ctx context.Context, player ledger.PlayerID) (*protection.Protection, error) {
	status, err := store.Get(ctx, s.Store, func(tx *store.Tx) (Status, error) { return ReadStatus(tx, s.Config, player) })
	if err != nil {
		return nil, err
	}
	return status.shown(), nil
}

// ShowFor is [Service.Show] for a player who has been read already.
func (s Service) ShowFor(funds store.Funds) *protection.Protection {
	return StatusOf(s.Config, funds.Player, funds.Balance).shown()
}

// Actor is who changes a player's protection.
type Actor struct {
	// Name is for the audit log.
	Name string
	// side is for the operator's feed.
	side string
}

const operatorsSide = "operator"

// ThePlayer is the player themselves.
var ThePlayer = Actor{Name: "the player", side: "player"}

// ByOperator returns the actor for one of an operator's keys.
func ByOperator(name string) Actor { return Actor{Name: name, side: operatorsSide} }

// ByStudio returns the actor for a member of the studio's staff.
func ByStudio(name string) Actor { return Actor{Name: name, side: "studio"} }

// loggedChange is a change as the audit log words it. Its zero value is a change that is neither logged nor in the feed.
type loggedChange struct {
	by             Actor
	action, detail string
	// isTyped is true of a detail that is somebody's own words.
	isTyped bool
}

// Protect sets a player's own limits or starts a break.
func (s Service) Protect(
	ctx context.Context, by Actor, player ledger.PlayerID, request protection.LimitRequest,
) (*protection.Protection, error) {
	detail, _ := json.Marshal(request) // It has only text and numbers.
	edit := func(guard protection.Guard, now protection.Moment) (protection.Guard, error) {
		return guard.With(now, request)
	}
	shown, err := s.change(ctx, player, loggedChange{by: by, action: "protect", detail: string(detail)}, edit)
	if err == nil && !shown.BreakUntil.IsZero() {
		// The break is on the register's disk before the request is answered.
		s.Register.Follow(context.WithoutCancel(ctx))
	}
	return shown, err
}

// Impose sets the operator's own limits for a player, or the studio's.
func (s Service) Impose(
	ctx context.Context, by Actor, player ledger.PlayerID, request protection.ImposedLimits,
) (*protection.Protection, error) {
	detail, _ := json.Marshal(request) // It has only text.
	edit := func(guard protection.Guard, now protection.Moment) (protection.Guard, error) {
		if by.side == operatorsSide {
			return guard.Impose(now, request)
		}
		return guard.ImposeByStudio(now, request)
	}
	return s.change(ctx, player, loggedChange{by: by, action: "impose-limits", detail: string(detail)}, edit)
}

// Acknowledge notes that a player has seen the reminder of the time played. That is not logged.
func (s Service) Acknowledge(ctx context.Context, player ledger.PlayerID) (*protection.Protection, error) {
	return s.change(ctx, player, loggedChange{}, func(guard protection.Guard, now protection.Moment) (protection.Guard, error) {
		return guard.Acknowledge(now), nil
	})
}

// Block stops a player from staking, depositing and writing in the chat, or lifts that block. The studio and the operator each
// have a block of their own.
func (s Service) Block(ctx context.Context, by Actor, player ledger.PlayerID, blocked bool, reason string) error {
	logged := loggedChange{by: by, action: "unblock", detail: reason, isTyped: true}
	if blocked {
		logged.action = "block"
	}
	_, err := s.change(ctx, player, logged, func(guard protection.Guard, _ protection.Moment) (protection.Guard, error) {
		if by.side == operatorsSide {
			guard.BlockedByOperator = blocked
		} else {
			guard.Blocked = blocked
		}
		return guard, nil
	})
	return err
}

// record writes a change to the audit log, and to the feed of the player's operator.
func (c loggedChange) record(tx *store.Tx, changed store.Player, at time.Time) error {
	entry := store.AuditEntry{Actor: c.by.Name, Action: c.action, Subject: store.PlayerSubject(changed.ID), Detail: c.detail}
	if c.isTyped {
		return errors.Join(tx.NoteProtection(changed, c.by.side, at), tx.LogAbout(changed.ID, entry))
	}
	return errors.Join(tx.NoteProtection(changed, c.by.side, at), tx.Log(entry))
}

// guardEdit returns a guard as it should be stored, or a refusal.
type guardEdit func(protection.Guard, protection.Moment) (protection.Guard, error)

// change edits a player's guard under the lock of their account, and tells them after the commit. It logs the change, unless
// the guard stays the same.
func (s Service) change(ctx context.Context, player ledger.PlayerID, logged loggedChange, edit guardEdit) (*protection.Protection, error) {
	var status Status
	err := s.Store.Write(ctx, func(tx *store.Tx) (err error) {
		status, err = ReadStatus(tx, s.Config, player)
		if err := cmp.Or(err, players.RefuseErased(status.player)); err != nil {
			return err
		}
		status.moment.Denomination = s.Directory.Roster().Denomination(status.player.Currency)
		edited, err := edit(status.player.Guard, status.moment)
		if err != nil || edited == status.player.Guard {
			return err
		}
		status.player.Guard = edited
		if err := tx.SaveGuard(status.player); err != nil || logged == (loggedChange{}) {
			return err
		}
		return logged.record(tx, status.player, status.moment.Now)
	})
	if err != nil {
		return nil, err
	}
	s.Hub.Send(status.News())
	return status.shown(), nil
}
