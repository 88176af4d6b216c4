package table_test

import (
	"sync"
	"testing"
	"testing/synctest"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
	"github.com/sabot-games/sabot/money"
)

// The wheel is a toy that uses what baccarat does not: a private state for each player, a pool that tables share,
// and a stake that stays for many rounds. Each spin moves 1.00 of the stake to the pool, and a grab takes the pool.
type (
	wheel struct {
		place game.Place
		Stake money.Amount
		Spins int64
	}
	stake   struct{ Amount money.Amount }
	spin    struct{}
	grab    struct{}
	grabbed struct{ Amount money.Amount }
	crash   struct{}
)

var pool = ledger.Pool("wheel")

var wheelGame = &game.Game{
	Name: "wheel", Private: true,
	Moves: []game.MoveType{
		{Name: "stake", Role: game.RolePlayer, Zero: stake{}}, {Name: "spin", Role: game.RolePlayer, Zero: spin{}},
		{Name: "grab", Role: game.RolePlayer, Zero: grab{}}, {Name: "crash", Role: game.RolePlayer, Zero: crash{}},
	},
	Events: []game.EventType{{Name: "staked", Zero: stake{}}, {Name: "spun", Zero: spin{}}, {Name: "grabbed", Zero: grabbed{}}},
	New:    func(place game.Place) game.State { return &wheel{place: place} },
}

func wheelTable(id string) config.Table { return config.Table{ID: id, Game: wheelGame} }

func (w *wheel) Needs(game.Command) game.Needs    { return game.Needs{Pools: []ledger.Account{pool}} }
func (w *wheel) Due() game.Due                    { return game.Due{} }
func (w *wheel) Rules() any                       { return struct{}{} }
func (w *wheel) LobbySummary() any                { return struct{}{} }
func (w *wheel) View() any                        { return struct{ Spins int64 }{w.Spins} }
func (w *wheel) PlayerView(_ ledger.PlayerID) any { return w.Stake }

func (w *wheel) Exposure(game.Event) money.Amount { return 0 }

func (w *wheel) Held(ledger.PlayerID) money.Amount    { return w.Stake }
func (*wheel) Seated() []ledger.PlayerID              { return nil }
func (*wheel) NameSeats(func(ledger.PlayerID) string) {}

func (w *wheel) purse() ledger.Purse { return ledger.Purse{Player: w.place.Player} }

func (*wheel) Pinned(ledger.PlayerID) (ledger.Denomination, bool) {
	return ledger.Denomination{}, false
}

func (w *wheel) Status() game.Status {
	return game.Status{Round: w.Spins, Phase: "betting", Stakes: ledger.Mixed{Amount: w.Stake}, Busy: w.Stake > 0}
}

func (w *wheel) Decide(cmd game.Command, env game.Env) (game.Event, error) {
	switch cmd.Move.(type) {
	case game.Configure, game.SetOpen:
		return nil, nil //nolint:nilnil // The wheel has no settings.
	case grab:
		return grabbed{env.Balance(pool)}, nil
	case crash:
		panic("a bug in the game")
	}
	return cmd.Move, nil
}

func (w *wheel) Outcome(step game.Step) (outcome game.Outcome, err error) {
	switch event := step.Event.(type) {
	case stake:
		outcome.Stake(w.purse(), event.Amount)
	case spin:
		outcome.Settle(w.purse(), 1_00, 0)
		outcome.FeedPool(pool, ledger.Denomination{}, 1_00)
		result := game.Result{Purse: w.purse(), Bets: []game.SettledBet{{Bet: "spin", Stake: 1_00}}}
		outcome.Ended = &game.EndedRound{Round: w.Spins, Results: []game.Result{result}}
	case grabbed:
		outcome.PayBonus(pool, w.purse(), event.Amount)
	}
	return outcome, nil
}

func (w *wheel) Apply(step game.Step) {
	switch event := step.Event.(type) {
	case stake:
		w.Stake += event.Amount
	case spin:
		w.Stake -= 1_00
		w.Spins++
	}
}

func stakeOf(player game.Sender, amount string) gametest.Order {
	return gametest.Order{Sender: player, Type: "stake", Fields: map[string]any{"Amount": amount}}
}

func TestPrivateStatesKeepTheirStakesAndShareAPoolBetweenTables(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, wheelTable("a"), wheelTable("b"))
	var all sync.WaitGroup
	for at := range room.Lobby {
		for _, id := range gametest.Players {
			player := game.PlayerSender(id)
			all.Go(func() {
				room.Do(at, stakeOf(player, "20.00"))
				for range 3 * id {
					room.Do(at, gametest.Order{Sender: player, Type: "spin"})
					room.Do(at, gametest.Order{Sender: player, Type: "grab"})
				}
			})
		}
	}
	all.Wait()
	gametest.Must(t, room.Restart(wheelTable("a"), wheelTable("b")))

	if seen := room.Look(1, p2); seen.Round != "b.2.6" || string(seen.You) != `"14.00"` {
		t.Errorf("player 2 is in round %s with %s staked", seen.Round, seen.You)
	}
	balances := room.Balances()
	if held := balances[ledger.Player(1)] + balances[ledger.Player(2)] + balances[ledger.Player(3)]; held != 300_00-120_00+36_00 {
		t.Errorf("the players hold %s, and the pool %s", held, balances[pool])
	}
	if report := room.Audit(); report.Rounds != 36 {
		t.Errorf("%d rounds were audited", report.Rounds)
	}
}

func TestAPrivateStateIsShownToItsPlayerAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := tabletest.Open(t, t.TempDir(), 100_00, wheelTable("a"))
		own, other := watch(t, room, 0, p1), watch(t, room, 0, p2)
		room.Do(0, stakeOf(p1, "5.00"))
		_, ownTypes := heard(t, own)
		if _, otherTypes := heard(t, other); ownTypes != "table update protection standing" || otherTypes != "table" {
			t.Errorf("the player heard %q, and another %q", ownTypes, otherTypes)
		}
		if seen := room.Look(0, gametest.Supervisor); seen.Round != "a.0" || seen.You != nil {
			t.Errorf("a supervisor sees %+v", seen)
		}
	})
}

func TestATableOutlivesAPanicInItsGame(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, wheelTable("a"))
	_, err := room.Lobby[0].Do(t.Context(), p1, room.Command(0, gametest.Order{Sender: p1, Type: "crash"}))
	if standing := room.Do(0, stakeOf(p1, "5.00")); refusal.CodeOf(err) != "outcome_unknown" || standing.Balance.Amount != 95_00 {
		t.Errorf("the panic gave %v, and the next command %+v", err, standing)
	}
}

func TestOnePlayersTroubleAtAPrivateTableIsNobodyElses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room := tabletest.Open(t, t.TempDir(), 100_00, wheelTable("a"))
		room.Do(0, stakeOf(p1, "5.00"))
		own, other, failing := watch(t, room, 0, p1), watch(t, room, 0, p2), room.Command(0, stakeOf(p1, "5.00"))
		room.Inject(tabletest.AnswerLost)
		_, lost := room.Lobby[0].Do(t.Context(), p1, failing)
		if synctest.Wait(); !own.closed || other.closed {
			t.Errorf("the player must start again: %t, and the other: %t", own.closed, other.closed)
		}

		room.Damage("UPDATE books SET entries = 99 WHERE player_id = 1")
		_, damaged := room.Lobby[0].Do(t.Context(), p1, failing)
		room.Do(0, stakeOf(p2, "5.00"))
		synctest.Wait()
		if refusal.CodeOf(lost) != "outcome_unknown" || refusal.CodeOf(damaged) != "unavailable" || len(other.messages) < 3 {
			t.Errorf("the player got %v and %v, and the other has %d messages", lost, damaged, len(other.messages))
		}
	})
}

func (*wheel) Debits() *game.Debits                   { return &game.Debits{} }
func (*wheel) Undebited(ledger.PlayerID) money.Amount { return 0 }
func (*wheel) Closes(game.Move) bool                  { return false }
