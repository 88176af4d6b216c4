package counter

import (
	"encoding/xml"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

func tableOf(decks, closingRound int) *common.Model {
	settings := common.Defaults()
	offer, _ := settings.Offer(common.FirstTwenty())
	return &common.Model{Plan: common.Plan{Decks: decks, Burn: true, Cut: 14}, Offer: offer, SideBetsUntilRound: closingRound}
}

func withAllBets(table *common.Model) *common.Model {
	settings := common.Defaults()
	settings.Bets = map[string]common.BetSettings{"banker-three-card-7": {UntilRound: 40}}
	settings.OfferAllBuiltIn()
	table.Offer, _ = settings.Offer(nil)
	return table
}

func TestABetWithALastRoundOfItsOwnIsCountedUntilThen(t *testing.T) {
	table := withAllBets(tableOf(8, 50))
	s, err := Run(t.Context(), odds.Subject{Model: table}, table, odds.Run{Rounds: 20_000, Seed: "a", Workers: 2})
	l := s.lines()[slices.Index(table.Bets(), "banker-three-card-7")]
	isNamed := strings.Contains(s.Text(), "banker-three-card-7 (until round 40)")
	if err != nil || l.Gain != l.ByRound[39].Gain || l.Gain == l.ByRound[49].Gain || !isNamed {
		t.Errorf("banker-three-card-7 has %+v, %v", l, err)
	}
	if legend := strings.Count(s.Chart(), `<text x="962"`); legend != mostLines {
		t.Errorf("the chart of thirty bets names %d", legend)
	}
}

func TestEachEdgeIsThatOfTheCardsThatPlayersHaveNotSeen(t *testing.T) {
	table := withAllBets(tableOf(2, 0))
	cards := table.Dealer(odds.Seed{1}).Next()
	edges, isWhole := countShoe(table, table.Offer.Formulas(), cards, 1000)
	seen, rest := []card.Card{cards[0]}, cards[1+common.BurntBy(cards[0]):]
	for round, edge := range edges {
		table.Removed = seen
		figures, _ := table.Odds()
		for bet, o := range figures {
			if math.Abs(odds.Float(o.Return)-1-edge[bet]) > 1e-12 {
				t.Fatalf("before round %d, %s has the edge %v, and returns %v", round+1, o.Bet, edge[bet], o.Return)
			}
		}
		var coup baccarat.Coup
		coup, rest, _ = baccarat.Play(rest)
		seen = slices.Concat(seen, coup.Player, coup.Banker)
	}
	if !isWhole || len(rest) >= 14 || len(rest) < 8 {
		t.Errorf("the shoe ended with %d cards left", len(rest))
	}
}

func TestOnlyEdgesAreAddedUpAndSideBetsCloseWithTheTable(t *testing.T) {
	table := tableOf(1, 1)
	s := Study{table: table, sums: newSums(table)}
	everyBet := func(edge float64) []float64 { return slices.Repeat([]float64{edge}, 20) }
	s.sums.addShoe([][]float64{everyBet(0.25), everyBet(-0.5), everyBet(0.5)})
	s.sums.addShoe([][]float64{everyBet(0)})
	main, side := s.lines()[baccarat.BetBanker], s.lines()[baccarat.BetBig]
	if main.result != (result{Share: 0.5, Gain: 0.375, StandardError: 0.375, MeanEdge: 0.375}) || main.GainAtMaximum != 375 {
		t.Errorf("Banker has %+v", main)
	}
	if side.Gain != 0.125 || side.Share != 0.25 || side.ByRound[2] != main.result {
		t.Errorf("Big has %+v", side)
	}
}

func TestAStudyIsTheSameForAnyWorkersAndHasAChart(t *testing.T) {
	table := tableOf(8, 50)
	subject := odds.Subject{Model: table, Game: "<game>"}
	one, err := Run(t.Context(), subject, table, odds.Run{Rounds: blockSize + 500, Seed: "a", Workers: 1})
	two, _ := Run(t.Context(), subject, table, odds.Run{Rounds: blockSize + 500, Seed: "a", Workers: 2})
	if err != nil || one.Played != blockSize+500 || !reflect.DeepEqual(one.sums, two.sums) {
		t.Fatalf("%d rounds were played, %v", one.Played, err)
	}
	if l := one.lines()[baccarat.Egalite(7)]; !(l.Gain > 0.1 && l.ByRound[79].Gain > 3*l.Gain) {
		t.Errorf("égalité 7 gains %v until the close, and %v until round 80", l.Gain, l.ByRound[79].Gain)
	}
	if chart := one.Chart(); xml.Unmarshal([]byte(chart), new(struct{})) != nil || strings.Contains(chart, "NaN") {
		t.Errorf("the chart is %s", chart)
	}
	if _, err := Run(t.Context(), subject, table, odds.Run{Rounds: 20, Workers: 1}); err == nil {
		t.Error("20 rounds were taken for a shoe")
	}
}
