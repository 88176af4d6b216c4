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

// credential is a token, and who held it when the stream signed in.
type credential struct {
	token  string
	holder tokens.Holder
}

// signedInStreams has the credential of each open stream that has signed in. The zero value is ready for use.
type signedInStreams struct {
	mu          sync.Mutex
	credentials map[*stream]credential
}

// add records a stream's caller, unless they have not signed in.
func (s *signedInStreams) add(st *stream, c caller) {
	if !c.signedIn() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.credentials == nil {
		s.credentials = map[*stream]credential{}
	}
	s.credentials[st] = credential{token: c.token, holder: c.Holder}
}

func (s *signedInStreams) remove(st *stream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.credentials, st)
}

func (s *signedInStreams) all() map[*stream]credential {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.credentials)
}

// CheckStreamTokens closes the streams whose token has expired or was revoked, or whose caller has a new role or group. It asks the
// database, because another node or the command line may have made the change.
func (a *API) CheckStreamTokens(ctx context.Context) {
	if err := a.streams.checkTokens(ctx); err != nil && ctx.Err() == nil {
		a.streams.log.Warn("the tokens of open streams cannot be checked just now", "error", err)
	}
}

// checkTokens looks up the tokens of all streams in one transaction.
func (s *streams) checkTokens(ctx context.Context) error {
	credentials := s.signedIn.all()
	if len(credentials) == 0 {
		return nil
	}
	inUse := make([]string, 0, len(credentials))
	for _, c := range credentials {
		inUse = append(inUse, c.token)
	}
	holders, err := tokens.IdentifyAll(ctx, s.store, inUse)
	if err != nil {
		return err
	}
	for st, c := range credentials {
		holder, isValid := holders[c.token]
		if !isValid {
			st.closeForToken()
		} else if holder != c.holder {
			// The role or the group has changed. The client connects again, and is shown what goes with the new one.
			st.close()
		}
	}
	return nil
}
