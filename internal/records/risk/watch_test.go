package risk_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

// firstRoundWith plays up to some rounds, and returns the first finding of each kind with the round that it came in.
func firstRoundWith(t *testing.T, rounds int, play party) (map[risk.Kind]int, map[risk.Kind]risk.Finding) {
	at, w := newTable(t, "t", rand.New(rand.NewPCG(1, 2))), risk.NewWatch(0, 0)
	at.dealer = "Dealer"
	when, first := map[risk.Kind]int{}, map[risk.Kind]risk.Finding{}
	for round := 1; round <= rounds; round++ {
		w.Findings = nil
		at.end(w, play(at)...)
		for _, f := range w.Findings {
			if when[f.Kind] == 0 {
				when[f.Kind], first[f.Kind] = round, f
			}
		}
	}
	return when, first
}

func winnerAt(t *table) common.Bet { return common.Bet(t.coup.Winner().String()) }

func TestAPlayerWhoKnowsEverySecondResultIsBeyondChanceAndSoIsTheirDealer(t *testing.T) {
	when, first := firstRoundWith(t, 400, func(at *table) []risk.Play {
		side := common.Banker
		if at.round%2 == 0 && winnerAt(at) != common.Tie {
			side = winnerAt(at)
		}
		return []risk.Play{at.settle(7, stake{side, 10_00})}
	})
	t.Log(when)
	if when[risk.PlayerLuck] < 40 || when[risk.PlayerLuck] > 250 ||
		first[risk.PlayerLuck].Player != 7 || len(first[risk.PlayerLuck].Evidence) != 2 {
		t.Errorf("in round %d came %+v", when[risk.PlayerLuck], first[risk.PlayerLuck])
	}
	if first[risk.DealerLuck].Subject != "dealer Dealer" {
		t.Errorf("the dealer has %+v", first[risk.DealerLuck])
	}
}

func TestADealerWhoHelpsAnotherAccountEachRoundIsFoundAndTheAccountsAreNot(t *testing.T) {
	when, _ := firstRoundWith(t, 100, func(at *table) []risk.Play {
		if winnerAt(at) == common.Tie {
			return nil
		}
		return []risk.Play{at.settle(ledger.PlayerID(at.round), stake{winnerAt(at), 10_00})}
	})
	if when[risk.DealerLuck] == 0 || when[risk.PlayerLuck] != 0 {
		t.Errorf("the findings came in the rounds %v", when)
	}
}

func TestTwoLongShotsInARowAreNotBeyondChance(t *testing.T) {
	when, _ := firstRoundWith(t, 2, func(*table) []risk.Play {
		return []risk.Play{{Purse: ledger.Purse{Player: 1}, Bets: []game.SettledBet{{Bet: "super-lucky-7", Stake: 1_00, Returned: 101_00}}}}
	})
	if len(when) > 0 {
		t.Errorf("the findings came in the rounds %v", when)
	}
}

func TestABetThatIsPaidWronglyLeavesItsBandOnEitherSide(t *testing.T) {
	for _, tenths := range []int64{8, 12} {
		when, first := firstRoundWith(t, 3000, func(at *table) []risk.Play {
			play := at.settle(ledger.PlayerID(at.round), stake{common.Player, 10_00})
			play.Bets[0].Returned = play.Bets[0].Returned * money.Amount(tenths) / 10
			return []risk.Play{play}
		})
		t.Log(tenths, when)
		if f := first[risk.TableRTP]; f.Subject != "table t" || !strings.Contains(f.Summary, "It should be 98.8%") {
			t.Errorf("with %d tenths of each payout: %+v", tenths, f)
		}
	}
}

func TestARingOfFourIsFoundAndTwoCrowdsAreNot(t *testing.T) {
	for players, isFound := range map[ledger.PlayerID]bool{2: true, 4: true, 20: false} {
		when, _ := firstRoundWith(t, 72, func(at *table) (plays []risk.Play) {
			for id := range players {
				plays = append(plays, at.settle(id+1, stake{[]common.Bet{common.Banker, common.Player}[id%2], 10_00}))
			}
			return plays
		})
		if (when[risk.OppositeBets] > 0) != isFound {
			t.Errorf("with %d players, the findings came in the rounds %v", players, when)
		}
	}
}

func TestWhatIsLargeGoesByItsValueInTheBaseCurrency(t *testing.T) {
	yen, currencyErr := ledger.ParseCurrency("JPY")
	rate, rateErr := ledger.ParseRate("160")
	gametest.Must(t, errors.Join(currencyErr, rateErr))
	at, w := newTable(t, "t", rand.New(rand.NewPCG(1, 2))), risk.NewWatch(800_00, 100_00)
	tie := func(id ledger.PlayerID, d ledger.Denomination, staked money.Amount) risk.Play {
		tie := game.SettledBet{Bet: "tie", Stake: staked, Returned: 9 * staked}
		return risk.Play{Purse: ledger.Purse{Player: id, Denomination: d}, Bets: []game.SettledBet{tie}}
	}
	inYen := ledger.Denomination{Currency: yen, Rate: rate}
	at.end(w, tie(1, ledger.Denomination{}, 99_99), tie(2, inYen, 15_000_00), tie(3, inYen, 16_000_00))
	var found []string
	for _, f := range w.Findings {
		found = append(found, f.Subject+": "+f.Summary)
	}
	if want := []string{"player 3: Won 800.00 in one round.", "player 3: Staked 100.00 in one round."}; !slices.Equal(found, want) {
		t.Errorf("found were %q", found)
	}
}
