package step_test

import (
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

// stoppedClock always tells the same time, and measures waits by the times of the events.
type stoppedClock struct{}

func (stoppedClock) Now() time.Time { return noon }

func (stoppedClock) DueBy(state game.State, moment time.Time) game.Move {
	if due := state.Due(); !due.At().After(moment) {
		return due.Move
	}
	return nil
}

// bench keeps in memory what a table would load for each batch. Every player starts with 100.00.
type bench struct {
	t      *testing.T
	loaded step.Loaded
	own    *step.Book
}

// newBench returns a table whose own book has been opened.
func newBench(t *testing.T, spec config.Table) *bench {
	b := &bench{t: t, own: step.NewBook(spec.Game, game.Place{Table: spec.ID})}
	table := step.Table{Table: spec}
	balances := map[ledger.Account]ledger.Balance{ledger.House(spec.ID): {}, ledger.Stakes(spec.ID): {}}
	for _, account := range b.own.State.Needs(table.Configure()).Accounts() {
		balances[account] = ledger.Balance{}
	}
	players := map[ledger.PlayerID]store.Player{}
	for _, id := range gametest.Players {
		balances[ledger.Player(id)] = ledger.Balance{Amount: 100_00}
		players[id] = store.Player{ID: id}
	}
	b.loaded = step.Loaded{
		Table: table, Opened: []*step.Book{b.own}, Sheet: ledger.NewSheet(balances), Players: players,
		Receipts: map[store.ReceiptKey][]byte{}, LastBets: map[store.Seat][]game.SettledBet{},
	}
	b.run()
	return b
}

// whileBetting returns a live baccarat table that is taking bets for the round "a.1".
func whileBetting(t *testing.T, settings string) *bench {
	b := newBench(t, gametest.Table(t, "a", "baccarat", "dealer = \"human\"\nburn = false\n"+settings))
	wantAnswers(t, b.run(b.command(gametest.Dealer, "shoe", "new-shoe", "{}"), b.command(gametest.Dealer, "open", "open", "{}")), "ok ok")
	return b
}

func (b *bench) run(actions ...step.Action) step.Ready {
	b.t.Helper()
	b.loaded.Actions = actions
	b.loaded.Roster = (*operators.Directory)(nil).Roster()
	b.loaded.Paused = b.own.State.Status().Floor.Paused
	ready, err := step.Run(b.loaded, stoppedClock{}, gametest.Random(1))
	gametest.Must(b.t, err)
	b.loaded.Opened = nil
	return ready
}

// command returns a command for the current round of the table's own book.
func (b *bench) command(sender game.Sender, id, name, fields string) *step.Command {
	b.t.Helper()
	moveType, err := b.loaded.Table.Game.MoveNamed(name)
	gametest.Must(b.t, err)
	move, err := moveType.Decode([]byte(fields))
	gametest.Must(b.t, err)
	return &step.Command{
		Command: game.Command{Sender: sender, Move: move},
		Book:    b.own, ID: id, Digest: []byte(name + fields), Round: b.own.Round(), Queued: noon,
	}
}

func (b *bench) bet(sender game.Sender, id, bet, amount string) *step.Command {
	return b.command(sender, id, "bet", `{"bets": {"`+bet+`": "`+amount+`"}}`)
}

// soloDeal returns a new player's first deal, and has the next batch open their book.
func (b *bench) soloDeal(sender game.Sender) *step.Command {
	player, _ := sender.Player()
	deal := b.command(sender, "deal", "deal", `{"bets": {"player": "1.00"}}`)
	deal.Book = step.NewBook(b.loaded.Table.Game, game.Place{Table: b.own.Name, Player: player})
	deal.Round = deal.Book.Round()
	b.loaded.Opened = append(b.loaded.Opened, deal.Book)
	return deal
}

func (b *bench) wantBalance(account ledger.Account, want money.Amount) {
	b.t.Helper()
	if got := b.loaded.Sheet.Balance(account).Amount; got != want {
		b.t.Errorf("%s holds %s, want %s", account, got, want)
	}
}

// wantAnswers takes the refusals' codes, with "ok" for an action that was carried out.
func wantAnswers(t *testing.T, ready step.Ready, want string) {
	t.Helper()
	var codes []string
	for _, answer := range ready.Answers {
		code := "ok"
		if answer.Refusal != nil {
			code = refusal.CodeOf(answer.Refusal)
		}
		codes = append(codes, code)
	}
	if got := strings.Join(codes, " "); got != want {
		t.Errorf("the answers are %q, want %q", got, want)
	}
}

func wantNothingToDo(t *testing.T, ready step.Ready) {
	t.Helper()
	rows, tell := ready.Store, ready.Tell
	stored := len(rows.Entries) + len(rows.Receipts) + len(rows.Snapshots) + len(rows.Guarded)
	told := len(tell.Changes) + len(tell.Seats) + len(tell.Protections)
	if ready.ChangesBooks() || stored > 0 || told > 0 || tell.Urgent {
		t.Errorf("the step would store %+v and tell %+v", rows, tell)
	}
}
