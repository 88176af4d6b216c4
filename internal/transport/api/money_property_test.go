package api_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	dicetable "github.com/sabot-games/sabot/internal/games/dice52"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

const propertySettings = `
[limits]
commands_per_second = 0
reads_per_second = 0
[support]
collect_debts = true
[jackpot]
stake_per_bonus = "60"
contribution = "0.3333%"
starts = { clubs = "0.10", diamonds = "0.20", hearts = "0", spades = "1.00" }
[[table]]
id = "solo"
game = "solo-baccarat"
` + croupiersTable + `board.odds_fields = [{field = 1, pays = "0.1"}, {field = 4, pays = "1"}]
board.chip_fields = [{field = 2, pays = "0.25"}, {field = 3, pays = "0.25"}]
`

// floor plays at random, with three operators at three games.
type floor struct {
	studioOf
	random  *rand.Rand
	keys    []apitest.Client
	players []gambler
}

type gambler struct {
	apitest.Client
	key    apitest.Client
	id     string
	number int
}

func anyOf[Item any](f *floor, items ...Item) Item { return items[f.random.IntN(len(items))] }

func openFloor(t *testing.T, seed uint64) *floor {
	f := &floor{studioOf: startStudio(t, propertySettings), random: rand.New(rand.NewPCG(seed, 0))}
	deposits := map[string]string{"EUR": "400.00", "RON": "2000.00", "JPY": "40000.00"}
	for i, currencies := range [][]string{{"EUR", "JPY"}, {"RON", "EUR"}, {"JPY", "RON"}} {
		key := f.brand(fmt.Sprint("brand", i), fields{"currencies": currencies, "revenue_share": "12.5%"})
		f.keys = append(f.keys, key)
		for _, currency := range currencies {
			client := launchedWith(key, fields{"player": currency, "currency": currency}, deposits[currency])
			f.players = append(f.players, gambler{Client: client, key: key, id: currency, number: len(f.players) + 1})
		}
	}
	f.admin.Do("dice", "open")
	return f
}

// try sends a command that the rules may refuse. Any other failure ends the test.
func (f *floor) try(sender apitest.Client, table, kind string, fields ...any) {
	if response := tryCommand(sender, table, kind, fields...); response.Status >= 500 {
		f.T.Fatalf("%s %v gets %d %s\n%s", kind, fields, response.Status, response.Body, f.log)
	}
}

// stake returns an uneven amount within the player's limits, which now and then is no whole yen.
func (f *floor) stake(player gambler, table string) string {
	least := player.Look(table).MinBet
	return (least*money.Amount(1+f.random.IntN(12)) + anyOf[money.Amount](f, 0, 0, 1_00, 7_00, 11_00, 33)).String()
}

func (f *floor) changeRate() {
	code := anyOf(f, "JPY", "RON")
	figures := fields{"rate": fmt.Sprintf("%d.%04d", map[string]int{"JPY": 150, "RON": 4}[code]+f.random.IntN(3), f.random.IntN(10_000))}
	if f.random.IntN(3) == 0 {
		figures["multiplier"] = map[string]int{"JPY": 100, "RON": 4}[code] + f.random.IntN(3)
	}
	f.setRate(code, figures)
}

// inAWindow lets some players act, with a change of a rate between two of them.
func (f *floor) inAWindow(act func(gambler)) {
	for i := range 6 {
		act(anyOf(f, f.players...))
		if i == 2 && f.random.IntN(2) == 0 {
			f.changeRate()
		}
	}
}

func (f *floor) baccaratRound() {
	f.admin.Do(studio, "new-shoe")
	f.admin.Do(studio, "open")
	f.inAWindow(func(player gambler) {
		f.try(player.Client, studio, "bet", "bets", fields{anyOf(f, "player", "banker", "banker", "banker-pair"): f.stake(player, studio)})
		f.try(player.Client, studio, anyOf(f, "undo", "double", "rebet", "none", "none"))
	})
	if f.random.IntN(6) == 0 {
		f.admin.Do(studio, "void", "reason", "test")
		return
	}
	finishRound(f.admin, anyOf(f, playerWins, bankerWins))
}

func (f *floor) diceThrow() {
	f.inAWindow(func(player gambler) {
		rules := apitest.Into[struct{ Rules dicetable.Rules }](player.Get("/tables/dice")).Rules
		stake := f.stake(player, "dice")
		f.try(player.Client, "dice", "join", "bets", fields{"base": rules.Terms.Board.BaseStake, "odds-1": stake})
		f.try(player.Client, "dice", anyOf(f, "bet", "bet", "take-down"), "bets", fields{anyOf(f, "seven", "white-6"): stake})
		f.try(player.Client, "dice", anyOf(f, "ride", "ride", "ride", "leave"))
	})
	f.admin.Do("dice", "close")
	f.try(f.admin, "dice", "roll", "dice", anyOf(f, []int{3, 4}, []int{3, 3}, []int{1, 5}, []int{1, 2}))
	if f.random.IntN(6) == 0 {
		f.try(f.admin, "dice", "void", "reason", "test")
	}
	f.try(f.admin, "dice", "confirm")
	f.admin.Do("dice", "open")
}

func (f *floor) soloDeals() {
	f.inAWindow(func(player gambler) {
		f.try(player.Client, "solo", "deal", "bets", fields{"banker": f.stake(player, "solo"), "player": f.stake(player, "solo")})
		for position := 0; player.Look("solo").Phase == "bonus"; position++ {
			player.Do("solo", "pick", "position", position)
		}
	})
}

// amend corrects one of a player's rounds, sometimes after they have withdrawn what would have to be taken back.
func (f *floor) amend() {
	player := anyOf(f, f.players...)
	played := apitest.Into[wire.History](player.Get("/me/history")).Rounds
	if len(played) == 0 {
		return
	}
	round, balance := anyOf(f, played...), player.Balance()
	if f.random.IntN(2) == 0 {
		player.key.Post(transactions, payment(fmt.Sprint(f.random.Int()), player.id, "withdrawal", balance))
		defer player.key.Post(transactions, payment(fmt.Sprint(f.random.Int()), player.id, "deposit", balance))
	}
	about := []any{"of", round.Round, "reason", "test"}
	f.try(f.admin, round.Table, "correct", append(about, "player", []string{"KS", "QD"}, "banker", []string{"4H", "4C"})...)
	f.try(f.admin, round.Table, "adjust", append(about, "player", player.number, "amount", "-7.00")...)
	f.try(f.admin, round.Table, anyOf(f, "void", "goodwill"), about...)
	f.try(f.admin, round.Table, "goodwill", append(about, "player", player.number, "amount", "3.00")...)
}

// feedSums is what an operator's own server would work out from its feed, exactly.
type feedSums map[string]*big.Rat

func (s feedSums) add(figure string, amount fmt.Stringer, divisor *big.Rat) {
	added, _ := new(big.Rat).SetString(amount.String())
	s[figure] = added.Add(added.Quo(added, divisor), cmp.Or(s[figure], new(big.Rat)))
}

func sumsOf(lines []wire.OwnedRound) map[string]feedSums {
	byCurrency, one := map[string]feedSums{}, big.NewRat(1, 1)
	for _, line := range lines {
		if byCurrency[line.Currency] == nil {
			byCurrency[line.Currency] = feedSums{}
		}
		sums := byCurrency[line.Currency]
		sums.add("stakes", line.Staked, one)
		sums.add("payouts", line.Returned, one)
		sums.add("ggr", line.Staked-line.Returned, one)
		sums.add("ggr_in_base", line.Staked-line.Returned, line.Denomination.Rate.Rat())
		sums.add("jackpot_contributions", json.Number(cmp.Or(line.JackpotContribution, "0")), one)
		bets := line.Bets
		if line.Correction != nil {
			sums.add("corrections", line.Returned-line.Staked, one)
			bets = line.Correction.Change.Bets
		}
		for _, bet := range bets {
			if line.Void && (line.Correction == nil || line.Correction.Void) {
				sums.add("voids", bet.Stake, one)
			}
			if bet.Bet == "jackpot" || bet.Bet == "bonus" {
				sums.add("jackpot_prizes", bet.Returned, one)
			}
		}
	}
	return byCurrency
}

// checkStatement compares a statement with the feed, and notes which of its figures were not zero.
func (f *floor) checkStatement(key apitest.Client, reached map[string]bool) {
	statement := apitest.Into[struct{ Currencies []map[string]string }](key.Get("/operator/statements/" + thisMonth()))
	due := sumsOf(wholeFeed(key, "limit=50"))
	if len(statement.Currencies) != len(due) {
		f.T.Errorf("the statement has %v, and the feed %v", statement, due)
	}
	for _, line := range statement.Currencies {
		currency := line["currency"]
		delete(line, "currency")
		for figure, text := range line {
			want := cmp.Or(due[currency][figure], new(big.Rat))
			got, _ := new(big.Rat).SetString(text)
			// Only these two have fractions of a cent, which the statement cuts off.
			leeway := new(big.Rat)
			if figure == "ggr_in_base" || figure == "jackpot_contributions" {
				leeway = big.NewRat(10_001, 1_000_000)
			}
			if got.Abs(got.Sub(got, want)).Cmp(leeway) > 0 {
				f.T.Errorf("the statement has %s %s %s, and the feed %s", figure, text, currency, want.FloatString(4))
			}
			reached[currency+" "+figure] = reached[currency+" "+figure] || text != "0.00"
		}
	}
}

func (f *floor) checkLedger() {
	const query = `
		SELECT (SELECT count(*) FROM (SELECT currency FROM accounts GROUP BY currency HAVING sum(balance) <> 0) unbalanced),
			(SELECT count(*) FROM accounts WHERE currency = 'JPY' AND kind IN ('player', 'debt', 'stakes') AND balance % 100 <> 0)`
	var unbalanced, broken int
	gametest.Must(f.T, f.db.Read(f.T.Context(), func(tx *store.Tx) error { return tx.One(query, nil, &unbalanced, &broken) }))
	if unbalanced > 0 || broken > 0 {
		f.T.Fatalf("%d currencies do not sum to zero, and %d accounts hold parts of a yen", unbalanced, broken)
	}
}

func TestMoneyAddsUpForThreeOperatorsInThreeCurrencies(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		f, reached := openFloor(t, 1), map[string]bool{}
		for range 12 {
			for _, step := range []func(){f.baccaratRound, f.diceThrow, f.amend, f.soloDeals, f.diceThrow, f.amend} {
				step()
				f.checkLedger()
			}
			// A statement that is read in between is added to afterwards.
			f.checkStatement(anyOf(f, f.keys...), reached)
		}
		for _, key := range f.keys {
			f.checkStatement(key, reached)
		}
		f.checkAudit()
		for figure, isReached := range reached {
			// The solo table's cards and bonuses come from the server's own randomness, so one currency can go without a prize.
			if !isReached && !strings.HasSuffix(figure, "jackpot_prizes") {
				t.Errorf("the play never came to any %s", figure)
			}
		}
		if !reached["JPY jackpot_prizes"] && !reached["RON jackpot_prizes"] {
			t.Error("no jackpot was paid in a foreign currency")
		}
	})
}
