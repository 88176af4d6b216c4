package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// guest is a simulated page. It keeps one stream open, on which it follows a table or the lobby.
type guest struct {
	wire.Guest
	socket atomic.Pointer[socket]
}

// arrive signs a guest up and has them send a subscription. It returns once they have the first snapshot. Until the run ends, every
// message is handed to handle, on one goroutine.
func (r *run) arrive(ctx context.Context, g *guest, subscription string, handle func(message []byte)) error {
	if err := r.server.callWithRetries(ctx, "", "/guests", []byte{}, &g.Guest); err != nil {
		return fmt.Errorf("could not sign up: %w", withAdvice(err))
	}
	opened, err := r.server.openStream(ctx, g.Token)
	if err != nil {
		return fmt.Errorf("could not connect: %w", withAdvice(err))
	}
	arrived := make(chan struct{})
	snapshots := 0
	r.background.Go(func() {
		r.follow(ctx, g, opened, []byte(subscription), func(message []byte) {
			handle(message)
			if !isOfType(message, "table", "lobby") {
				return
			}
			snapshots++
			if snapshots == 1 {
				close(arrived)
			} else if isOfType(message, "table") {
				r.tally.reconnections.Add(1)
			}
		})
	})
	select {
	case <-arrived:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(stallLimit):
		return errors.New("got no answer to their subscription")
	}
}

// follow keeps a guest subscribed until the run ends. Like a page, it subscribes again when the server asks for that or refuses for a
// while, and connects again when the stream ends.
func (r *run) follow(ctx context.Context, g *guest, s *socket, subscription []byte, handle func(message []byte)) {
	for ; s != nil; s = r.reconnect(ctx, g) {
		g.socket.Store(s)
		s.send(subscription)
		s.read(ctx, !r.NoPings, func(message []byte) {
			// An answer with an empty id is the refusal of a subscription, because every command has an id.
			if isOfType(message, "resync") || bytes.HasPrefix(message, []byte(`{"type":"answer","answer":{"id":"",`)) {
				time.AfterFunc(rand.N(2*retryDelay), func() { g.socket.Load().send(subscription) })
				return
			}
			handle(message)
		})
	}
}

// reconnect tries to open the stream again, with random delays. It returns nil if the run ends first.
func (r *run) reconnect(ctx context.Context, g *guest) *socket {
	for sleep(ctx, retryDelay+rand.N(4*retryDelay)) {
		if s, err := r.server.openStream(ctx, g.Token); err == nil {
			return s
		}
	}
	return nil
}
