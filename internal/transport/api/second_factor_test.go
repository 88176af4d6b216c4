package api_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// signInWithCode uses a new gate each time, so that the limit on attempts stays out of the way.
func (c casino) signInWithCode(code, wantRefusal string) {
	c.T.Helper()
	gate := staff.NewGate(c.db, true, slog.New(slog.DiscardHandler))
	_, err := gate.SignIn(c.T.Context(), staff.Attempt{Name: "ȘTEFAN", Password: password, Code: code})
	if refusal.CodeOf(err) != wantRefusal || err != nil && wantRefusal == "" {
		c.T.Errorf("the code %q gets %v, want %q", code, err, wantRefusal)
	}
}

func (c casino) wantLinkWithoutSession() {
	c.T.Helper()
	invitation, err := staff.Invite(c.T.Context(), c.db, staff.CommandLine, "Ștefan")
	gametest.Must(c.T, err)
	browser := c.browserAfter(c.Post("/staff/accept", fields{"invitation": invitation, "password": password}))
	browser.AsStaff().Get("/me").Refused(401, "no_token")
}

// enrol returns the secret of a new second factor, the code that has confirmed it, and its recovery codes.
func (c casino) enrol() (secret, usedCode string, recovery []string) {
	credentials := fields{"name": "Ștefan", "password": password}
	secret = apitest.Into[wire.Enrolment](c.Post("/staff/second-factor", credentials)).Secret
	usedCode, _ = totp.GenerateCode(secret, time.Now())
	credentials["code"] = usedCode[:3] + " " + usedCode[3:]
	return secret, usedCode, apitest.Into[wire.Me](c.Post("/staff/sign-in", credentials)).RecoveryCodes
}

func TestARequiredSecondFactorCannotBeSkippedReplayedOrReplaced(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[staff]\nrequire_second_factor = true\n")
		c.staff("Ștefan", game.RoleSupervisor)
		c.wantLinkWithoutSession()
		c.Post("/staff/sign-in", fields{"name": "Ștefan", "password": password, "code": "123456"}).Refused(403, "second_factor_needed")
		secret, usedCode, recovery := c.enrol()
		c.Post("/staff/second-factor", fields{"name": "Ștefan", "password": password}).Refused(409, "second_factor_set")

		c.signInWithCode(" - ", "code_needed")
		c.signInWithCode(usedCode, "wrong_code")
		next, _ := totp.GenerateCode(secret, time.Now().Add(30*time.Second))
		c.signInWithCode(next, "")
		c.signInWithCode(strings.ToLower(recovery[9]), "")
		c.signInWithCode(recovery[9], "wrong_code")

		gametest.Must(t, staff.ResetFactor(t.Context(), c.db, staff.CommandLine, "ștefan"))
		c.signInWithCode(recovery[0], "second_factor_needed")
	})
}

func TestAChosenSecondFactorEndsOtherSignInsAndLocksAfterTenWrongCodes(t *testing.T) {
	c := start(t, "")
	c.staff("Ștefan", game.RoleSupervisor)
	earlier := c.invited("Ștefan").AsStaff()
	secret, _, recovery := c.enrol()
	earlier.Get("/me").Refused(401, "no_token")
	c.wantLinkWithoutSession()
	for range 10 {
		c.signInWithCode("wrong", "wrong_code")
	}
	next, _ := totp.GenerateCode(secret, time.Now().Add(30*time.Second))
	c.signInWithCode(next, "codes_locked")
	c.signInWithCode(recovery[0], "")
	c.signInWithCode(next, "")
}

func TestALockEndsTheSignInAndKeepsTheDealersTable(t *testing.T) {
	c := start(t, "")
	c.staff("Ana", game.RoleDealer)
	browser := c.invited("Ana").AsStaff()
	browser.Do(studio, "take-over")
	apitest.Into[wire.Done](browser.Post("/staff/lock", nil))
	browser.Get("/me").Refused(401, "no_token")
	if dealer := c.Look(studio).Dealer; dealer != "Ana" {
		t.Errorf("the table is %q's", dealer)
	}
}
