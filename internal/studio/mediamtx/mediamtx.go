// Package mediamtx is Sabot's side of a MediaMTX server, which relays and records the cameras in place of the built-in relay.
//
// Sabot issues short-lived tokens, and MediaMTX asks Sabot about each one that it is shown. Sabot learns which cameras are on air
// from MediaMTX's control API. All that the nodes of a cluster must agree on is in the database, so any node can do any of this.
package mediamtx

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"strings"
	"sync"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// Server is a MediaMTX server.
type Server struct {
	url, apiURL string
	key         []byte
	store       *store.Store
	log         *slog.Logger
	// changed is called with a table's id whenever its cameras have changed.
	changed func(table string)

	// Only [Server.Follow] uses these two.
	streams       map[video.Camera]stream
	isUnreachable bool

	mu   sync.Mutex
	live map[string]map[string]video.Live
}

// Open reads the key for the tokens, which the first node makes. It does not contact MediaMTX.
func Open(ctx context.Context, settings config.Video, db *store.Store, log *slog.Logger, changed func(table string)) (*Server, error) {
	var secret string
	err := db.Write(ctx, func(tx *store.Tx) error {
		made := tx.Exec(`INSERT INTO video_key (only_row, secret) VALUES (1, ?) ON CONFLICT DO NOTHING`, rand.Text()+rand.Text())
		return errors.Join(made, tx.One(`SELECT secret FROM video_key`, nil, &secret))
	})
	return &Server{
		url: strings.TrimRight(settings.MediaMTX, "/"), apiURL: strings.TrimRight(settings.MediaMTXAPI, "/"),
		key: []byte(secret), store: db, log: log, changed: changed,
	}, err
}

// pathOf returns a camera's path at MediaMTX, such as "studio/main".
func pathOf(camera video.Camera) string { return camera.Table + "/" + camera.Name }

// CameraAt returns the camera with a path, and false if no camera can have that path.
func CameraAt(path string) (video.Camera, bool) {
	table, name, _ := strings.Cut(path, "/")
	return video.Camera{Table: table, Name: name}, name == config.MainCamera || name == config.SqueezeCamera
}

// WatchURL returns a camera's WHEP address.
func (s *Server) WatchURL(camera video.Camera) string { return s.url + "/" + pathOf(camera) + "/whep" }

// PublishURL returns a camera's WHIP address.
func (s *Server) PublishURL(camera video.Camera) string {
	return s.url + "/" + pathOf(camera) + "/whip"
}

// Live returns a table's cameras that are on air, by name. The caller must not change the map.
func (s *Server) Live(table string) map[string]video.Live {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.live[table]
}

// NotePublisher keeps the name of the member of staff who has been let in under one of MediaMTX's session ids.
func (s *Server) NotePublisher(ctx context.Context, camera video.Camera, session, name string) error {
	const query = `INSERT INTO video_publishers (session, path, staff, at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING`
	return s.store.Write(ctx, func(tx *store.Tx) error {
		return tx.Exec(query, session, pathOf(camera), name, store.Now().UnixMilli())
	})
}

// publisherOf returns the name for a session that has gone on air, or "". It forgets the camera's earlier sessions.
func (s *Server) publisherOf(ctx context.Context, camera video.Camera, session string) (name string, _ error) {
	const forget = `DELETE FROM video_publishers WHERE path = ? AND at < (SELECT at FROM video_publishers WHERE session = ?)`
	err := s.store.Write(ctx, func(tx *store.Tx) error {
		found := tx.One(`SELECT staff FROM video_publishers WHERE session = ?`, []any{session}, &name)
		return errors.Join(store.IgnoreNotFound(found), tx.Exec(forget, pathOf(camera), session))
	})
	return name, err
}
