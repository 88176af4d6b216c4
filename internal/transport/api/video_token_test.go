package api_test

import (
	"testing"

	"github.com/pion/webrtc/v4"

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

func TestAViewersVideoEndsWhenTheirOperatorLosesTheTable(t *testing.T) {
	t.Parallel()
	s := startStudio(t, "")
	stream := s.Stream(studio)
	publisher, _ := camera(t, s.staff("Bo", game.RoleDealer))
	publisher.offer(whip)
	stream.Until(publishedBy("Bo"))
	watcher, payloads := viewer(t, s.Guest())
	ended := make(chan struct{}, 3)
	watcher.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state > webrtc.PeerConnectionStateConnected {
			ended <- struct{}{}
		}
	})
	watcher.offer(whep)
	await(t, "the picture", payloads)
	s.putOperator("default", fields{"withheld_tables": []string{"studio"}})
	await(t, "the end of the video", ended)
}
