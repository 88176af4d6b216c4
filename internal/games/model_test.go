package games_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func subjectOf(t testing.TB, gameName, table string) odds.Subject {
	unchanged := func(game.Settings) (bool, error) { return false, nil }
	subject, _, err := config.Choice{Game: gameName, Table: table, Change: unchanged}.Subject()
	gametest.Must(t, err)
	return subject
}

func TestEveryGamesSimulationHasTheExactMeansAndSpreads(t *testing.T) {
	subjects := []odds.Subject{subjectOf(t, "baccarat", "no-commission")}
	for _, g := range games.All {
		subjects = append(subjects, subjectOf(t, g.Name, ""))
	}
	for _, subject := range subjects {
		s, err := odds.Simulate(t.Context(), subject, odds.Run{Rounds: 6_000_001, Seed: "test", Workers: 2})
		if err != nil || s.Played != s.Rounds || len(s.Samples) != len(s.Odds) {
			t.Fatalf("%s played %d rounds: %v", subject.Title(), s.Played, err)
		}
		for i, sample := range s.Samples {
			o, spread := s.Odds[i], sample.StandardError()
			if errors := (sample.Mean() - odds.Float(o.Return)) / spread; !(math.Abs(errors) < 4) {
				t.Errorf("%s: %s is %.1f standard errors off", subject.Title(), o.Bet, errors)
			}
			// The base stake's spread comes from its rarest prize, and is known less well.
			if ratio := spread / math.Sqrt(odds.Float(o.Variance)/float64(sample.Plays)); o.Variance != nil && !(math.Abs(ratio-1) < 0.15) {
				t.Errorf("%s: %s spreads %.2f times as much as it should", subject.Title(), o.Bet, ratio)
			}
		}
	}
}

func TestPublishedDeviations(t *testing.T) {
	deviations := map[string]string{}
	for _, name := range []string{"baccarat", "dice52"} {
		figures, err := subjectOf(t, name, "").Odds()
		gametest.Must(t, err)
		for _, o := range figures {
			deviations[o.Bet] = fmt.Sprintf("%.2f", math.Sqrt(odds.Float(o.Variance)))
			if o.Bet == "seven" && o.Variance.Cmp(big.NewRat(125, 36)) != 0 {
				t.Errorf("the seven has the variance %s, and 25 × 1/6 × 5/6 is 125/36", o.Variance)
			}
		}
	}
	if got := deviations["banker"] + " " + deviations["player"] + " " + deviations["tie"]; got != "0.93 0.95 2.64" {
		t.Errorf("Banker, Player and Tie have %s", got)
	}
}

// BenchmarkWorkers plays one round of baccarat.
func BenchmarkWorkers(b *testing.B) {
	subject := subjectOf(b, "baccarat", "")
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint(workers), func(b *testing.B) {
			odds.InBlocks(b.Context(), odds.Run{Rounds: int64(b.N), Workers: workers}, 1<<20, subject.Play, func(odds.Tally) {})
		})
	}
}
