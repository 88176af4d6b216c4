package api_test

import (
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// stakeEverywhere tries a stake of 10.00 in each game.
func stakeEverywhere(player apitest.Client) (answers []apitest.Response) {
	for _, at := range [][3]string{{studio, "bet", "tie"}, {"dice", "bet", "white-6"}, {"solo", "deal", "tie"}} {
		answers = append(answers, player.Post("/tables/"+at[0]+"/commands", player.Command(at[0], at[1], "bets", fields{at[2]: "10.00"})))
	}
	return answers
}

func TestALossLimitHoldsAcrossAllGamesAndCountsTheStakesOnTables(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, soloTable+diceTable)
		dealer, player := c.openRound(), c.Guest()
		dealer.Do("dice", "open")
		player.Do(studio, "bet", "bets", fields{"banker": "20.00"})
		player.Do("dice", "bet", "bets", fields{"white-8": "5.00"})
		player.Post("/me/protection", fields{"weekly_loss_limit": "30.00"})
		player.Post("/me/transactions", fields{"id": "a", "type": "deposit", "amount": "500.00"})
		shown := apitest.Into[protection.Protection](player.Post("/me/protection", fields{"weekly_loss_limit": "0"}))
		if week := shown.LossLimits[1]; week.Limit != 30_00 || week.Lost != 25_00 || week.NextAt.IsZero() || shown.EvenAt != 10500_00 {
			t.Errorf("the protection is %+v", shown)
		}
		for _, answer := range stakeEverywhere(player) {
			if left := answer.Refused(409, "loss_limit").Limit; left != 5_00 {
				t.Errorf("%s is said to be left", left)
			}
		}
		player.Do(studio, "undo")
		player.Do("solo", "deal", "bets", fields{"tie": "25.00"})
		player.Post("/me/protection", fields{"daily_loss_limit": "-1"}).Refused(422, "bad_amount")
	})
}

func TestABreakLeavesBetsInPlayAndWithdrawalsUntouched(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		for code, wish := range map[string]fields{"on_time_out": {"time_out_hours": 24}, "self_excluded": {"self_exclusion_months": 6}} {
			c := start(t, realMoney+soloTable+diceTable)
			dealer, operator := c.openRound(), c.operator()
			player := launched(operator, "a")
			dealer.Do("dice", "open")
			player.Do(studio, "bet", "bets", fields{"player": "10.00"})
			apitest.Into[protection.Protection](operator.Post("/operator/players/a/protection", wish))
			for _, answer := range append(stakeEverywhere(player), operator.Post(transactions, payment("in", "a", "deposit", "1.00"))) {
				answer.Refused(403, code)
			}
			finishRound(dealer, playerWins)
			apitest.Into[wire.OwnedTransaction](operator.Post(transactions, payment("out", "a", "withdrawal", "110.00")))
			// A deposit from before the break is still known when it is sent again.
			apitest.Into[wire.OwnedTransaction](operator.Post(transactions, payment("first-a", "a", "deposit", "100.00")))
			wantBalance(player, "0.00")
		}
	})
}

func TestAReminderThatIsDueStopsStakesInAllGames(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[protection]\nreminder = \"1ns\"\n"+soloTable+diceTable)
		dealer, player := c.openRound(), c.Guest()
		dealer.Do("dice", "open")
		player.Do(studio, "bet", "bets", fields{"tie": "1.00"})
		// The clock is kept in milliseconds, and a commit can take less.
		for player.Post(commands, player.Command(studio, "bet", "bets", fields{"tie": "1.00"})).Status == 200 {
			t.Log("no time has passed yet")
		}
		for _, answer := range stakeEverywhere(player) {
			answer.Refused(409, "reminder_due")
		}
		player.Do(studio, "clear")
	})
}

func TestMaxExposureRefusesWhatWouldLiftTheWorstLossAboveIt(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		table := func(id, game string) string {
			return "[[table]]\nid = \"" + id + "\"\ngame = \"" + game + "\"\nmax_exposure = \"7000.00\"\n"
		}
		c := start(t, table("solo", "solo-baccarat")+table("dice", "dice52")+"dealer = \"human\"\n"+
			table("t", "baccarat")+"dealer = \"human\"\nburn = false\n")
		staff, ana, bo := c.staff("Sam", game.RoleSupervisor), c.Guest(), c.Guest()
		refused := func(player apitest.Client, at, kind string, bets fields) {
			t.Helper()
			player.Post("/tables/"+at+"/commands", player.Command(at, kind, "bets", bets)).Refused(409, "exposure_limit")
		}
		wantExposure := func(at, want string) {
			t.Helper()
			if risk := apitest.Into[wire.Risk](staff.Get("/tables/" + at + "/risk")); risk.Exposure.String() != want {
				t.Errorf("%s stands to lose %s, want %s", at, risk.Exposure, want)
			}
		}
		staff.Do("t", "new-shoe")
		staff.Do("t", "open")
		ana.Do("t", "bet", "bets", fields{"tie": "875.00"})
		refused(bo, "t", "bet", fields{"egalite-6": "1.00"})
		// Super 6 loses on a tie, and so makes room.
		bo.Do("t", "bet", "bets", fields{"super-6": "45.00", "egalite-6": "1.00"})
		wantExposure("t", "7000.00")
		refused(ana, "solo", "deal", fields{"tie": "875.01"})

		staff.Do("dice", "open")
		ana.Do("dice", "sit", "seat", 1)
		ana.Do("dice", "bet", "bets", fields{"base": "5.00", "odds-9": "5.00", "total-6": "50.00"})
		wantExposure("dice", "7000.00")
		refused(bo, "dice", "bet", fields{"white-6": "5.00"})
		refused(bo, "dice", "bet", fields{"seven": "50.00"})
		bo.Do("dice", "bet", "bets", fields{"total-8": "20.00"})
		wantExposure("dice", "6980.00")
	})
}

func TestAPlayerOnABreakCanCollectASevenButNotLetItRide(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[[table]]\nid = \"dice\"\ngame = \"dice52\"\ndealer = \"human\"\n")
		croupier, player := c.staff("Sam", game.RoleSupervisor), c.Guest()
		croupier.Do("dice", "open")
		player.Do("dice", "sit", "seat", 1)
		player.Do("dice", "bet", "bets", fields{"base": "5.00", "odds-4": "5.00", "seven": "5.00"})
		croupier.Do("dice", "close")
		croupier.Do("dice", "roll", "dice", []int{3, 4})
		croupier.Do("dice", "confirm")
		croupier.Do("dice", "open")
		player.Do("dice", "ride")
		player.Post("/me/protection", fields{"time_out_hours": 1})
		player.Post("/tables/dice/commands", player.Command("dice", "ride")).Refused(403, "on_time_out")
		player.Do("dice", "collect")
	})
}
