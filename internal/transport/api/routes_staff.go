package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/engine/dealers"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/staff"
)

// staffRoutes sign staff in to the console and the back office, and out again.
type staffRoutes struct {
	gate     *staff.Gate
	dealers  dealers.Dealers
	profiles profiles
	cookies  cookies
}

func (g staffRoutes) addTo(rt *router) {
	handleWithCookie(rt, route{"POST /staff/sign-in", "sign-in", forAnyone, "Sign in to the console with a password"}, g.signIn)
	handleWithCookie(rt, route{"POST /staff/accept", "accept-invitation", forAnyone, "Choose a password with a one-time link"}, g.accept)
	handleWithCookie(rt, route{"POST /staff/sign-out", "sign-out", forStaff, "End a sign-in"}, g.signOut)
}

type credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
}

func (g staffRoutes) signIn(ctx context.Context, c caller, in *struct{ Body credentials }) (answer[wire.Me], error) {
	attempt := staff.Attempt{Name: in.Body.Name, Password: in.Body.Password, Address: c.address, BrowserMarks: c.browserMarks}
	session, err := g.gate.SignIn(ctx, attempt)
	if err != nil {
		return answer[wire.Me]{}, err
	}
	return g.welcome(ctx, c, session)
}

type acceptance struct {
	Invitation string `json:"invitation" doc:"The code that follows #invitation= or #admin= in the link."`
	Name       string `json:"name,omitempty" doc:"Only the first admin chooses a name. For anyone else it is ignored."`
	Password   string `json:"password" doc:"10 to 200 characters."`
}

func (g staffRoutes) accept(ctx context.Context, c caller, in *struct{ Body acceptance }) (answer[wire.Me], error) {
	accepted := staff.Acceptance{Invitation: in.Body.Invitation, Name: in.Body.Name, Password: in.Body.Password}
	session, err := g.gate.Accept(ctx, c.address, accepted)
	if err != nil {
		return answer[wire.Me]{}, err
	}
	return g.welcome(ctx, c, session)
}

// welcome answers a successful sign-in with the member's profile and their cookies.
func (g staffRoutes) welcome(ctx context.Context, c caller, session staff.Session) (answer[wire.Me], error) {
	me, err := g.profiles.of(ctx, session.Member)
	return answer[wire.Me]{Body: me, SetCookie: g.cookies.rememberStaff(c, session)}, err
}

func (g staffRoutes) signOut(ctx context.Context, c caller, _ *struct{}) (answer[wire.Done], error) {
	err := g.dealers.SignOut(ctx, c.Sender, c.token)
	return answer[wire.Done]{SetCookie: g.cookies.forgetStaff(c)}, err
}
