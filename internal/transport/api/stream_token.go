package api

import (
	"context"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/people/tokens"
)

// TokenCheckInterval is how often [API.CheckStreamTokens] should run. A stream that only listens can outlast its token by
// this long.
const TokenCheckInterval = 5 * time.Second

// signedInStreams has the token of each open stream that has signed in. The zero value is ready for use.
type signedInStreams struct {
	mu     sync.Mutex
	claims map[*stream]*tokens.Claim
}

// add records a stream's caller, unless they have not signed in.
func (s *signedInStreams) add(st *stream, c caller) {
	if !c.signedIn() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.claims == nil {
		s.claims = map[*stream]*tokens.Claim{}
	}
	s.claims[st] = &tokens.Claim{Hash: tokens.Hash(c.token), Holder: c.Holder}
}

func (s *signedInStreams) remove(st *stream) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.claims, st)
}

func (s *signedInStreams) all() (open []*stream, claims []tokens.Claim) {
	s.mu.Lock()
	defer s.mu.Unlock()
	open = make([]*stream, 0, len(s.claims))
	claims = make([]tokens.Claim, 0, len(s.claims))
	for st, claim := range s.claims {
		open = append(open, st)
		claims = append(claims, *claim)
	}
	return open, claims
}

// CheckStreamTokens closes the streams whose token has expired or was revoked, or whose caller has a new role or group. It asks the
// database, because another node or the command line may have made the change.
func (a *API) CheckStreamTokens(ctx context.Context) {
	if err := a.streams.checkTokens(ctx); err != nil && ctx.Err() == nil {
		a.streams.log.Warn("the tokens of open streams cannot be checked just now", "error", err)
	}
}

func (s *streams) checkTokens(ctx context.Context) error {
	open, claims := s.signedIn.all()
	invalid, changed, err := tokens.Outdated(ctx, s.store, claims)
	if err != nil {
		return err
	}
	for _, i := range invalid {
		open[i].closeForToken()
	}
	// These clients connect again, and are shown what goes with their new role or group.
	for _, i := range changed {
		open[i].close()
	}
	return nil
}
