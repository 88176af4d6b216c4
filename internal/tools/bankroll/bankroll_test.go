package bankroll

import (
	"encoding/xml"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

type stakes = map[string]money.Amount

func subjectOf(t *testing.T, gameName string) odds.Subject {
	subject, _, err := config.Choice{Game: gameName, Change: func(game.Settings) (bool, error) { return false, nil }}.Subject()
	gametest.Must(t, err)
	return subject
}

func study(t *testing.T, subject odds.Subject, plan Plan, sessions int64, workers int) *Study {
	s, err := Prepare(subject, plan)
	gametest.Must(t, err)
	gametest.Must(t, s.Run(t.Context(), odds.Run{Rounds: sessions * int64(plan.Session), Seed: "test", Workers: workers}))
	return s
}

// exactRuin follows the chance of every balance from round to round. changes has the chance of each change in one round.
func exactRuin(plan Plan, need money.Amount, changes map[money.Amount]float64) (ruin float64) {
	balances := map[money.Amount]float64{plan.Bankroll: 1}
	for range plan.Session {
		next := map[money.Amount]float64{}
		for balance, reached := range balances {
			for change, chance := range changes {
				if balance+change < need {
					ruin += reached * chance
				} else {
					next[balance+change] += reached * chance
				}
			}
		}
		balances = next
	}
	return ruin
}

func TestTheChanceOfRuinIsThatOfAnExactCalculation(t *testing.T) {
	const banker, player, tie = 0.458597, 0.446247, 0.095156
	bankerAndTie := stakes{"banker": 10_00, "tie": 1_00}
	for _, c := range []struct {
		game    string
		plan    Plan
		need    money.Amount
		changes map[money.Amount]float64
	}{
		{"baccarat", Plan{100_00, bankerAndTie, 200, false}, 11_00, map[money.Amount]float64{8_50: banker, -11_00: player, 8_00: tie}},
		{"solo-baccarat", Plan{50_00, bankerAndTie, 70, true}, 8_50, map[money.Amount]float64{-8_50: banker, 11_00: player, -8_00: tie}},
		{"baccarat", Plan{10_00, stakes{"player": 10_00}, 1, false}, 10_00, map[money.Amount]float64{-10_00: banker, 0: 1 - banker}},
		{"dice52", Plan{40_00, stakes{"total-6": 5_00}, 60, false}, 5_00, map[money.Amount]float64{30_00: 5.0 / 36, -5_00: 31.0 / 36}},
		{"dice52", Plan{20_00, stakes{"white-6": 5_00}, 99, true}, 5_00, map[money.Amount]float64{-5_00: 5.0 / 36, 5_00: 6.0 / 36, 0: 25.0 / 36}},
	} {
		got, want := study(t, subjectOf(t, c.game), c.plan, 40_000, 2).document(), exactRuin(c.plan, c.need, c.changes)
		if want < 0.1 || math.Abs(got.Ruin-want) > 4*got.RuinStandardError {
			t.Errorf("%s %s The chance of ruin is %.4f, and exactly %.4f", c.game, c.plan, got.Ruin, want)
		}
	}
}

// A series of Dice52 lasts six throws on average, so that is how often the main game is staked.
func TestEachDice52StakeLosesItsExactEdge(t *testing.T) {
	const stake, throws = 5_00, 20_000
	for bet, lossPerThrow := range map[string]float64{
		"base": (1 - 0.7801) / 6, "odds-4": (1 - 2*0.48225) / 6, "odds-13": (1 - 10*0.09346) / 6, "seven": 1.0 / 6, "white-double-2": 1.0 / 36,
	} {
		s := study(t, subjectOf(t, "dice52"), Plan{1_000_000_00, stakes{bet: stake}, throws, false}, 500, 2)
		if want := -lossPerThrow * stake * throws; math.Abs(s.sums.result.Mean()-want) > 4*s.sums.result.StandardError() {
			t.Errorf("%s changes the bankroll by %.0f cents, and exactly by %.0f", bet, s.sums.result.Mean(), want)
		}
	}
}

// script is a bettor whose results are given.
type script struct{ nets []money.Amount }

func (*script) StartSession()         {}
func (*script) Demands() odds.Demands { return odds.Demands{Stakes: 10, Exposure: 30} }

func (s *script) Play() money.Amount {
	net := s.nets[0]
	s.nets = s.nets[1:]
	return net
}

func TestASessionStopsAtRuinAndKnowsItsLargestFall(t *testing.T) {
	nets := []money.Amount{30, -10, -10, 10, -10, -10, -10, -10, 30}
	for plan, want := range map[*Plan]session{
		{Bankroll: 20, Session: 9}:              {result: -20, drawdown: 50, rounds: 8, isRuined: true},
		{Bankroll: 30, Session: 9}:              {result: 10, drawdown: 50, rounds: 9},
		{Bankroll: 9, Session: 9}:               {isRuined: true},
		{Bankroll: 59, Session: 9, House: true}: {result: -30, drawdown: 30, rounds: 1, isRuined: true},
		{Bankroll: 60, Session: 9, House: true}: {result: -10, drawdown: 30, rounds: 9},
	} {
		if got, path := plan.playSession(&script{nets}, plan.checkpoints()); got != want || path[8] != plan.Bankroll+want.result {
			t.Errorf("%+v ends as %+v, by way of %v", plan, got, path)
		}
	}
}

func TestPercentiles(t *testing.T) {
	for percent, want := range map[int]money.Amount{1: 10, 25: 10, 26: 20, 50: 20, 75: 30, 99: 40} {
		if got := percentileOf([]money.Amount{10, 20, 30, 40}, percent); got != want {
			t.Errorf("percentile %d is %d", percent, got)
		}
	}
}

func TestAStudyIsTheSameForAnyWorkersAndAlwaysHasAChart(t *testing.T) {
	subject := subjectOf(t, "baccarat")
	for _, plan := range []Plan{
		{200_00, stakes{"banker": 10_00, "egalite-2": 1_00}, 333, false},
		{1, stakes{"tie": 5_00}, 1, true},
		{money.Max, stakes{"big": 1}, 2, false},
	} {
		one, three := study(t, subject, plan, 2500, 1), study(t, subject, plan, 2500, 3)
		if !reflect.DeepEqual(one.document(), three.document()) || one.document().Sessions != 2500 {
			t.Errorf("one worker gives %+v, and three %+v", one.document(), three.document())
		}
		if chart := one.Chart(); xml.Unmarshal([]byte(chart), new(struct{})) != nil || strings.Contains(chart+one.Text(), "NaN") {
			t.Errorf("the chart is %s", chart)
		}
	}
}
