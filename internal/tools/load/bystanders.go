package load

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// visitLobby signs up a guest who watches the lobby until the run ends. It returns once they have it.
func (r *run) visitLobby(ctx context.Context) error {
	var guest wire.Guest
	if err := r.server.callWithRetries(ctx, "", "/guests", []byte{}, &guest); err != nil {
		return fmt.Errorf("a visitor could not sign up: %w", withAdvice(err))
	}
	stream, err := r.server.openStream(ctx, guest.Token, "")
	if err != nil {
		return fmt.Errorf("a visitor could not connect: %w", withAdvice(err))
	}
	stream.send([]byte(`{"type":"subscribe","lobby":true}`))
	waiting, arrive := context.WithTimeout(ctx, stallLimit)
	defer arrive()
	r.background.Go(func() {
		defer arrive()
		r.follow(ctx, stream, func(message []byte) {
			if bytes.HasPrefix(message, []byte(`{"type":"lobby"`)) || bytes.HasPrefix(message, []byte(`{"type":"listings"`)) {
				r.tally.lobbyMessages.Add(1)
				arrive()
			}
		})
	})
	<-waiting.Done()
	return ctx.Err()
}

// chat has one player after another write a message, until the run ends. A slow answer does not delay the next message.
func (r *run) chat(ctx context.Context, players []*player) {
	var sending sync.WaitGroup
	defer sending.Wait()
	for isRunning := true; isRunning; isRunning = sleep(ctx, time.Minute/time.Duration(r.Chat)) {
		p := players[rand.N(len(players))]
		sending.Go(func() {
			// A message that the server refuses, as it does in a busy chat, is not counted.
			if r.server.call(ctx, p.token, tablePath(p.table.ID)+"/chat", []byte(`{"text":"Good luck, all!"}`), &struct{}{}) == nil {
				r.tally.chatMessages.Add(1)
			}
		})
	}
}
