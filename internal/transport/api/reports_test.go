package api_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

const slowDiceTable = diceTable + "betting_time = \"1h\"\nbetween_throws = \"1h\"\n"

// wantReport compares the report's CSV with lines of the form "bet bets stakes payouts gain".
func wantReport(t *testing.T, admin apitest.Client, want ...string) {
	t.Helper()
	var got []string
	for _, row := range download(t, admin, "/office/reports.csv", ',')[1:] {
		got = append(got, strings.Join(row[2:7], " "))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the report has\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// wantFeed checks the sums of the operator's feed of rounds, which must tell the same story as the report.
func (c casino) wantFeed(staked, returned string) {
	c.T.Helper()
	key, err := operators.AddKey(c.T.Context(), c.db, staff.CommandLine, store.DefaultOperator, "feed")
	gametest.Must(c.T, err)
	var allStaked, allReturned money.Amount
	for _, line := range apitest.Into[wire.AllRounds](c.As(key).Get("/operator/rounds")).Rounds {
		allStaked += line.Staked
		allReturned += line.Returned
	}
	if allStaked.String() != staked || allReturned.String() != returned {
		c.T.Errorf("the feed has %s staked and %s returned, want %s and %s", allStaked, allReturned, staked, returned)
	}
}

// throwAndOpen finishes the round at the dice table with a throw, and opens the next.
func throwAndOpen(croupier apitest.Client, dice ...int) {
	croupier.T.Helper()
	croupier.Do("dice", "close")
	croupier.Do("dice", "roll", "dice", dice)
	croupier.Do("dice", "confirm")
	croupier.Do("dice", "open")
}

// sitAtDice returns an admin who has opened the dice table, and a seated player who has placed these bets.
func (c casino) sitAtDice(bets fields) (admin, player apitest.Client) {
	c.T.Helper()
	admin, player = c.staff("Ada", game.RoleAdmin), c.Guest()
	admin.Do("dice", "open")
	player.Do("dice", "sit", "seat", 1)
	player.Do("dice", "bet", "bets", bets)
	return admin, player
}

func TestAStandingStakeIsReportedOnceHoweverOftenItWins(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, slowDiceTable)
		admin, _ := c.sitAtDice(fields{"base": "5.00", "odds-9": "5.00", "white-6": "100.00"})
		for range 3 {
			throwAndOpen(admin, 2, 4)
		}
		throwAndOpen(admin, 3, 4)

		wantReport(t, admin, "base 1 5.00 0.00 5.00", "odds-9 1 5.00 0.00 5.00", "white-6 1 100.00 300.00 -200.00")
		wantPage(t, admin.Page("/office/reports"), 200,
			"Total 3 110.00 300.00 −190.00", "white-6 1 100.00 300.00 −200.00 150.00% 90.91%", "RTP per decision", "This agrees")
		report := download(t, admin, "/office/reports.csv", ',')
		const headings = "day table bet bets stakes payouts gain actual_return exact_return " +
			"stakes_per_decision payouts_per_decision voided_stakes staked_in"
		if strings.Join(report[0], " ") != headings || strings.Join(report[3][7:], " ") != "1.500000 0.909091 400.00 600.00 0.00 EUR" {
			t.Errorf("the report is %q", report)
		}
		if net := column(t, download(t, admin, "/office/players.csv", ','), "net"); !slices.Equal(net, []string{"190.00"}) {
			t.Errorf("the player's net result is %q", net)
		}
		c.wantFeed("110.00", "300.00")
		c.wantAudit()
	})
}

func TestAStakeThatRidesIsReportedOnceAndOneThatIsTakenDownNever(t *testing.T) {
	t.Parallel()
	c := start(t, slowDiceTable)
	mainGame := fields{"base": "5.00", "odds-9": "5.00"}
	admin, player := c.sitAtDice(mainGame)
	player.Do("dice", "bet", "bets", fields{"white-6": "100.00"})
	throwAndOpen(admin, 2, 4)
	player.Do("dice", "take-down", "bets", fields{"white-6": "60.00"})
	throwAndOpen(admin, 2, 4)
	player.Do("dice", "bet", "bets", fields{"seven": "10.00"})
	throwAndOpen(admin, 3, 4)
	player.Do("dice", "bet", "bets", mainGame)
	player.Do("dice", "ride")
	throwAndOpen(admin, 3, 4)
	player.Do("dice", "collect")
	admin.Do("dice", "close")

	wantReport(t, admin,
		"base 2 10.00 0.00 10.00", "odds-9 2 10.00 0.00 10.00", "seven 1 10.00 270.00 -260.00", "white-6 1 40.00 140.00 -100.00")
	c.wantFeed("70.00", "410.00")
	wantBalance(player, "10340.00")
	c.wantAudit()
}

func TestACorrectedRoundIsReportedAsCorrectedAndAVoidedOneAsNotPlayed(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, soloTable)
		dealer, admin, player := c.openRound(), c.staff("Ada", game.RoleAdmin), c.Guest()
		player.Do(studio, "bet", "bets", fields{"player": "100.00", "tie": "10.00"})
		finishRound(dealer, playerWins)
		wantReport(t, admin, "player 1 100.00 200.00 -100.00", "tie 1 10.00 0.00 10.00")

		admin.Do(studio, "correct", "of", "studio.1", "player", []string{"7S", "KD"}, "banker", []string{"2H", "5C"}, "reason", "misread")
		wantReport(t, admin, "player 1 100.00 100.00 0.00", "tie 1 10.00 90.00 -80.00")

		admin.Do(studio, "void", "of", "studio.1", "reason", "a fault")
		player.Do("solo", "deal", "bets", fields{"banker": "25.00"})
		admin.Do("solo", "void", "of", "solo.1.1", "reason", "a fault")
		wantReport(t, admin, "banker 0 0.00 0.00 0.00", "player 0 0.00 0.00 0.00", "tie 0 0.00 0.00 0.00")

		dealer.Do(studio, "open")
		player.Do(studio, "bet", "bets", fields{"player": "20.00"})
		finishRound(dealer, bankerWins)
		wantPage(t, admin.Page("/office/reports"), 200,
			"player 1 20.00 0.00 20.00 0.00% 98.76% 100.00", "Total 1 20.00 0.00 20.00 0.00% 98.76% 135.00", "This agrees")
		c.wantAudit()
	})
}

func TestADebtIsNoGainUntilItIsPaidOff(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[guests]\nbalance = \"30.00\"\n"+slowDiceTable)
		admin, player := c.sitAtDice(fields{"base": "5.00", "odds-9": "5.00"})
		throwAndOpen(admin, 3, 4)

		admin.Do("dice", "adjust", "of", "dice.1", "player", 1, "amount", "-100.00", "reason", "more than they have")
		wantReport(t, admin, "base 1 5.00 0.00 5.00", "correction 0 0.00 -100.00 100.00", "debt 0 0.00 80.00 -80.00", "odds-9 1 5.00 0.00 5.00")
		// An adjustment is no bet's result, so the RTP leaves it out.
		wantPage(t, admin.Page("/office/reports"), 200, "Total 2 10.00 −20.00 30.00 0.00%", "players owe, 80.00", "This agrees")

		admin.Do("dice", "adjust", "of", "dice.1", "player", 1, "amount", "100.00", "reason", "a mistake")
		wantReport(t, admin, "base 1 5.00 0.00 5.00", "odds-9 1 5.00 0.00 5.00")
		wantBalance(player, "20.00")
		c.wantAudit()
	})
}

func TestSumsBeyondSixtyFourBitsStopNoSettlementAndAreReportedExactly(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		largest := turnover.TotalOf(int64(math.MaxInt64))
		full := turnover.Sums{Stakes: largest, Expected: largest}
		daily := turnover.Daily{}
		daily.Add(studio, store.Now().Format(time.DateOnly), ledger.Denomination{}, map[string]turnover.Sums{"player": full})
		daily.Add(studio, store.Now().AddDate(0, 0, -1).Format(time.DateOnly), ledger.Denomination{}, map[string]turnover.Sums{"player": full})
		gametest.Must(t, c.db.Write(t.Context(), func(tx *store.Tx) error {
			return tx.Save(store.Batch{Turnover: daily, Sheet: ledger.NewSheet(nil)})
		}))

		dealer, admin, player := c.openRound(), c.staff("Ada", game.RoleAdmin), c.Guest()
		player.Do(studio, "bet", "bets", fields{"player": "10.00"})
		finishRound(dealer, playerWins)
		wantBalance(player, "10010.00")
		wantReport(t, admin,
			"player 0 92233720368547758.07 0.00 92233720368547758.07", "player 1 92233720368547768.07 20.00 92233720368547748.07")
		wantPage(t, admin.Page("/office/reports"), 200, "Total 1 184,467,440,737,095,526.14 20.00 184,467,440,737,095,506.14")
	})
}
