package mediamtx

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/studio/video"
)

const (
	// FollowInterval is how often [Server.Follow] should run.
	FollowInterval = 500 * time.Millisecond
	// apiTimeout is longer than the pause with which MediaMTX refuses a token, so that the log can name that cause.
	apiTimeout    = 5 * time.Second
	largestAnswer = 64 << 20
)

// pathList is the part of /v3/paths/list that is used.
type pathList struct {
	Items []struct {
		Name   string
		Ready  bool
		Source struct{ ID string }

		BytesReceived uint64
	}
}

// stream is a camera that is on air.
type stream struct {
	session, by string
	// bytes is how much MediaMTX has received, and grewAt is when that was last seen to grow.
	bytes  uint64
	grewAt time.Time
}

// Follow asks MediaMTX which cameras are on air, and ends the session of a publisher whose access has been revoked.
//
// While MediaMTX does not answer, the cameras stay listed, because viewers may still have their pictures. They soon count as stalled.
func (s *Server) Follow(ctx context.Context) {
	var paths pathList
	err := s.call(ctx, http.MethodGet, "/v3/paths/list?itemsPerPage=10000", &paths)
	if err == nil {
		s.streams = s.streamsIn(ctx, paths)
	}
	if ctx.Err() == nil {
		s.noteReach(err)
		s.announce()
	}
}

func (s *Server) streamsIn(ctx context.Context, paths pathList) map[video.Camera]stream {
	streams := map[video.Camera]stream{}
	for _, path := range paths.Items {
		camera, isCamera := CameraAt(path.Name)
		if !isCamera || !path.Ready {
			continue
		}
		current := s.streams[camera]
		if current.session != path.Source.ID {
			by, err := s.publisherOf(ctx, camera, path.Source.ID)
			if err != nil {
				continue
			}
			current = stream{session: path.Source.ID, by: by, grewAt: time.Now()}
		}
		if path.BytesReceived != current.bytes {
			current.bytes = path.BytesReceived
			current.grewAt = time.Now()
		}
		streams[camera] = current
		s.kickIfRevoked(ctx, current)
	}
	return streams
}

// kickIfRevoked is tried again at the next call if it fails.
func (s *Server) kickIfRevoked(ctx context.Context, current stream) {
	if isRevoked, err := staff.IsRevoked(ctx, s.store, current.by); err == nil && isRevoked {
		_ = s.call(ctx, http.MethodPost, "/v3/webrtcsessions/kick/"+url.PathEscape(current.session), nil)
	}
}

func (s *Server) announce() {
	live := map[string]map[string]video.Live{}
	for camera, current := range s.streams {
		if live[camera.Table] == nil {
			live[camera.Table] = map[string]video.Live{}
		}
		// Every viewer learns the take, so it must not be the session's id.
		take := s.signatureOf("take " + current.session)
		live[camera.Table][camera.Name] = video.Live{Take: take, By: current.by, IsStalled: time.Since(current.grewAt) > video.StallTime}
	}
	s.mu.Lock()
	before := s.live
	s.live = live
	s.mu.Unlock()
	for table := range live {
		if !maps.Equal(live[table], before[table]) {
			s.changed(table)
		}
	}
	for table := range before {
		if live[table] == nil {
			s.changed(table)
		}
	}
}

func (s *Server) noteReach(err error) {
	switch {
	case err != nil && !s.isUnreachable:
		s.log.Error("MediaMTX does not answer at video.mediamtx_api_url", "error", err)
	case err == nil && s.isUnreachable:
		s.log.Info("MediaMTX answers again")
	}
	s.isUnreachable = err != nil
}

// call decodes the answer into a value, unless that is nil.
func (s *Server) call(ctx context.Context, method, path string, into any) error {
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, s.apiURL+path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+s.Token(Claim{Action: UseAPI, ExpiresAt: time.Now().Add(TokenLife)}))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode == http.StatusUnauthorized:
		return fmt.Errorf("it answered %s: check its setting authHTTPAddress", response.Status)
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("it answered %s", response.Status)
	case into == nil:
		return nil
	}
	return json.NewDecoder(io.LimitReader(response.Body, largestAnswer)).Decode(into)
}
