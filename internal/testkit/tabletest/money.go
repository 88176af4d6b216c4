package tabletest

import (
	"bytes"
	"maps"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/seeded"
	"github.com/sabot-games/sabot/money"
)

// CheckMoney plays random commands at two tables, with retries, failed commits, restarts and changed settings.
// The ledger must sum to zero, no balance may be negative, and replay must give the same state.
func CheckMoney(t *testing.T, subject gametest.Subject) {
	t.Helper()
	variants := [][]config.Table{subject.Tables(t, "a"), subject.Tables(t, "b")}
	var results int64
	seeded.Check(t, 12, func(rt *rapid.T) {
		folder := t.TempDir()
		rapid.SyncTest(rt, func(t *rapid.T) {
			p := &play{t: t, subject: subject, variants: variants}
			p.drawSettings()
			// Little money, so that players run out of it.
			p.Room = Open(t, folder, 300_00, p.tables...)
			for range 200 {
				p.step()
				p.checkLedger()
			}
			p.restartUnchanged()
			results += p.Audit().Results
			// A look would hide such a failure, by taking its answer from the table's goroutine instead.
			if log := p.Log.String(); strings.Contains(log, "could not be answered from the committed state") {
				t.Fatalf("the state for looks could not be kept up to date:\n%s", log)
			}
		})
	})
	if results < 24 {
		t.Errorf("only %d players' rounds were settled, which shows too little", results)
	}
}

type play struct {
	*Room

	t        *rapid.T
	subject  gametest.Subject
	variants [][]config.Table
	tables   []config.Table
	accepted []sent
}

type sent struct {
	at     int
	sender game.Sender
	text   []byte
}

func (p *play) step() {
	switch roll := gametest.Percent(p.t); {
	case roll < 1:
		p.drawSettings()
		gametest.Must(p.t, p.Restart(p.tables...))
	case roll < 5:
		p.restartUnchanged()
	case roll < 13:
		p.repeat()
	case roll < 23:
		// The clock is the test's own, so this takes no time.
		time.Sleep(time.Duration(gametest.Percent(p.t)) * 50 * time.Millisecond)
	case roll < 27:
		p.command(CommitLost)
	case roll < 31:
		p.command(AnswerLost)
	default:
		p.command(NoFault)
	}
	synctest.Wait()
}

func (p *play) drawSettings() {
	p.tables = nil
	roll := gametest.Percent(p.t)
	for _, variants := range p.variants {
		// A server has one jackpot, so tables that play for it cannot differ in its settings.
		if !variants[0].Setup.Jackpot {
			roll = gametest.Percent(p.t)
		}
		p.tables = append(p.tables, variants[roll%len(variants)])
	}
}

func (p *play) send(s sent) error {
	standing, err := p.Lobby[s.at].Do(p.t.Context(), s.sender, s.text)
	if err == nil {
		p.checkLookShows(s, standing)
	}
	return err
}

// checkLookShows compares the answer to a command with the sender's next look. The two come from different copies of the state.
func (p *play) checkLookShows(s sent, answer wire.Standing) {
	seen := p.Look(s.at, s.sender)
	// The answer to a correction at a solo table is about the player's book, and the supervisor's look about the table's own.
	if store.ParseRoundID(seen.Round).Book != store.ParseRoundID(answer.Round).Book {
		return
	}
	if seen.Seq < answer.Seq || seen.Seq == answer.Seq && !bytes.Equal(seen.You, answer.You) {
		p.t.Fatalf("%s was answered with %s at %d, and a look shows %s at %d", s.text, answer.You, answer.Seq, seen.You, seen.Seq)
	}
}

func (p *play) command(fault Fault) {
	at := gametest.Percent(p.t) % len(p.tables)
	seen := p.Look(at, game.PlayerSender(gametest.Players[0]))
	order := p.subject.Draw(p.t, gametest.Sight{Phase: seen.Phase, View: []byte(gametest.JSON(p.t, seen.View))})
	s := sent{at, order.Sender, p.Command(at, order)}
	before := p.Balances()

	p.Inject(fault)
	err := p.send(s)
	p.Inject(NoFault)
	if refusal.CodeOf(err) == "outcome_unknown" && fault != NoFault {
		err = p.send(s)
	}
	refused, isRefusal := refusal.Of(err)
	switch {
	case err == nil:
		p.accepted = append(p.accepted, s)
	case !isRefusal || refused.Kind == refusal.KindUnavailable:
		p.t.Fatalf("%s failed: %v", s.text, err)
	case !maps.Equal(before, p.Balances()):
		p.t.Fatalf("%s was refused and still moved money", s.text)
	}
}

func (p *play) repeat() {
	if len(p.accepted) == 0 {
		return
	}
	s := p.accepted[len(p.accepted)-1-gametest.Percent(p.t)%len(p.accepted)]
	p.mustChangeNothing("sending "+string(s.text)+" again", func() error { return p.send(s) })
}

func (p *play) restartUnchanged() {
	p.mustChangeNothing("a restart", func() error { return p.Restart(p.tables...) })
}

func (p *play) mustChangeNothing(what string, act func() error) {
	before := p.everythingSeen()
	gametest.Must(p.t, act())
	synctest.Wait()
	if after := p.everythingSeen(); after != before {
		p.t.Fatalf("%s changed\n%s\nto\n%s", what, before, after)
	}
}

func (p *play) everythingSeen() string {
	seen := []any{p.Balances()}
	for at := range p.tables {
		for _, player := range gametest.Players {
			seen = append(seen, p.Look(at, game.PlayerSender(player)))
		}
	}
	return gametest.JSON(p.t, seen)
}

func (p *play) checkLedger() {
	var sum money.Amount
	for account, amount := range p.Balances() {
		if sum += amount; amount < 0 && !account.MayOverdraw() {
			p.t.Fatalf("%s holds %s", account, amount)
		}
	}
	if sum != 0 {
		p.t.Fatalf("the accounts sum to %s", sum)
	}
}
