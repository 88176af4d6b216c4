package api_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/transport/api"
)

const (
	croupiersTable = "[[table]]\nid = \"dice\"\ngame = \"dice52\"\ndealer = \"human\"\nbetting_time = \"1h\"\nbetween_throws = \"1h\"\n"
	// sureJackpot starts a bonus for a stake that is worth 500.00, and that bonus wins the hearts.
	sureJackpot = `
[jackpot]
stake_per_bonus = "500"
weights = { hearts = 1000000000 }
starts = { hearts = "1.01" }
[[table]]
id = "solo"
game = "solo-baccarat"
`
)

// throw plays one throw at the dice table, and opens the next window.
func throw(croupier apitest.Client, dice ...int) {
	croupier.T.Helper()
	croupier.Do("dice", "close")
	croupier.Do("dice", "roll", "dice", dice)
	croupier.Do("dice", "confirm")
	croupier.Do("dice", "open")
}

func TestARateIsCheckedAndKeptWithItsDate(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		for _, wrong := range [][4]string{
			{"KWD", `{"rate": "0.3"}`, "bad_currency", "KWD has 3 decimals"}, {"IQD", `{"rate": "1400"}`, "bad_currency", "IQD has 3"},
			{"jpy", `{"rate": "160"}`, "bad_currency", "capitals"}, {"EUR", `{"rate": "1"}`, "bad_currency", "base currency"},
			{"USD", `{"multiplier": 1}`, "bad_setting", "rate"}, {"JPY", `{"rate": "0"}`, "bad_setting", "rate"},
			{"JPY", `{"multiplier": 0}`, "bad_setting", "multiplier"}, {"JPY", `{"rate": "0.00625"}`, "bad_setting", "worth 16000.00"},
		} {
			detail := s.admin.Send("PUT", "/admin/currencies/"+wrong[0], wrong[1]).Refused(422, wrong[2]).Detail
			if !strings.Contains(detail, wrong[3]) {
				t.Errorf("%s %s is refused with %q", wrong[0], wrong[1], detail)
			}
		}
		s.setRate("JPY", fields{"rate": "161.25"})
		s.setRate("JPY", fields{"rate": "161.250"})
		rates := apitest.Into[api.Rates](s.admin.Get("/admin/currencies/JPY")).Rates
		if len(rates) != 2 || rates[0].Rate.String() != "161.25" || rates[0].Multiplier != 100 || rates[1].At.IsZero() {
			t.Errorf("the rates are %+v", rates)
		}
	})
}

func TestAPlayerKeepsOneOfTheOperatorsCurrenciesAndMovesOnlyItsWholeCoins(t *testing.T) {
	s := startStudio(t, "")
	key, player := s.yenPlayer()
	wantJSON(t, "the site", apitest.Into[wire.Site](player.Get("/site")), `"currency":"JPY","decimals":0`, `"multiplier":100`)
	key.Post("/operator/players", fields{"player": "1001", "currency": "EUR"}).Refused(409, "wrong_currency")
	key.Post("/operator/players", fields{"player": "new", "currency": "RON"}).Refused(422, "bad_currency")
	key.Post(transactions, payment("half", "1001", "deposit", "0.50")).Refused(422, "bad_amount")
	dealer := s.openRound()
	tryCommand(player, studio, "bet", "bets", fields{"banker": "100.50"}).Refused(422, "bad_amount")
	tryCommand(player, studio, "bet", "bets", fields{"banker": "99"}).Refused(409, "below_minimum")
	player.Do(studio, "bet", "bets", fields{"banker": "111"})
	finishRound(dealer, bankerWins)
	// Banker wins 105.45.
	wantBalance(player, "100105.00")
	goodwill := tryCommand(s.admin, studio, "goodwill", "of", "studio.1", "player", 1, "amount", "0.50", "reason", "test")
	goodwill.Refused(422, "bad_amount")
	s.checkAudit()
}

func TestANewInstallationInYenHasNoDecimals(t *testing.T) {
	c := start(t, "currency = \"JPY\"\n[guests]\nbalance = \"10000.55\"\n")
	player, dealer := c.Guest(), c.openRound()
	player.Do(studio, "bet", "bets", fields{"banker": "11"})
	finishRound(dealer, bankerWins)
	wantBalance(player, "10010.00")
	wantJSON(t, "the site", apitest.Into[wire.Site](player.Get("/site")), `"currency":"JPY","decimals":0`)
	c.checkAudit()
}

func TestEachViewerSeesTheCrowdInTheirCurrencyAndTheirOwnAmountsExactly(t *testing.T) {
	s := startStudio(t, "")
	_, yen := s.yenPlayer()
	euros, dealer := s.Guest(), s.openRound()
	yenStream, euroStream := yen.Stream(studio), euros.Stream(studio)
	yen.Do(studio, "bet", "bets", fields{"player": "501", "tie": "333"})
	euros.Do(studio, "bet", "bets", fields{"player": "10.00"})
	wantJSON(t, "the yen player's crowd", yen.Look(studio).View["crowd"], `{"players":2,"amount":"2101.00"}`, `"amount":"333.00"}`)
	wantJSON(t, "the euro player's crowd", euros.Look(studio).View["crowd"], `{"players":2,"amount":"13.13"}`, `"amount":"2.08"}`)
	wantJSON(t, "the risk", apitest.Into[wire.Risk](s.admin.Get("/tables/studio/risk")), `"stakes":"15.21"`, `"exposure":"16.64"`)

	finishRound(dealer, playerWins)
	hasWinners := func(m wire.Message) bool { return m.Update != nil && m.Update.Winners != nil }
	wantJSON(t, "the winners in yen", yenStream.Until(hasWinners).Update.Winners, `"amount":"4202.00"`, `"3200.00"},{`, `"1002.00"}]`)
	wantJSON(t, "the winners in euros", euroStream.Until(hasWinners).Update.Winners, `"amount":"26.26"`, `"20.00"},{`, `"6.26"}]`)
}

func TestAStakeKeepsItsRateThroughItsRoundAndItsCorrection(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		s := startStudio(t, "")
		key, player := s.yenPlayer()
		dealer := s.openRound()
		player.Do(studio, "bet", "bets", fields{"player": "1600"})
		s.setRate("JPY", fields{"rate": "100"})
		player.Do(studio, "bet", "bets", fields{"player": "1600"})
		finishRound(dealer, playerWins)
		s.admin.Do(studio, "correct", "of", "studio.1", "player", []string{"KS", "QD"}, "banker", []string{"4H", "4C"}, "reason", "test")

		lines := apitest.Into[wire.AllRounds](key.Get("/operator/rounds")).Rounds
		if len(lines) != 2 || lines[0].Denomination.Rate.String() != "160" || lines[1].Denomination != lines[0].Denomination {
			t.Errorf("the feed has %s", gametest.JSON(t, lines))
		}
		statement := apitest.Into[wire.Statement](key.Get("/operator/statements/" + thisMonth()))
		wantJSON(t, "the statement", statement, `"corrections":"-6400.00"`, `"ggr":"3200.00","ggr_in_base":"20.00"`)
		wantJSON(t, "the log", apitest.Into[wire.Incidents](s.admin.Get("/tables/studio/log")), `"taken":"40.00"`)
		if report := string(s.admin.Page("/office/reports").Body); !strings.Contains(report, `data-total="gain">20.00<`) {
			t.Errorf("the report is\n%s", report)
		}
		s.checkAudit()
	})
}

func TestASeriesKeepsItsMultiplierAndThenThePlayerGetsTheNewLimits(t *testing.T) {
	s := startStudio(t, croupiersTable)
	_, player := s.yenPlayer()
	s.admin.Do("dice", "open")
	tryCommand(player, "dice", "join", "bets", fields{"base": "5", "odds-4": "500"}).Refused(409, "below_minimum")
	player.Do("dice", "join", "bets", fields{"base": "500", "odds-4": "500"})
	throw(s.admin, 1, 2)
	s.setRate("JPY", fields{"multiplier": 200})
	stream := player.Stream("dice")
	wantJSON(t, "the rules", stream.Next("table").Table.Rules, `"base_stake":"500.00"`, `"19":"2000.00"`)
	for range 18 {
		throw(s.admin, 1, 2)
	}
	// Field 4 has won 500, field 12 1,000 and field 19 2,000.
	wantBalance(player, "103500.00")
	throw(s.admin, 3, 4)
	wantClosed(t, stream)
	wantJSON(t, "the new rules", player.Look("dice").Rules, `"base_stake":"1000.00"`)
	s.checkAudit()
}

func TestTheShootersBonusFollowsTheValueOfTheirBaseStakeAndTheRestStaysInThePool(t *testing.T) {
	s := startStudio(t, croupiersTable)
	key, shooter := s.yenPlayer()
	s.admin.Do("dice", "open")
	shooter.Do("dice", "join", "bets", fields{"base": "500", "odds-4": "500"})
	s.Guest().Do("dice", "join", "bets", fields{"base": "5", "odds-4": "5"})
	wantJSON(t, "the rules", shooter.Look("dice").Rules, `"bonus_share":0.625`)
	for range 52 {
		throw(s.admin, 1, 2)
	}
	// The pool has 1.00 + 0.62. Of its 80%, 1.29, the shooter's 500 yen earn five eighths: 0.80, or 128 yen.
	latest := apitest.Into[wire.History](shooter.Get("/me/history")).Rounds[0]
	wantJSON(t, "the last throw", latest.Bets, `{"bet":"bonus","stake":"0.00","returned":"128.00"}`)
	wantJSON(t, "the pool", s.admin.Look("dice").View["pool"], `"0.82"`)
	statement := apitest.Into[wire.Statement](key.Get("/operator/statements/" + thisMonth()))
	wantJSON(t, "the statement", statement, `"jackpot_contributions":"99.20","jackpot_prizes":"128.00"`)
	s.checkAudit()
}

func TestTheJackpotGoesByAStakesValueAndPaysWholeCoins(t *testing.T) {
	s := startStudio(t, sureJackpot)
	_, player := s.yenPlayer()
	standing := player.Do("solo", "deal", "bets", fields{"tie": "80000"})
	// 80,000 yen are worth 500.00, of which 0.50 goes into each pool. The hearts then hold 1.51, or 241.60 yen.
	wantJSON(t, "the meters", player.Look("solo").Jackpot, `"hearts":"241.00"`)
	before := standing.Balance.Amount
	for position := 0; standing.Phase == "bonus"; position++ {
		standing = player.Do("solo", "pick", "position", position)
	}
	if won := standing.Balance.Amount - before; won != 241_00 {
		t.Errorf("the jackpot paid %s", won)
	}
	wantJSON(t, "the winner's list", player.Look("solo").Jackpot.Winners, `"amount":"241.00"`)
	wantJSON(t, "a guest's list", s.Look("solo").Jackpot, `"hearts":"1.01"`, `"amount":"1.51"`)
	s.checkAudit()
}

func TestALossLimitIsInWholeCoins(t *testing.T) {
	t.Parallel()
	key, player := startStudio(t, "").yenPlayer()
	key.Send("PUT", "/operator/players/1001/limits", fields{"daily_loss_limit": "10.5"}).Refused(422, "bad_amount")
	player.Post("/me/protection", fields{"weekly_loss_limit": "100.50"}).Refused(422, "bad_amount")
}
