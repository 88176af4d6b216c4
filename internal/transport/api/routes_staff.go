package api

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

func (s *Server) addStaffRoutes() {
	handleWithCookie(s, route{"POST /staff/sign-in", "sign-in", forAnyone, "Sign in to the console with a password"}, s.signIn)
	handleWithCookie(s, route{"POST /staff/accept", "accept-invitation", forAnyone, "Choose a password with a one-time link"}, s.accept)
	handleWithCookie(s, route{"POST /staff/sign-out", "sign-out", forStaff, "End a sign-in"}, s.signOut)
	handle(s, route{"GET /rounds/{id}/players", "list-round-players", forStaff, "Who won; a supervisor also sees who lost"}, s.roundPlayers)
	handle(s, route{"GET /tables/{id}/log", "list-incidents", forSupervisors, "What staff did out of the ordinary, newest first"}, s.incidents)
	handle(s, route{"GET /debts", "list-debts", forSupervisors, "What corrections could not take back"}, s.debts)
}

type credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

func (s *Server) signIn(ctx context.Context, c caller, in *struct{ Body credentials }) (answer[wire.Me], error) {
	isKnown, err := staff.KnowsBrowser(ctx, s.store, in.Body.Name, c.browserMarks)
	if err := cmp.Or(err, s.limits.admitSignIn(c, staff.NameKey(in.Body.Name), isKnown)); err != nil {
		return answer[wire.Me]{}, err
	}
	attempt := staff.Attempt{Name: in.Body.Name, Password: in.Body.Password, Address: c.address, FromKnownBrowser: isKnown}
	session, err := staff.SignIn(ctx, s.store, attempt)
	if refusal.CodeOf(err) == "wrong_password" {
		// The name is left out, since it may be a password that went into the wrong field.
		s.log.Warn("a sign-in failed", "address", c.address)
	}
	if err != nil {
		return answer[wire.Me]{}, err
	}
	return s.signedInAs(ctx, c, session)
}

type acceptance struct {
	Invitation string `json:"invitation" doc:"The end of the link."`
	Name       string `json:"name,omitempty" doc:"For the first admin alone."`
	Password   string `json:"password" doc:"10 to 200 characters."`
}

func (s *Server) accept(ctx context.Context, c caller, in *struct{ Body acceptance }) (answer[wire.Me], error) {
	if err := s.limits.admitSignIn(c, "", false); err != nil {
		return answer[wire.Me]{}, err
	}
	session, err := staff.Accept(ctx, s.store, staff.Acceptance{Invitation: in.Body.Invitation, Name: in.Body.Name, Password: in.Body.Password})
	if err != nil {
		return answer[wire.Me]{}, err
	}
	return s.signedInAs(ctx, c, session)
}

func (s *Server) signedInAs(ctx context.Context, c caller, session staff.Session) (out answer[wire.Me], err error) {
	out.SetCookie = []string{
		c.cookieWith(s.cookieName+staffCookie, session.Token, staff.SessionLife),
		c.cookieWith(fmt.Sprint(s.cookieName, knownCookie, session.Member.ID), session.BrowserMark, cookieLife),
	}
	out.Body, err = s.describe(ctx, session.Member)
	return out, err
}

func (s *Server) signOut(ctx context.Context, c caller, _ *struct{}) (answer[wire.Done], error) {
	s.vacateTablesOf(ctx, c.Sender)
	ended := c.cookieWith(s.cookieName+staffCookie, "", -time.Second)
	return answer[wire.Done]{SetCookie: []string{ended}}, staff.SignOut(ctx, s.store, c.token)
}

type roundInput struct {
	ID string `path:"id"`
}

func (s *Server) roundPlayers(ctx context.Context, c caller, in *roundInput) (wire.RoundPlayers, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.RoundPlayers, error) {
		return history.Players(tx, in.ID, c.Role.Covers(game.RoleSupervisor))
	})
}

type logInput struct {
	AtTable
	history.Page
}

func (s *Server) incidents(ctx context.Context, _ caller, in *logInput) (wire.Incidents, error) {
	if _, err := s.lobby.Table(in.Table); err != nil {
		return wire.Incidents{}, err
	}
	return store.Get(ctx, s.store, func(tx *store.Tx) (wire.Incidents, error) { return history.Incidents(tx, in.Table, in.Page) })
}

func (s *Server) debts(ctx context.Context, _ caller, _ *struct{}) (wire.Debts, error) {
	return store.Get(ctx, s.store, history.Debts)
}
