package api

import (
	"maps"
	"strings"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// openRelay leaves the port alone unless a person deals somewhere. Without the port, play goes on with drawn cards.
func (s *Server) openRelay(httpAddress string) {
	if !s.lobby.HasStudio() {
		return
	}
	changed := func(table string, live map[string]video.Live) {
		if s.node != nil {
			s.node.ShareCameras(table, camerasOf(table, live))
		}
		s.announceVideo(table, s.videoOf(table, live))
	}
	var err error
	s.relay, err = video.Open(video.Options{Settings: s.config.Video, HTTPAddress: httpAddress, Changed: changed})
	if err != nil {
		s.log.Error("there will be no video: choose another UDP port with the setting video.listen", "error", err)
	}
}

func (s *Server) studio(id string) (config.Table, bool) {
	t, err := s.lobby.Table(id)
	if err != nil || !t.Spec().Setup.Studio {
		return config.Table{}, false
	}
	return t.Spec(), true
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
