package load

import (
	"context"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/baccarat"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/money"
)

// player is one guest with one stream.
type player struct {
	run    *run
	number int
	token  string
	// due is the balance that the acknowledged bets and the cards give.
	due money.Amount
	// stakes is what has been acknowledged in this round.
	stakes common.Stakes

	// The rest is shared with the goroutine that listens.

	socket atomic.Pointer[websocket.Conn]
	round  atomic.Pointer[string]
	// answers has those to bets, and one without an id whenever the stream has started again.
	answers chan answer
	results chan time.Time
}

func newPlayer(r *run, number int) *player {
	return &player{run: r, number: number, answers: make(chan answer, 8), results: make(chan time.Time, 1)}
}

func (p *player) sitDown(ctx context.Context) error {
	var guest wire.Guest
	if err := p.run.server.insist(ctx, "", "/guests", []byte{}, &guest); err != nil {
		return fmt.Errorf("player %d could not sign up: %w", p.number+1, withAdvice(err))
	}
	p.token, p.due = guest.Token, guest.Balance
	socket, err := p.run.server.openStream(ctx, p.token, p.run.Table)
	if err != nil {
		return fmt.Errorf("player %d could not connect: %w", p.number+1, withAdvice(err))
	}
	p.socket.Store(socket)
	return nil
}

func (p *player) begin(round string) {
	p.stakes = common.Stakes{}
	p.round.Store(&round)
	select {
	case <-p.results:
	default:
	}
}

// place sends a bet until it is taken or refused, and returns the refusal's code. The wait counts from when the bet was
// due, so that a slow answer cannot hide the delay of the next.
func (p *player) place(ctx context.Context, n int, bet baccarat.Bet, stake money.Amount, due time.Time) string {
	round := *p.round.Load()
	id := round + "/" + strconv.Itoa(n)
	command := fmt.Appendf(nil, `{"id":%q,"round":%q,"type":"bet","bets":{%q:%q}}`, id, round, bet, stake)
	for time.Since(due) < patience && ctx.Err() == nil {
		// A write to a broken socket is answered by the stream's next start.
		_ = p.socket.Load().WriteMessage(websocket.TextMessage, command)
		switch got := p.awaitAnswer(ctx, id); {
		case got.ID == "":
		case got.Problem == nil:
			p.stakes[bet] += stake
			p.run.tally.noteBet(time.Since(due))
			return ""
		case !passes(got.Problem):
			p.run.tally.noteRefusal(got.Problem)
			return got.Problem.Code
		default:
			sleep(ctx, pause)
		}
		p.run.tally.resent.Add(1)
	}
	if ctx.Err() == nil {
		p.run.tally.lost.Add(1)
	}
	return ""
}

// awaitAnswer returns one without an id if the command must be sent again.
func (p *player) awaitAnswer(ctx context.Context, id string) answer {
	limit := time.NewTimer(answerLimit)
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

// awaitResult returns when the player learnt how the round ended, or the zero time.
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
