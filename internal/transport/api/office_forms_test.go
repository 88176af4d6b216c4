package api_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const staffPage = "/office/staff"

// secretOn returns the token, key or link's code that a page shows.
func secretOn(t *testing.T, page apitest.Response) string {
	t.Helper()
	shown := regexp.MustCompile(`(\w+)</pre>`).FindSubmatch(page.Body)
	if shown == nil {
		t.Fatalf("the page has no secret: %d %s", page.Status, textOf(page))
	}
	return string(shown[1])
}

func TestAFormThatMakesASecretCanBeSentAgainAndReplacesNothing(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		ada := c.staff("Ada", game.RoleAdmin)
		c.staff("Bo", game.RoleDealer)
		sendTwice := func(form []string) string {
			first := secretOn(t, ada.Form(staffPage, form...))
			if again := secretOn(t, ada.Form(staffPage, form...)); again != first {
				t.Errorf("%q made a second secret", form)
			}
			return first
		}
		asked := func(do string) []string {
			return append([]string{"do", do, "name", "Bo"}, ticked(ada.Page(staffPage+"?name=Bo&do="+do))...)
		}
		inviting := asked("invite")
		invitation := sendTwice(inviting)
		apitest.Into[wire.Me](c.Post("/staff/accept", fields{"invitation": invitation, "password": password}))
		wantPage(t, ada.Form(staffPage, inviting...), 409, "Nothing was replaced")

		older := asked("new-token")
		oldToken := sendTwice(older)
		newer := asked("new-token")
		token := sendTwice(newer)
		wantPage(t, ada.Form(staffPage, older...), 409, "Nothing was replaced")
		c.As(oldToken).Get("/me").Refused(401, "bad_token")
		apitest.Into[wire.Me](c.As(token).Get("/me"))

		// A reload must not bring back what has been revoked.
		confirmed(ada, staffPage, "do", "revoke", "name", "Bo")
		wantPage(t, ada.Form(staffPage, newer...), 409, "Nothing was replaced")
		c.As(token).Get("/me").Refused(401, "bad_token")

		list := ada.Page(staffPage)
		invitation = sendTwice(hiddenFields(list, "do", "add", "name", "Cy", "role", "dealer"))
		key := sendTwice(hiddenFields(list, "do", "add-key", "name", "site"))
		apitest.Into[any](c.As(key).Get("/operator/rounds"))
		wantPage(t, ada.Page(staffPage), 200, "Cy dealer none none")
		apitest.Into[wire.Me](c.Post("/staff/accept", fields{"invitation": invitation, "password": password}))
		if log := textOf(ada.Page("/office/log")); strings.Count(log, "Ada invite") != 2 || strings.Count(log, "Ada new-token") != 2 {
			t.Errorf("the log has repeats: %s", log)
		}
	})
}

func TestNothingIsRevokedOrReplacedWithoutAConfirmation(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	ada, bo := c.staff("Ada", game.RoleAdmin), c.staff("Bo", game.RoleDealer)
	key := c.As(secretOn(t, ada.Form(staffPage, "do", "add-key", "name", "site")))
	wantPage(t, ada.Form(staffPage, "do", "revoke", "name", "Bo"), 200, "Revoke the access of Bo")
	wantPage(t, ada.Form(staffPage, "do", "new-token", "name", "Bo"), 200, "New API token for Bo")
	wantPage(t, ada.Form(staffPage, "do", "revoke-key", "name", "site"), 200, "Revoke the key site")
	wantPage(t, ada.Page(staffPage+"?do=revoke&name=Bo&checked=yes"), 200, "Revoke the access of Bo")
	wantPage(t, ada.Page(staffPage+"?do=revoke&name=Nobody"), 404, "no member of staff")
	wantPage(t, ada.Page(staffPage+"?do=revoke-key&name=Bo"), 404, "no key")
	wantPage(t, ada.Page(staffPage+"?do=set-role&name=Bo&role=admin"), 200, "Bo dealer")
	apitest.Into[wire.Me](bo.Get("/me"))
	apitest.Into[any](key.Get("/operator/rounds"))
}

func TestResumeEndsOnlyThePausesThatItWasOpenedFor(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		sam, sue := c.staff("Sam", game.RoleSupervisor), c.staff("Sue", game.RoleSupervisor)
		sam.Do(studio, "pause", "reason", "a break")
		one, all := sam.Page("/office/pause?do=resume&table=studio"), sam.Page("/office/pause?do=resume")
		wantPage(t, all, 200, "Sam a break")
		sue.Do(studio, "resume")
		sue.Do(studio, "pause", "reason", "marked cards")
		for _, stale := range []apitest.Response{one, all} {
			wantPage(t, sam.Form("/office/pause", append(ticked(stale), "do", "resume")...), 409, "Nothing was resumed", "Sue marked cards")
		}
		wantPage(t, sam.Page("/office/"), 200, "paused: marked cards")
		if tables := textOf(confirmed(sam, "/office/pause", "do", "resume")); strings.Contains(tables, "paused") {
			t.Errorf("a table is still paused: %s", tables)
		}
	})
}

func TestASecondPauseIsRecordedAndListedBesideTheFirst(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		sam, sue := c.staff("Sam", game.RoleSupervisor), c.staff("Sue", game.RoleSupervisor)
		sam.Do(studio, "pause", "reason", "yesterday")
		sam.Do(studio, "resume")
		sam.Form("/office/pause", "table", studio, "reason", "a break")
		opened := sam.Page("/office/pause?do=resume&table=studio")
		for range 2 {
			sue.Form("/office/pause", "table", studio, "reason", " marked cards")
		}
		refused := sam.Form("/office/pause", ticked(opened)...)
		wantPage(t, refused, 409, "Nothing was resumed", "Sue marked cards", "Sam a break")
		if listed := textOf(refused); strings.Count(listed, "marked cards") != 1 || strings.Contains(listed, "yesterday") {
			t.Errorf("the pauses are %s", listed)
		}
	})
}

func TestAFormEndsOnlyTheBlockOrMuteThatItWasOpenedFor(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		sam, ada := c.staff("Sam", game.RoleSupervisor), c.staff("Ada", game.RoleAdmin)
		c.guestNamed("Pia")
		const path = "/office/players/1"
		for _, restraint := range []string{"block", "mute"} {
			sam.Form(path, "do", restraint, "reason", "at first")
			opened := sam.Form(path, "do", restraint, "reason", "at first")
			lifting := []string{"do", "un" + restraint, "reason", "cleared"}
			ada.Form(path, lifting...)
			renewed := ada.Form(path, "do", restraint, "reason", "fraud")
			wantPage(t, sam.Form(path, hiddenFields(opened, lifting...)...), 409, "Nothing was changed", "Ada has put a new "+restraint, "fraud")
			wantPage(t, sam.Form(path, hiddenFields(renewed, lifting...)...), 200, "Reason to "+restraint)
			if log := textOf(ada.Page("/office/log")); strings.Count(log, "Sam "+restraint+" player Pia (1) #GHHFT at first") != 1 {
				t.Errorf("the log is %s", log)
			}
		}
	})
}
