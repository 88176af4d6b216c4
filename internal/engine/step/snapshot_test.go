package step_test

import (
	"fmt"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestManyStandingStakesAreNotWrittenOutAgainAtEveryThrow(t *testing.T) {
	b := newBench(t, gametest.Table(t, "a", "dice52", "dealer = \"human\"\n"))
	send := func(name, fields string) (snapshots int) {
		ready := b.run(b.command(gametest.Dealer, name, name, fields))
		wantAnswers(t, ready, "ok")
		return len(ready.Store.Snapshots)
	}
	send("open", "{}")
	stakes := []step.Action{b.command(p1, "join", "join", `{"bets": {"base": "5.00", "odds-4": "5.00"}}`)}
	balances := map[ledger.Account]ledger.Balance{}
	for _, account := range b.own.State.Needs(b.command(gametest.Dealer, "", "confirm", "{}").Command).Accounts() {
		balances[account] = ledger.Balance{}
	}
	for id := ledger.PlayerID(100); id < 1100; id++ {
		balances[ledger.Player(id)] = ledger.Balance{Amount: 100_00}
		b.loaded.Players[id] = store.Player{ID: id}
		stakes = append(stakes, b.bet(game.PlayerSender(id), fmt.Sprint(id), "white-6", "5.00"))
	}
	b.loaded.Sheet.Include(ledger.NewSheet(balances))
	b.run(stakes...)

	snapshots := 0
	for range 40 {
		send("close", "{}")
		send("roll", `{"dice": [1, 2]}`)
		snapshots += send("confirm", "{}") + send("open", "{}")
	}
	if snapshots != 2 {
		t.Errorf("40 throws of four entries each took %d snapshots", snapshots)
	}
}
