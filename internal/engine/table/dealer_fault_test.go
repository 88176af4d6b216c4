package table_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

func cardOrder(card string) gametest.Order {
	return gametest.Order{Sender: gametest.Dealer, Type: "card", Fields: map[string]any{"card": card}}
}

// sendTwice sends a command as the console does, again with the same id, and returns the codes of both answers.
func sendTwice(t *testing.T, room *tabletest.Room, order gametest.Order) string {
	command := room.Command(0, order)
	_, first := room.Lobby[0].Do(t.Context(), order.Sender, command)
	_, second := room.Lobby[0].Do(t.Context(), order.Sender, command)
	return refusal.CodeOf(first) + " " + refusal.CodeOf(second)
}

// whileThePayoutFails runs a test at a studio table whose dealer has tried in vain to pay a winning stake of 10.00.
func whileThePayoutFails(t *testing.T, test func(*testing.T, *tabletest.Room)) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		room.Do(0, bet(p1, "10.00"))
		room.Do(0, dealer("close"))
		for _, card := range []string{"9S", "5C", "KD", "KH"} {
			room.Do(0, cardOrder(card))
		}
		room.Exec(failPayment)
		if got := sendTwice(t, room, dealer("confirm")); got != "outcome_unknown table_set_aside" {
			t.Errorf("the dealer got %q", got)
		}
		wantSetAside(t, room, true)
		test(t, room)
		room.Audit()
	})
}

func TestAStudioTableWhosePayoutKeepsFailingIsSetAsideUntilItIsPaid(t *testing.T) {
	whileThePayoutFails(t, func(t *testing.T, room *tabletest.Room) {
		reader := watch(t, room, 0, p1)
		if got := sendTwice(t, room, dealer("confirm")); got != "table_set_aside table_set_aside" {
			t.Errorf("a further attempt got %q", got)
		}
		// Neither the notice that the dealer is away nor a call for help means that the fault has gone.
		time.Sleep(2 * time.Minute)
		room.Do(0, dealer("call-supervisor"))
		room.Do(0, supervisor("release"))
		wantSetAside(t, room, true)

		room.Exec(mendFault)
		room.Do(0, dealer("confirm"))
		synctest.Wait()
		wantSetAside(t, room, false)
		wantBalance(t, room, ledger.Player(1), 1010_00)
		if reader.closed {
			t.Error("a player had to connect again")
		}
	})
}

func TestAVoidEndsTheFaultOfAStudioTable(t *testing.T) {
	whileThePayoutFails(t, func(t *testing.T, room *tabletest.Room) {
		room.Do(0, supervisor("void"))
		wantSetAside(t, room, false)
		wantBalance(t, room, ledger.Player(1), 1000_00)
	})
}

func TestACardThatCanBeStoredAgainEndsTheFault(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		room.Do(0, dealer("close"))
		room.Exec(`CREATE TRIGGER fault BEFORE INSERT ON journal WHEN NEW.event = 'dealt' BEGIN SELECT RAISE(ABORT, 'jammed'); END`)
		sendTwice(t, room, cardOrder("9S"))
		wantSetAside(t, room, true)
		room.Exec(mendFault)
		room.Do(0, cardOrder("8S"))
		wantSetAside(t, room, false)
	})
}

func TestOneFailureOfADealersCommandSetsNothingAside(t *testing.T) {
	whileBetting(t, func(t *testing.T, room *tabletest.Room) {
		room.Exec(failClose)
		command := room.Command(0, dealer("close"))
		if _, err := room.Lobby[0].Do(t.Context(), gametest.Dealer, command); refusal.CodeOf(err) != "outcome_unknown" {
			t.Errorf("the dealer got %v", err)
		}
		wantSetAside(t, room, false)
	})
}
