package api_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// The tokens are ended in the database alone, as a command in another process or the office of another node ends them.
func TestACameraGoesOffAirWhenItsPublishersTokenEnds(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		stream := c.Stream(studio)
		bystander, _ := camera(t, c.staff("Bo", game.RoleDealer))
		bystander.offer("/tables/studio/cameras/squeeze/whip")
		for name, endToken := range map[string]func(name string) error{
			"Revoked": func(name string) error { return staff.Revoke(t.Context(), c.db, staff.CommandLine, name) },
			"Replaced": func(name string) error {
				_, err := staff.ReplaceToken(t.Context(), c.db, staff.CommandLine, name)
				return err
			},
		} {
			publisher, _ := camera(t, c.staff(name, game.RoleDealer))
			publisher.offer(whip)
			stream.Until(publishedBy(name))
			gametest.Must(t, endToken(name))
			stream.Until(publishedBy(""))
			publisher.caller.Post(whip, offerOf(sendsVP8)).Refused(401, "bad_token")
		}
		if by := c.Look(studio).Video.Cameras["squeeze"].By; by != "Bo" {
			t.Errorf("the other dealer's camera is published by %q", by)
		}
	})
}
