package api_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestHistoryComesNewestFirstInPagesAndIsEachPlayersOwn(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		dealer, player, other := c.openRound(), c.Guest(), c.Guest()
		for round := range 5 {
			if round != 2 {
				player.Do(studio, "bet", "bets", fields{"player": "10.00"})
			}
			other.Do(studio, "bet", "bets", fields{"tie": "1.00"})
			finishRound(dealer, []string{playerWins, bankerWins}[round%2])
			dealer.Do(studio, "open")
		}
		player.Do(studio, "rebet")
		c.staff("Supervisor", game.RoleSupervisor).Do(studio, "void", "reason", "a test")

		first := apitest.Into[wire.History](player.Get("/me/history?limit=3"))
		second := apitest.Into[wire.History](player.Get("/me/history?limit=3&cursor=" + first.Next))
		var lines []string
		for _, r := range slices.Concat(first.Rounds, second.Rounds) {
			lines = append(lines, fmt.Sprint(r.Round, " ", r.Void, r.Staked, r.Returned, r.Balance))
		}
		want := []string{
			"studio.6 true 10.00 10.00 10000.00", "studio.5 false 10.00 20.00 10000.00", "studio.4 false 10.00 0.00 9990.00",
			"studio.2 false 10.00 0.00 10000.00", "studio.1 false 10.00 20.00 10010.00",
		}
		if !slices.Equal(lines, want) || second.Next != "" {
			t.Errorf("the history is %q, and then %q", lines, second.Next)
		}
		if stolen := apitest.Into[wire.History](other.Get("/me/history?cursor=" + first.Next)); len(stolen.Rounds) > 0 {
			t.Errorf("another player's cursor gave %+v", stolen)
		}
	})
}

func TestARoundKeepsWhatADisputeNeeds(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		dealer, player, other := c.openRound(), c.Guest(), c.Guest()
		player.Do(studio, "bet", "bets", fields{"banker": "10.00"})
		player.Do(studio, "undo")
		player.Get("/rounds/studio.1").Refused(404, "unknown_round")
		finishRound(dealer, bankerWins)

		own := player.Get("/rounds/studio.1").Body
		for _, fact := range []string{
			`"command":"bet"`, `"command":"undo"`, `"closed_at":"`, `{"card":"4C","at":"`, `"dealer":"Dealer"`,
			`"rules_version":1`, `"banker":{"min":"1.00","max":"1000.00","pays":"0.95:1"}`,
		} {
			if !bytes.Contains(own, []byte(fact)) {
				t.Errorf("%s is not in %s", fact, own)
			}
		}
		if seen := c.staff("Supervisor", game.RoleSupervisor).Get("/rounds/studio.1?player=1").Body; !bytes.Equal(seen, own) {
			t.Errorf("a supervisor sees %s", seen)
		}
		if seen := apitest.Into[wire.PlayedRound](other.Get("/rounds/studio.1")); seen.Detail != nil || seen.Balance != nil {
			t.Errorf("another player sees %+v", seen)
		}
		c.staff("Admin", game.RoleAdmin).Get("/rounds/studio.1?player=99").Refused(404, "unknown_player")
		other.Get("/rounds/studio.1?player=1").Refused(403, "forbidden")
		dealer.Get("/rounds/studio.1?player=1").Refused(403, "forbidden")
	})
}

func TestChatAndNicknamesStayText(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		player, here, elsewhere := c.Guest(), c.Stream(studio), c.Stream("annex")
		const nickname, text = "<b>Ștefan 八</b>", `'); DROP TABLE chat; <script>alert("مرحبا")</script>`
		apitest.Into[wire.Me](player.Send(http.MethodPut, "/me/nickname", fields{"nickname": nickname}))
		said := apitest.Into[wire.Remark](player.Post("/tables/studio/chat", fields{"text": text}))
		stored := apitest.Into[wire.Chat](c.Get("/tables/studio/chat")).Remarks
		if said.Name != nickname || said.Text != text || *here.Next("chat").Chat != said || !slices.Equal(stored, []wire.Remark{said}) {
			t.Errorf("said %+v, and stored %+v", said, stored)
		}

		c.staff("Ana", game.RoleDealer).Post("/tables/annex/chat", fields{"text": "Welcome"})
		if heard := elsewhere.Next("chat").Chat; heard.Name != "Ana" || heard.Role != game.RoleDealer {
			t.Errorf("the other table heard %+v", heard)
		}
		for _, bad := range []string{" ", "a\u202eb", strings.Repeat("a", 201)} {
			player.Post("/tables/studio/chat", fields{"text": bad}).Refused(422, "bad_remark")
			player.Send(http.MethodPut, "/me/nickname", fields{"nickname": bad}).Refused(422, "bad_nickname")
		}
	})
}

func TestCashier(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		player := start(t, "[cashier]\nmax_balance = \"15000.00\"").Guest()
		stream := player.Stream(studio)
		pay := func(id, kind, amount string) apitest.Response {
			return player.Post("/me/transactions", fields{"id": id, "type": kind, "amount": amount})
		}
		first, again := apitest.Into[wire.Transaction](pay("a", "deposit", "500")), apitest.Into[wire.Transaction](pay("a", "deposit", "500.00"))
		if first != again {
			t.Errorf("a deposit sent twice gave %+v and %+v", first, again)
		}
		stream.Until(func(m wire.Message) bool { return m.Balance != nil && m.Balance.Amount == 10500_00 })
		pay("a", "withdrawal", "500.00").Refused(409, "id_reused")
		pay("b", "withdrawal", "10500.01").Refused(409, "insufficient_funds")
		pay("b", "deposit", "10000.01").Refused(409, "deposit_too_large")
		pay("b", "deposit", "4500.01").Refused(409, "balance_too_large")
		pay("b", "grant", "1.00").Refused(422, "malformed")
		pay("", "deposit", "1.00").Refused(422, "malformed")
		for _, amount := range []string{"0", "-1", "0.001", "ten"} {
			pay("b", "deposit", amount).Refused(422, "bad_amount")
		}
		pay("b", "withdrawal", "0.50")

		newest := apitest.Into[wire.Transactions](player.Get("/me/transactions?limit=2"))
		oldest := apitest.Into[wire.Transactions](player.Get("/me/transactions?cursor=" + newest.Next))
		var lines []string
		for _, made := range slices.Concat(newest.Transactions, oldest.Transactions) {
			lines = append(lines, fmt.Sprint(made.Type, " ", made.Amount, made.Balance))
		}
		if want := []string{"withdrawal 0.50 10499.50", "deposit 500.00 10500.00", "grant 10000.00 10000.00"}; !slices.Equal(lines, want) {
			t.Errorf("the transactions are %q", lines)
		}
	})
}

func TestTheCashierCanBeSwitchedOff(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		player := start(t, "[cashier]\nenabled = false").Guest()
		player.Post("/me/transactions", fields{"id": "a", "type": "deposit", "amount": "1.00"}).Refused(403, "no_cashier")
	})
}

func TestRealMoneyHasNoGuests(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		start(t, `money = "real"`).Post("/guests", nil).Refused(403, "no_guests")
	})
}

func TestTokensAreNotStored(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		tokens := []string{c.Guest().Token, c.staff("Findable", game.RoleDealer).Token}
		backup := filepath.Join(t.TempDir(), "all.db")
		gametest.Must(t, c.db.Backup(t.Context(), backup))
		stored, _ := os.ReadFile(backup)
		if !bytes.Contains(stored, []byte("Findable")) {
			t.Fatal("the test does not see what is stored")
		}
		for _, token := range tokens {
			if bytes.Contains(stored, []byte(token)) {
				t.Error("a token is in the database")
			}
		}
	})
}

func TestEveryAnswerThatDescribesAPlayerHasTheirProtection(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		guest := apitest.Into[wire.Guest](c.Post("/guests", nil))
		renamed := apitest.Into[wire.Me](c.As(guest.Token).Send("PUT", "/me/nickname", fields{"nickname": "Ace"}))
		if guest.Protection == nil || renamed.Protection == nil {
			t.Errorf("a new guest is %+v, and a renamed one %+v", guest.Me, renamed)
		}
	})
}
