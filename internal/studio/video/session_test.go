package video

import (
	"strings"
	"testing"
	"time"
)

func TestAPublisherSurvivesSilenceForAsLongAsConsentLasts(t *testing.T) {
	inStudio(t, everyAddress, func(t *testing.T, s *studio) {
		s.clientOn(s.neighbour).publish()
		viewer, take := s.clientOn(s.neighbour).watch(), s.liveTake()
		s.isCutOff.Store(true)
		time.Sleep(30 * time.Second)
		s.isCutOff.Store(false)
		if viewer.nextFrame() == "" || s.liveTake() != take {
			t.Fatal("the picture did not come back after 30 seconds of silence")
		}
		s.isCutOff.Store(true)
		time.Sleep(35 * time.Second)
		if s.liveTake() != "" {
			t.Error("the camera is still on air after 35 seconds of silence")
		}
	})
}

func TestAViewersSessionEndsWithItsAccess(t *testing.T) {
	inStudio(t, everyAddress, func(t *testing.T, s *studio) {
		s.clientOn(s.neighbour).publish()
		revoked, other := s.clientOn(s.neighbour).watch(), s.clientOn(s.neighbour).watch()
		if revoked.nextFrame() == "" {
			t.Fatal("the viewer gets no picture")
		}
		revoked.isRevoked.Store(true)
		time.Sleep(viewerCheckInterval)
		if revoked.nextFrame() != "" || s.Find(revoked.offer.By, revoked.session.ID) == nil {
			t.Error("the revoked viewer still has a session")
		}
		if other.nextFrame() == "" {
			t.Error("the other viewer lost the picture")
		}
	})
}

func TestViewersGetTheBestSimulcastLayerAlthoughItComesLast(t *testing.T) {
	inStudio(t, everyAddress, func(t *testing.T, s *studio) {
		s.clientOn(s.neighbour).publish(
			encoding{rid: "a", size: 50},
			encoding{rid: "b", size: 900, delay: 8 * time.Second},
			encoding{rid: "c", size: 200, delay: 500 * time.Millisecond},
		)
		viewer := s.clientOn(s.neighbour).watch()
		if frame := viewer.nextFrame(); !strings.HasSuffix(frame, "c") {
			t.Errorf("while two layers are sent, the viewer gets %.8q", frame)
		}
		time.Sleep(5 * time.Second)
		if frame := viewer.nextFrame(); !strings.HasSuffix(frame, "b") {
			t.Errorf("while three layers are sent, the viewer gets %.8q", frame)
		}
	})
}
