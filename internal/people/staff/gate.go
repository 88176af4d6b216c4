package staff

import (
	"cmp"
	"context"
	"errors"
	"log/slog"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/base/throttle"
	"github.com/sabot-games/sabot/internal/store"
)

// This many attempts to sign in can be made at once, and after that this many each minute.
const (
	attemptsPerAddress = 20
	attemptsPerName    = 5
)

// Gate signs staff in, and limits how fast passwords and invitations can be guessed.
//
// An attempt counts against its address, and also against its name, so that using many addresses gains an attacker nothing.
// Attempts from a browser that has had the name's password are counted separately, so that strangers cannot lock a dealer out.
type Gate struct {
	store *store.Store
	log   *slog.Logger
	// requiresFactor is true if a password alone signs nobody in.
	requiresFactor bool

	byAddress, byName, byNameInKnownBrowser *throttle.Throttle
}

// NewGate returns a gate at which no attempt has been made.
func NewGate(db *store.Store, requiresFactor bool, log *slog.Logger) *Gate {
	perMinute := func(attempts int) *throttle.Throttle { return throttle.New(float64(attempts)/60, attempts) }
	return &Gate{
		store:                db,
		log:                  log,
		requiresFactor:       requiresFactor,
		byAddress:            perMinute(attemptsPerAddress),
		byName:               perMinute(attemptsPerName),
		byNameInKnownBrowser: perMinute(attemptsPerName),
	}
}

// SignIn checks a name, a password and any second factor, and starts a session. An unknown name and a wrong password take the
// same time and get the same refusal, so an attempt does not reveal which names exist.
func (g *Gate) SignIn(ctx context.Context, attempt Attempt) (session Session, _ error) {
	var check factorCheck
	err := g.withPassword(ctx, attempt, func(tx *store.Tx, member account) (err error) {
		if check, err = checkFactor(tx, member, attempt, g.requiresFactor); err != nil || check.refused != nil {
			return err
		}
		session, err = logSignIn(tx, member, attempt)
		return err
	})
	session.RecoveryCodes = check.newRecoveryCodes
	return session, cmp.Or(err, check.refused)
}

// Enrol checks a name and a password, and begins to set up a second factor. It counts as an attempt to sign in.
func (g *Gate) Enrol(ctx context.Context, attempt Attempt) (enrolment Enrolment, _ error) {
	err := g.withPassword(ctx, attempt, func(tx *store.Tx, member account) (err error) {
		enrolment, err = beginFactor(tx, member)
		return err
	})
	return enrolment, err
}

func (g *Gate) withPassword(ctx context.Context, attempt Attempt, work func(*store.Tx, account) error) error {
	isKnown, err := knowsBrowser(ctx, g.store, attempt.Name, attempt.BrowserMarks)
	if err != nil {
		return err
	}
	if err := g.admit(attempt, isKnown); err != nil {
		return err
	}
	err = withPassword(ctx, g.store, attempt, isKnown, work)
	if errors.Is(err, errWrongPassword) {
		// The name is left out, because it may be a password that was typed into the wrong field.
		g.log.Warn("a sign-in failed", "address", attempt.Address)
	}
	return err
}

// Accept uses up an invitation, sets the password and signs its owner in. The attempt counts against its address.
// A link must not get round a second factor. So someone who has one, or needs one, gets a session without a token.
func (g *Gate) Accept(ctx context.Context, address string, acceptance Acceptance) (Session, error) {
	if err := countAttempt(g.byAddress, address); err != nil {
		return Session{}, err
	}
	return accept(ctx, g.store, acceptance, g.requiresFactor)
}

func (g *Gate) admit(attempt Attempt, fromKnownBrowser bool) error {
	name := nameKey(attempt.Name)
	if fromKnownBrowser {
		return countAttempt(g.byNameInKnownBrowser, name)
	}
	if err := countAttempt(g.byAddress, attempt.Address); err != nil {
		return err
	}
	if name == "" {
		// The name is invalid, so there is no account to protect.
		return nil
	}
	return countAttempt(g.byName, name)
}

func countAttempt(limit *throttle.Throttle, key string) error {
	if wait, ok := limit.Allow(key); !ok {
		return refusal.TooFast("rate_limited", "Too many attempts to sign in: wait a minute.").After(wait)
	}
	return nil
}
