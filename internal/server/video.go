package server

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/feed"
	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/video"
	"github.com/sabot-games/sabot/internal/wire"
)

const (
	cameraPath   = "/tables/{id}/cameras/{camera}"
	sessionsPath = "/video-sessions/"
	sdpType      = "application/sdp"
	largestOffer = 32 << 10
)

// openRelay leaves the port alone unless a person deals somewhere. Without the port, play goes on with drawn cards.
func (s *Server) openRelay(httpAddress string) {
	if !slices.ContainsFunc(s.config.Tables, func(t config.Table) bool { return t.Setup.Studio }) {
		return
	}
	var err error
	s.relay, err = video.Open(cmp.Or(s.config.Video.Listen, httpAddress), s.config.Video, func(table string, live map[string]video.Live) {
		if s.node != nil {
			s.node.ShareCameras(table, camerasOf(table, live))
		}
		s.announceVideo(table, s.videoOf(table, live))
	})
	if err != nil {
		s.log.Error("there will be no video: choose another UDP port with the setting video.listen", "error", err)
	}
}

func (s *Server) studio(id string) (config.Table, bool) {
	i := slices.IndexFunc(s.config.Tables, func(t config.Table) bool { return t.ID == id && t.Setup.Studio })
	if i < 0 {
		return config.Table{}, false
	}
	return s.config.Tables[i], true
}

func (s *Server) announceVideo(table string, shown *wire.Video) {
	s.hub.Deliver(feed.ToTable(table, wire.Message{Type: "video", Video: shown}.Encode()))
}

func camerasOf(table string, live map[string]video.Live) map[string]wire.Camera {
	cameras := map[string]wire.Camera{}
	for name, camera := range live {
		path := strings.NewReplacer("{id}", table, "{camera}", name).Replace(apiPrefix + cameraPath + "/whep")
		cameras[name] = wire.Camera{WHEP: path, Take: camera.Take, By: camera.By}
	}
	return cameras
}

// videoOf returns the cameras that are live here, with those on other nodes and outside.
func (s *Server) videoOf(table string, live map[string]video.Live) *wire.Video {
	shown := &wire.Video{Cameras: camerasOf(table, live)}
	if s.node != nil {
		maps.Copy(shown.Cameras, s.node.Cameras(table))
	}
	spec, _ := s.studio(table)
	for name, address := range spec.Outside {
		shown.Cameras[name] = wire.Camera{WHEP: address}
	}
	return shown
}

// showVideo calls see with a table's cameras, if it can have any.
func (s *Server) showVideo(table string, see func(*wire.Video)) {
	switch _, isStudio := s.studio(table); {
	case isStudio && s.relay != nil:
		s.relay.Show(table, func(live map[string]video.Live) { see(s.videoOf(table, live)) })
	case isStudio:
		see(s.videoOf(table, nil))
	}
}

type offerInput struct {
	AtTable

	Camera  string `path:"camera" enum:"main,squeeze"`
	RawBody []byte `contentType:"application/sdp"`
}

type sdpAnswer struct {
	Location    string `header:"Location" doc:"DELETE it to end the session."`
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (s *Server) addVideoRoutes() {
	offered := func(r route, take func(video.Camera, caller, string) (video.Session, error)) {
		op := r.operation()
		op.DefaultStatus, op.MaxBodyBytes = http.StatusCreated, largestOffer+1
		register(s, r, op, func(_ context.Context, c caller, in *offerInput) (sdpAnswer, error) {
			if _, isStudio := s.studio(in.Table); !isStudio || s.relay == nil {
				return sdpAnswer{}, refusal.Conflict("no_video", "There is no table %.40q with video.", in.Table)
			}
			session, err := take(video.Camera{Table: in.Table, Name: in.Camera}, c, string(in.RawBody))
			return sdpAnswer{Location: apiPrefix + sessionsPath + session.ID, ContentType: sdpType, Body: []byte(session.Answer)}, err
		})
	}
	offered(route{"POST " + cameraPath + "/whip", "publish-camera", staff, "WHIP: publish a camera"}, s.publish)
	offered(route{"POST " + cameraPath + "/whep", "watch-camera", signedIn, "WHEP: watch a camera"}, s.watchCamera)
	handle(s, route{"DELETE " + sessionsPath + "{session}", "end-video", signedIn, "Stop publishing or watching"}, s.endVideo)
}

// publish lets the table's own dealer and supervisors take a camera over. Any dealer can start one that is free, so that
// a studio's OBS can stay on while dealers change.
func (s *Server) publish(camera video.Camera, c caller, offer string) (video.Session, error) {
	t, err := s.lobby.Table(camera.Table)
	if err != nil {
		return video.Session{}, err
	}
	session, err := s.relay.Publish(camera, c.Sender, c.Role.Covers(game.RoleSupervisor) || t.Listing().Dealer == c.Name, offer)
	if err == nil {
		s.log.Info("a camera is published", "table", camera.Table, "camera", camera.Name, "by", c.Name)
	}
	return session, err
}

func (s *Server) watchCamera(camera video.Camera, c caller, offer string) (video.Session, error) {
	return s.relay.Watch(camera, c.Sender, offer)
}

type sessionInput struct {
	Session string `path:"session"`
}

func (s *Server) endVideo(_ context.Context, c caller, in *sessionInput) (wire.Done, error) {
	if s.relay == nil {
		return wire.Done{}, refusal.Conflict("no_video", "This server has no video.")
	}
	return wire.Done{}, s.relay.End(c.Sender, in.Session)
}
