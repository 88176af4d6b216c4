package api_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// everyRoundWins has a bonus follow each round of 10.00.
const everyRoundWins = `
[jackpot]
stake_per_bonus = "10"
starts = { clubs = "0.01", diamonds = 0, hearts = 0, spades = 0 }
[[table]]
id = "solo"
game = "solo-baccarat"
`

func finishBonus(player apitest.Client) {
	for position := 0; player.Do("solo", "pick", "position", position).Phase == "bonus"; {
		position++
	}
}

func TestLimitsOnStakesAndDepositsHoldAndThePlayerCannotLiftTheOperators(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		key := c.operator()
		player := launchedWith(key, fields{"player": "a"}, "100.00")
		apitest.Into[any](key.Send("PUT", "/operator/players/a/limits", fields{"daily_stake_limit": "30", "weekly_deposit_limit": "150"}))
		apitest.Into[any](player.Post("/me/protection", fields{"daily_stake_limit": "500", "weekly_deposit_limit": "0"}))

		// The deposit from before the limit counts, and a retry does not count again.
		key.Post(transactions, payment("over", "a", "deposit", "50.01")).Refused(409, "deposit_limit")
		for range 2 {
			apitest.Into[any](key.Post(transactions, payment("fits", "a", "deposit", "50.00")))
		}
		apitest.Into[any](key.Post(transactions, payment("out", "a", "withdrawal", "10.00")))
		player.Post("/me/transactions", fields{"id": "own", "type": "deposit", "amount": "1.00"}).Refused(409, "deposit_limit")

		dealer := c.openRound()
		player.Do(studio, "bet", "bets", fields{"player": "30.00"})
		player.Do(studio, "undo")
		player.Do(studio, "bet", "bets", fields{"player": "20.00"})
		finishRound(dealer, playerWins)
		dealer.Do(studio, "open")
		if problem := tryCommand(player, studio, "rebet").Refused(409, "stake_limit"); !strings.Contains(problem.Detail, "leaves 10.00") {
			t.Error(problem.Detail)
		}
		changes := apitest.Into[wire.AllProtectionChanges](key.Get("/operator/protection"))
		wantJSON(t, "the feed", changes, `"stake_limits":[`, `"operator_limit":"150.00"`)
		c.checkAudit()
	})
}

func TestTakingBackAStakeFromBeforeALimitMakesNoRoomUnderIt(t *testing.T) {
	s := startStudio(t, threeGames)
	key := s.operator()
	player := launchedWith(key, fields{"player": "a"}, "500.00")
	s.admin.Do("dice", "open")
	player.Do("dice", "bet", "bets", fields{"white-6": "50.00"})
	apitest.Into[any](key.Send("PUT", "/operator/players/a/limits", fields{"daily_stake_limit": "50"}))
	player.Do("solo", "deal", "bets", fields{"banker": "50.00"})
	player.Do("dice", "clear")
	tryCommand(player, "solo", "deal", "bets", fields{"banker": "1.00"}).Refused(409, "stake_limit")
}

func TestABonusThatHasStartedWinsTheStartingValueOfAPoolThatWasEmptied(t *testing.T) {
	const onlyClubs = "weights = { clubs = 1000000000, diamonds = 1, hearts = 1, spades = 1 }\nstarts"
	s := startStudio(t, strings.Replace(everyRoundWins, "starts", onlyClubs, 1))
	player := s.Guest()
	player.Do("solo", "deal", "bets", fields{"tie": "10.00"})
	s.admin.Form("/office/jackpots/switch", "do", "off", "reason", "it ends")
	move := append(ticked(s.admin.Page("/office/jackpots")), "from", "clubs", "to", "house", "amount", "0.02", "reason", "it ends")
	wantPage(t, s.admin.Form("/office/jackpots/move", move...), 200, "jackpot, clubs 0.00")
	finishBonus(player)
	wantJSON(t, "the bonus", player.Look("solo"), `"prize":"0.01"`)
	s.checkAudit()
}

func TestAPlayersStatementHasTotalsByGameAndTheStakesOnTables(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, threeGames)
		dealer, player := s.openRound(), s.Guest()
		player.Do(studio, "bet", "bets", fields{"player": "10.00", "tie": "1.00"})
		finishRound(dealer, playerWins)
		s.admin.Do(studio, "goodwill", "of", "studio.1", "player", 1, "amount", "3.00", "reason", "slow")
		apitest.Into[any](player.Post("/me/transactions", fields{"id": "a", "type": "withdrawal", "amount": "7.00"}))
		dealer.Do(studio, "open")
		player.Do(studio, "bet", "bets", fields{"banker": "4.00"})
		// The seven wins and goes up the ladder, so its stake stays on the table beside a new one.
		s.admin.Do("dice", "open")
		player.Do("dice", "join", "bets", fields{"base": "5.00", "odds-4": "5.00", "seven": "5.00"})
		finishThrow(s.admin, 3, 4)
		s.admin.Do("dice", "open")
		player.Do("dice", "bet", "bets", fields{"white-6": "6.00"})

		wantJSON(t, "the statement", apitest.Into[wire.AccountStatement](player.Get("/me/statement")),
			`"deposits":"10000.00","withdrawals":"7.00"`,
			`{"game":"baccarat","rounds":1,"staked":"11.00","returned":"20.00","corrections":"3.00"}`,
			`{"game":"dice52","rounds":1,"staked":"10.00","returned":"0.00","corrections":"0.00"}`,
			`"unfinished":[{"table":"dice","game":"dice52","staked":"11.00"},{"table":"studio","game":"baccarat","staked":"4.00"}]`,
			`"balance":"9980.00"`)
		wantJSON(t, "another's", apitest.Into[wire.AccountStatement](s.Guest().Get("/me/statement?days=1")), `"games":[],"unfinished":[]`)
		player.Get("/me/statement?days=367").Refused(422, "malformed")
	})
}

func TestAReportSaysWhatItIsOfAndCountsRoundsVoidsAndUnfinishedGames(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		s.putOperator("north", fields{"name": "North Casino"})
		wantPage(t, s.admin.Page("/office/reports?from=2020-01-01&to=2020-01-02"), 200,
			"All tables, from 2020-01-01 to 2020-01-02", "North Casino", "Made at 2", "No activity")
		wantJSON(t, "the note", column(t, download(t, s.admin, "/office/summary.csv", ','), "note"), "No activity")

		dealer, player := s.openRound(), s.Guest()
		player.Do(studio, "bet", "bets", fields{"player": "10.00"})
		finishRound(dealer, playerWins)
		s.admin.Do(studio, "void", "of", "studio.1", "reason", "a fault")
		dealer.Do(studio, "open")
		player.Do(studio, "bet", "bets", fields{"player": "2.00"})
		s.admin.Do(studio, "void", "reason", "a card fell")
		dealer.Do(studio, "open")
		player.Do(studio, "bet", "bets", fields{"player": "5.00"})
		wantPage(t, s.admin.Page("/office/reports?table=studio"), 200, "Rounds 2", "Voids 2", "Stakes voided 12.00", "unfinished games now 5.00")
		wantPage(t, s.admin.Page("/office/reports?table=annex"), 200, "Rounds 0", "Voids 0", "No activity")
		summary := download(t, s.admin, "/office/summary.csv?separator=semicolon", ';')[1]
		wantJSON(t, "the summary", summary[12:], `["2","2,00","10,00","5,00 EUR",""]`)
	})
}

func TestTheAuditLogTheChatAndTheJackpotWinsAreExportedWhole(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, everyRoundWins)
		player := s.guestNamed("=Ana")
		apitest.Into[any](player.Post("/tables/studio/chat", fields{"text": `=1+1, "she" said`}))
		player.Do("solo", "deal", "bets", fields{"tie": "10.00"})
		finishBonus(player)
		const lines = 2500
		gametest.Must(t, s.db.Write(t.Context(), func(tx *store.Tx) (err error) {
			for i := range lines {
				err = errors.Join(err, tx.Log(store.AuditEntry{Actor: "a test", Action: "count", Detail: fmt.Sprint(i)}))
			}
			return err
		}))
		counted := column(t, download(t, s.admin, "/office/log.csv?q=a+test", ','), "detail")
		if len(counted) != lines || len(slices.Compact(counted)) != lines {
			t.Errorf("the log has %d lines", len(counted))
		}
		wantJSON(t, "the chat", download(t, s.admin, "/office/chat.csv", ',')[1][2:], `["studio","player","1","'=Ana","'=1+1, \"she\" said"]`)
		wantJSON(t, "the wins", download(t, s.admin, "/office/jackpots.csv", ',')[1][1:3], `["1","'=Ana"]`)
	})
}

func TestAJackpotIsSwitchedOffAndItsPoolsAreMovedOnTheRecord(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "[staff]\nsecond_person_above = \"50\"\n"+everyRoundWins)
		picking, other := s.Guest(), s.Guest()
		move := func(page apitest.Response, from, to, amount string) apitest.Response {
			return s.admin.Form("/office/jackpots/move", append(ticked(page), "from", from, "to", to, "amount", amount, "reason", "agreed")...)
		}
		page := s.admin.Page("/office/jackpots")
		wantPage(t, move(page, "clubs", "house", "0.01"), 409, "at most 0.00")
		wantPage(t, move(page, "house", "house", "1"), 422, "from one of")
		move(page, "house", "hearts", "30,00")
		wantPage(t, move(page, "house", "hearts", "30,00"), 200, "jackpot, hearts 30.00")
		wantPage(t, move(page, "house", "hearts", "60"), 200, "move-pool, which moves 60.00")
		apitest.Into[any](approve(s.staff("Second", game.RoleSupervisor), 1, "60.00"))
		wantPage(t, move(page, "hearts", "spades", "40"), 200, "jackpot, hearts 50.00", "jackpot, spades 40.00")

		picking.Do("solo", "deal", "bets", fields{"tie": "10.00"})
		wantPage(t, s.admin.Form("/office/jackpots/switch", "do", "off", "reason", "a fault"), 200, "is switched off")
		finishBonus(picking)
		pools := textOf(s.admin.Page("/office/jackpots"))
		if other.Do("solo", "deal", "bets", fields{"tie": "10.00"}).Phase == "bonus" || textOf(s.admin.Page("/office/jackpots")) != pools {
			t.Error("the jackpot still runs")
		}
		table := other.Look("solo")
		if table.ForJackpot || table.Jackpot != nil || !strings.Contains(string(table.Rules), `"jackpot_return":0,`) {
			t.Errorf("the table shows %+v", table)
		}
		s.admin.Form("/office/jackpots/switch", "do", "on", "reason", "mended")
		if other.Do("solo", "deal", "bets", fields{"tie": "10.00"}).Phase != "bonus" {
			t.Error("the jackpot is not back")
		}
		wantInOrder(t, s.admin.Page("/office/log"), "switch-on", "switch-off", "move-pool table solo 40.00 from hearts to spades: agreed")
		s.checkAudit()
	})
}
