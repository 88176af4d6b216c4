package video

import (
	"net/netip"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
)

var everyAddress = config.Video{Listen: ":8189"}

func TestTheFirstCandidateIsTheLikeliestToBeReached(t *testing.T) {
	inStudio(t, everyAddress, func(_ *testing.T, s *studio) {
		throughProxy := s.clientOn(s.neighbour)
		throughProxy.offer.Reached = netip.MustParseAddr("127.0.0.1")
		throughProxy.publish().wantCandidates(serverPublic+":8189", serverLAN+":8189", "127.0.0.1:8189")

		direct := s.clientOn(s.neighbour)
		direct.offer.Reached = netip.MustParseAddr(serverLAN)
		direct.watch().wantCandidates(serverLAN+":8189", serverPublic+":8189", "127.0.0.1:8189")
	})
}

func TestAPublicAddressIsTheOnlyCandidateAndCarriesVideo(t *testing.T) {
	inStudio(t, config.Video{Listen: ":8189", PublicAddresses: []string{serverPublic}}, func(t *testing.T, s *studio) {
		s.clientOn(s.neighbour).publish().wantCandidates(serverPublic + ":8189")
		if s.clientOn(s.neighbour).watch().nextFrame() == "" {
			t.Error("the viewer gets no picture")
		}
	})
}

func (c *client) asLocalFirefox() *client {
	c.claimsFirefox = true
	c.offer.IsFromLoopback = true
	return c
}

func TestFirefoxPublishesAndWatchesOnAServerThatListensOnLoopback(t *testing.T) {
	inStudio(t, config.Video{}, func(t *testing.T, s *studio) {
		s.clientOn(s.server).asLocalFirefox().publish()
		if s.liveTake() == "" {
			t.Fatal("the camera is not on air")
		}
		if s.clientOn(s.server).asLocalFirefox().watch().nextFrame() == "" {
			t.Error("the viewer gets no picture")
		}
	})
}

func TestAServerOnLoopbackIgnoresAnotherMachineThatHasItsAnswer(t *testing.T) {
	inStudio(t, config.Video{}, func(t *testing.T, s *studio) {
		stranger := s.clientOn(s.neighbour).asLocalFirefox().publish()
		if state := stranger.ICEConnectionState().String(); state != "checking" || s.liveTake() != "" {
			t.Errorf("the other machine's connection is %s, and the camera's take %q", state, s.liveTake())
		}
	})
}

func TestOnlyALocalFirefoxMakesAServerOnLoopbackOpenOtherPorts(t *testing.T) {
	inStudio(t, config.Video{}, func(_ *testing.T, s *studio) {
		otherBrowser := s.clientOn(s.server)
		otherBrowser.offer.IsFromLoopback = true
		otherBrowser.publish().wantCandidates("127.0.0.1:8080")

		throughProxy := s.clientOn(s.neighbour)
		throughProxy.claimsFirefox = true
		throughProxy.publish().wantCandidates("127.0.0.1:8080")
	})
}

func TestALoopbackAddressInTheSettingsHoldsForFirefoxToo(t *testing.T) {
	inStudio(t, config.Video{Listen: "127.0.0.1:8189"}, func(_ *testing.T, s *studio) {
		s.clientOn(s.server).asLocalFirefox().publish().wantCandidates("127.0.0.1:8189")
	})
}
