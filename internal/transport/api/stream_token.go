package api

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/people/tokens"
)

// tokenCheckInterval is how long a stream can go on listening after its token has ended.
const tokenCheckInterval = 5 * time.Second

// signedInStreams knows as whom each open stream has signed in. The zero value is ready for use.
type signedInStreams struct {
	mu      sync.Mutex
	callers map[*stream]*caller
}

// note records a stream's caller, if they have signed in.
func (s *signedInStreams) note(st *stream, c caller) {
	if !c.signedIn() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.callers == nil {
		s.callers = map[*stream]*caller{}
	}
	s.callers[st] = &c
}

func (s *signedInStreams) forget(st *stream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.callers, st)
}

func (s *signedInStreams) all() map[*stream]*caller {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.callers)
}

// watchTokens closes streams whose tokens have ended, until ctx ends. It asks the database, because a token can be
// revoked by another node or on the command line.
func (s *Server) watchTokens(ctx context.Context) {
	ticker := time.NewTicker(tokenCheckInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if err := s.checkTokens(ctx); err != nil && ctx.Err() == nil {
			s.log.Warn("the tokens of open streams cannot be checked just now", "error", err)
		}
	}
}

// checkTokens looks up the tokens of all streams in one transaction.
func (s *Server) checkTokens(ctx context.Context) error {
	streams := s.streams.all()
	if len(streams) == 0 {
		return nil
	}
	inUse := make([]string, 0, len(streams))
	for _, c := range streams {
		inUse = append(inUse, c.token)
	}
	holders, err := tokens.IdentifyAll(ctx, s.store, inUse)
	if err != nil {
		return err
	}
	for st, c := range streams {
		holder, isValid := holders[c.token]
		if !isValid {
			st.closeForToken()
		} else if holder != c.Sender {
			// The role has changed. The client connects again, and is shown what the new role may see.
			st.reader.Drop()
		}
	}
	return nil
}
