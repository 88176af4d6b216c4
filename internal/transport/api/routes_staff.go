package api

import (
	"bytes"
	"context"

	"github.com/boombuler/barcode/qr"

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
	handleWithCookie(rt, route{"POST /staff/lock", "lock", forStaff, "End a sign-in, and keep the table"}, g.lock)
	handle(rt, route{"POST /staff/second-factor", "enrol", forAnyone, "Begin to set up a second factor, with a password"}, g.enrol)
}

type credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
	Code     string `json:"code,omitempty" maxLength:"64" doc:"From an authenticator app, or a recovery code. The first one confirms the app."`
}

func (in credentials) attemptBy(c caller) staff.Attempt {
	return staff.Attempt{Name: in.Name, Password: in.Password, Code: in.Code, Address: c.address, BrowserMarks: c.browserMarks}
}

func (g staffRoutes) enrol(ctx context.Context, c caller, in *struct{ Body credentials }) (wire.Enrolment, error) {
	enrolment, err := g.gate.Enrol(ctx, in.Body.attemptBy(c))
	if err != nil {
		return wire.Enrolment{}, err
	}
	rows, err := rowsOfQRCode(enrolment.URI)
	return wire.Enrolment{Secret: enrolment.Secret, URI: enrolment.URI, QR: rows}, err
}

func rowsOfQRCode(text string) ([]string, error) {
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return nil, err
	}
	rows := make([]string, code.Bounds().Dy())
	for y := range rows {
		row := bytes.Repeat([]byte("0"), code.Bounds().Dx())
		for x := range row {
			if red, _, _, _ := code.At(x, y).RGBA(); red == 0 {
				row[x] = '1'
			}
		}
		rows[y] = string(row)
	}
	return rows, nil
}

func (g staffRoutes) signIn(ctx context.Context, c caller, in *struct{ Body credentials }) (answer[wire.Me], error) {
	session, err := g.gate.SignIn(ctx, in.Body.attemptBy(c))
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
	me.RecoveryCodes = session.RecoveryCodes
	if session.Token == "" {
		// A link has set the password of someone who must still sign in with a second factor. Whoever was signed in is so no longer.
		return answer[wire.Me]{Body: me, SetCookie: g.cookies.forgetStaff(c)}, err
	}
	return answer[wire.Me]{Body: me, SetCookie: g.cookies.rememberStaff(c, session)}, err
}

func (g staffRoutes) signOut(ctx context.Context, c caller, _ *struct{}) (answer[wire.Done], error) {
	err := g.dealers.SignOut(ctx, c.Sender, c.token)
	return answer[wire.Done]{SetCookie: g.cookies.forgetStaff(c)}, err
}

func (g staffRoutes) lock(ctx context.Context, c caller, _ *struct{}) (answer[wire.Done], error) {
	return answer[wire.Done]{SetCookie: g.cookies.forgetStaff(c)}, staff.SignOut(ctx, g.dealers.Store, c.token)
}
