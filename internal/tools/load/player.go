package load

import (
	"context"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/money"
)

// player is one simulated guest, with its own stream.
type player struct {
	guest
	table  *table
	number int
	// due is the balance that the player should have, computed from the acknowledged bets and, at live baccarat, the cards.
	due money.Amount
	// stakes is the bets that the server has acknowledged in this round.
	stakes common.Stakes

	// latest is where the player's own game stands, at a solo table.
	latest status

	// The fields below are shared with the goroutine that calls hear.

	round atomic.Pointer[string]
	// answers receives the answers to bets. An answer without an id means that the subscription has started again.
	answers chan answer
	// hasSnapshot is true once the first snapshot of the table has arrived. Only hear uses it.
	hasSnapshot bool
	// results receives the time at which the player heard that the round had ended.
	results chan time.Time
}

func newPlayer(t *table, number int) *player {
	return &player{table: t, number: number, answers: make(chan answer, 8), results: make(chan time.Time, 1)}
}

func (p *player) sitDown(ctx context.Context) error {
	subscription := fmt.Sprintf(`{"type":"subscribe","table_id":%q}`, p.table.ID)
	if err := p.table.arrive(ctx, &p.guest, subscription, p.hear); err != nil {
		return fmt.Errorf("player %d %w", p.number+1, err)
	}
	p.due = p.Balance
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

// place sends the player's nth bet of a round, and counts it. Latency is measured from the time that the bet was due, not from when it
// was sent. Otherwise one slow answer would hide the delay that it causes to the next bet (coordinated omission).
func (p *player) place(ctx context.Context, round string, n int, fields string, stake money.Amount, due time.Time) answer {
	got := p.send(ctx, round, strconv.Itoa(n), fields, due)
	switch {
	case got.isAccepted():
		p.due -= stake
		p.table.tally.noteBet(time.Since(due))
	case got.Problem != nil:
		p.table.tally.noteRefusal(got.Problem)
	}
	return got
}

// send sends a command until it is accepted or refused. The fields are its JSON without the id, the round and the braces. If it gives
// up, the answer has no id.
func (p *player) send(ctx context.Context, round, name, fields string, due time.Time) answer {
	id := round + "/" + name
	command := fmt.Appendf(nil, `{%s,"id":%q,"round":%q,"table_id":%q}`, fields, id, round, p.table.ID)
	for time.Since(due) < stallLimit && ctx.Err() == nil {
		// If the socket is broken, the player reconnects and signals that, and the command is sent again.
		p.socket.Load().send(command)
		got := p.awaitAnswer(ctx, id)
		if got.isAccepted() || got.Problem != nil && !isTemporary(got.Problem) {
			return got
		}
		if got.Problem != nil {
			sleep(ctx, retryDelay)
		}
		p.table.tally.resent.Add(1)
	}
	if ctx.Err() == nil {
		p.table.tally.lost.Add(1)
	}
	return answer{}
}

// checkBalance compares the player's balance with what is due. Only live baccarat is settled here. For the other games it takes the
// server's word for what came back, and so checks that each acknowledged stake was taken once.
func (p *player) checkBalance(ctx context.Context) error {
	me, err := p.table.server.me(ctx, p.Token)
	if err == nil && p.table.Game != live.Game.Name {
		var statement wire.AccountStatement
		err = p.table.server.callWithRetries(ctx, p.Token, "/me/statement", nil, &statement)
		me.Balance = statement.Balance
		for _, totals := range statement.Games {
			p.due += totals.Returned + totals.Corrections
		}
	}
	if err == nil {
		p.table.tally.noteBalance(me, p.due)
	}
	return err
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
