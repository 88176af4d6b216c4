package api

import (
	"context"
	"maps"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/people/tokens"
)

// TokenCheckInterval is how often [API.CheckStreamTokens] should run. A stream that only listens can outlast its token by
// this long.
const TokenCheckInterval = 5 * time.Second

// signedInStreams has the caller of each open stream that has signed in. The zero value is ready for use.
type signedInStreams struct {
	mu      sync.Mutex
	callers map[*stream]*caller
}

// add records a stream's caller, unless they have not signed in.
func (s *signedInStreams) add(st *stream, c caller) {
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

func (s *signedInStreams) remove(st *stream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.callers, st)
}

func (s *signedInStreams) all() map[*stream]*caller {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.callers)
}

// CheckStreamTokens closes the streams whose token has expired or was revoked, or whose caller has a new role. It asks the
// database, because another node or the command line may have made the change.
func (a *API) CheckStreamTokens(ctx context.Context) {
	if err := a.streams.checkTokens(ctx); err != nil && ctx.Err() == nil {
		a.streams.log.Warn("the tokens of open streams cannot be checked just now", "error", err)
	}
}

// checkTokens looks up the tokens of all streams in one transaction.
func (s *streams) checkTokens(ctx context.Context) error {
	callers := s.signedIn.all()
	if len(callers) == 0 {
		return nil
	}
	inUse := make([]string, 0, len(callers))
	for _, c := range callers {
		inUse = append(inUse, c.token)
	}
	holders, err := tokens.IdentifyAll(ctx, s.store, inUse)
	if err != nil {
		return err
	}
	for st, c := range callers {
		holder, isValid := holders[c.token]
		if !isValid {
			st.closeForToken()
		} else if holder != c.Sender {
			// The role has changed. The client connects again, and is shown what the new role may see.
			st.close()
		}
	}
	return nil
}
