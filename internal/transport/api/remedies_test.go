package api_test

import (
	"fmt"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func wantMoney(player apitest.Client, want string) {
	player.T.Helper()
	me := apitest.Into[wire.Me](player.Get("/me"))
	if got := fmt.Sprintf("%s, owing %s", me.Balance, me.Debt); got != want {
		player.T.Errorf("the player has %s, want %s", got, want)
	}
}

// indebted returns player 1, who has 20.00 and owes 200.00 from a correction of studio.1. Betting is open again.
func (c casino) indebted(admin apitest.Client) (dealer, pia apitest.Client) {
	dealer, pia, _ = c.playFirstCoup()
	pia.Post("/me/transactions", fields{"id": "out", "type": "withdrawal", "amount": "10100.00"})
	admin.Do(studio, "correct", "of", "studio.1", "player", []string{"KS", "QD"}, "banker", []string{"4H", "4C"}, "reason", "misread")
	pia.Post("/me/transactions", fields{"id": "in", "type": "deposit", "amount": "20.00"})
	dealer.Do(studio, "open")
	wantMoney(pia, "20.00, owing 200.00")
	return dealer, pia
}

func TestADebtIsTakenOffLaterWinsOnlyIfTheSettingsSaySo(t *testing.T) {
	c := start(t, "")
	dealer, pia := c.indebted(c.staff("Ada", game.RoleAdmin))
	pia.Do(studio, "bet", "bets", fields{"player": "20.00"})
	finishRound(dealer, playerWins)
	wantMoney(pia, "40.00, owing 200.00")

	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[support]\ncollect_debts = true\n")
		admin := c.staff("Ada", game.RoleAdmin)
		dealer, pia := c.indebted(admin)
		stream := pia.Stream(studio)
		pia.Do(studio, "bet", "bets", fields{"player": "15.00", "tie": "5.00"})
		finishRound(dealer, playerWins)
		wantMoney(pia, "20.00, owing 190.00")
		told := stream.Until(func(m wire.Message) bool { return m.Standing != nil && m.Standing.Phase == "paid" }).Standing
		lines := apitest.Into[wire.History](pia.Get("/me/history")).Rounds
		if told.DebtCollected != 10_00 || lines[0].Correction.Change.Kind != "collect-debt" || lines[1].Returned != 30_00 {
			t.Errorf("the player was told %+v, and their history has %+v", told, lines[:2])
		}

		dealer.Do(studio, "open")
		pia.Do(studio, "bet", "bets", fields{"egalite-8": "12.50"})
		finishRound(dealer, "8S 8H KD KC")
		wantMoney(pia, "830.00, owing 0.00")
		wantPage(t, admin.Page("/office/rounds/studio.3"), 200, "Debt collected by the table", "pays off 190.00")
		wantPage(t, admin.Page("/office/reports"), 200, "This agrees.")
		c.wantAudit()
	})
}

func TestGoodwillFirstPaysADebtOffAndTheRestCanBeWrittenOff(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		admin := c.staff("Ada", game.RoleAdmin)
		_, pia := c.indebted(admin)
		wantPage(t, amend(t, admin, "studio.1", "do", "goodwill", "player", "1", "amount", "30", "reason", "sorry"), 200, "Goodwill paid by Ada")
		wantMoney(pia, "20.00, owing 170.00")
		wantPage(t, admin.Page("/office/players/1"), 200, "Write off", "goodwill, debt down 30.00", "correction, debt up 200.00")
		review := admin.Page("/office/rounds/studio.1?id=a&do=write-off&player=1&reason=b")
		wantPage(t, review, 200, "is forgiven 170.00", "Debt written off 170.00")
		wantPage(t, amend(t, admin, "studio.1", "do", "write-off", "player", "1", "reason", "our fault"), 200, "Debt written off by Ada")
		wantMoney(pia, "20.00, owing 0.00")
		admin.Post(commands, admin.Command(studio, "write-off", "of", "studio.1", "player", 1, "reason", "again")).Refused(409, "no_debt")
		wantPage(t, admin.Page("/office/reports"), 200, "This agrees.", "goodwill 0 0.00 30.00 −30.00", "write-off 0 0.00 170.00 −170.00")
		wantPage(t, admin.Page("/office/log"), 200, "our fault (written off 170.00)")
		c.wantAudit()
	})
}

func TestGoodwillAtASoloTableGoesOnlyToTheRoundsOwnPlayer(t *testing.T) {
	c := start(t, "[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n")
	sam, owner := c.staff("Sam", game.RoleSupervisor), c.Guest()
	c.Guest()
	before := owner.Do("solo", "deal", "bets", fields{"tie": "1.00"}).Balance.Amount
	pay := func(player int, amount string) apitest.Response {
		command := sam.Command("solo", "goodwill", "of", "solo.1.1", "player", player, "amount", amount, "reason", "sorry")
		return sam.Post("/tables/solo/commands", command)
	}
	pay(2, "5.00").Refused(422, "malformed")
	pay(3, "5.00").Refused(404, "unknown_player")
	pay(1, "-5.00").Refused(422, "bad_amount")
	apitest.Into[wire.Standing](pay(1, "5.00"))
	wantBalance(owner, (before + 5_00).String())
	c.wantAudit()
}
