package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"
)

// visitLobby signs up a guest who watches the lobby until the run ends. It returns once they have the lobby's first snapshot.
func (r *run) visitLobby(ctx context.Context) error {
	err := r.arrive(ctx, &guest{}, `{"type":"subscribe","lobby":true}`, func(message []byte) {
		if isOfType(message, "lobby", "listings") {
			r.tally.lobbyMessages.Add(1)
		}
	})
	if err != nil {
		return fmt.Errorf("a visitor %w", err)
	}
	return nil
}

// chat has one player after another write a message, until the run ends. A slow answer does not delay the next message.
func (r *run) chat(ctx context.Context, players []*player) {
	var sending sync.WaitGroup
	defer sending.Wait()
	for {
		p := players[rand.N(len(players))]
		sending.Go(func() {
			// A message that the server refuses, as it does in a busy chat, is not counted.
			if r.server.call(ctx, p.Token, tablePath(p.table.ID)+"/chat", []byte(`{"text":"Good luck, all!"}`), &struct{}{}) == nil {
				r.tally.chatMessages.Add(1)
			}
		})
		if !sleep(ctx, time.Minute/time.Duration(r.Chat)) {
			return
		}
	}
}
