package load

import (
	"context"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/money"
)

// player is one simulated guest, with its own stream.
type player struct {
	run    *run
	number int
	token  string
	// due is the balance that the player should have, computed from the acknowledged bets and the cards.
	due money.Amount
	// stakes is the bets that the server has acknowledged in this round.
	stakes common.Stakes

	// The fields below are shared with the goroutine that runs listen.

	socket atomic.Pointer[websocket.Conn]
	round  atomic.Pointer[string]
	// answers receives the answers to bets. An answer without an id means that the stream has reconnected.
	answers chan answer
	// results receives the time at which the player heard that the round had ended.
	results chan time.Time
}

func newPlayer(r *run, number int) *player {
	return &player{run: r, number: number, answers: make(chan answer, 8), results: make(chan time.Time, 1)}
}

func (p *player) sitDown(ctx context.Context) error {
	var guest wire.Guest
	if err := p.run.server.callWithRetries(ctx, "", "/guests", []byte{}, &guest); err != nil {
		return fmt.Errorf("player %d could not sign up: %w", p.number+1, withAdvice(err))
	}
	p.token = guest.Token
	p.due = guest.Balance
	socket, err := p.run.server.openStream(ctx, p.token, p.run.Table)
	if err != nil {
		return fmt.Errorf("player %d could not connect: %w", p.number+1, withAdvice(err))
	}
	p.socket.Store(socket)
	return nil
}

// begin prepares the player for a new round, and discards any result that is left from the previous one.
func (p *player) begin(round string) {
	p.stakes = common.Stakes{}
	p.round.Store(&round)
	select {
	case <-p.results:
	default:
	}
}

// place sends the player's nth bet until it is accepted or refused. It returns the refusal's code, or "" if there is none.
// Latency is measured from the time that the bet was due, not from when it was sent. Otherwise one slow answer would hide
// the delay that it causes to the next bet (coordinated omission).
func (p *player) place(ctx context.Context, n int, bet common.Bet, stake money.Amount, due time.Time) string {
	round := *p.round.Load()
	id := round + "/" + strconv.Itoa(n)
	command := fmt.Appendf(nil, `{"id":%q,"round":%q,"type":"bet","bets":{%q:%q}}`, id, round, bet, stake)
	for time.Since(due) < stallLimit && ctx.Err() == nil {
		// If the socket is broken, listen reconnects and signals that, and the bet is sent again.
		_ = p.socket.Load().WriteMessage(websocket.TextMessage, command)
		got := p.awaitAnswer(ctx, id)
		switch {
		case got.ID == "":
			// No answer came, so send the bet again.
		case got.Problem == nil:
			p.stakes[bet] += stake
			p.run.tally.noteBet(time.Since(due))
			return ""
		case !isTemporary(got.Problem):
			p.run.tally.noteRefusal(got.Problem)
			return got.Problem.Code
		default:
			sleep(ctx, retryDelay)
		}
		p.run.tally.resent.Add(1)
	}
	if ctx.Err() == nil {
		p.run.tally.lost.Add(1)
	}
	return ""
}

// awaitAnswer waits for the answer to the command id. After a timeout or a reconnection, it returns an answer without an id.
func (p *player) awaitAnswer(ctx context.Context, id string) answer {
	limit := time.NewTimer(answerTimeout)
	defer limit.Stop()
	for {
		select {
		case got := <-p.answers:
			if got.ID == id || got.ID == "" {
				return got
			}
		case <-limit.C:
			return answer{}
		case <-ctx.Done():
			return answer{}
		}
	}
}

// awaitResult returns the time at which the player heard the round's result. It returns the zero time if the player had
// no bets, or if ctx ended first.
func (p *player) awaitResult(ctx context.Context) (heard time.Time) {
	if len(p.stakes) == 0 {
		return heard
	}
	select {
	case heard = <-p.results:
	case <-ctx.Done():
		if len(p.results) > 0 {
			heard = <-p.results
		}
	}
	return heard
}
