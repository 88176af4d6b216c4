package solo

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/jackpot"
	"github.com/sabot-games/sabot/money"
)

// These tests are inside the package because they look at what players must not see.

// openState is a game as the table drives it, together with its secrets.
type openState struct {
	game.State

	secrets *state
}

// configuredState returns a player's game at a table with the default jackpot.
func configuredState(t *testing.T, random io.Reader) openState {
	t.Helper()
	terms, err := jackpot.Defaults().Terms()
	settings := defaultSettings()
	settings.Decks, settings.MaxBet.Amount = 1, 20_000_00
	settings.Feed(terms)
	setup, setupErr := settings.Setup()
	if err := errors.Join(err, setupErr); err != nil {
		t.Fatal(err)
	}
	s, opened := openState{secrets: &state{}}, definition
	opened.New = func() *state { return s.secrets }
	s.State = game.Define(opened).New(game.Place{Table: "t", Player: 1})
	s.Apply(decide(t, s, game.Configure{Config: setup.Config}, random))
	return s
}

func decide(t *testing.T, s openState, move game.Move, random io.Reader) game.Step {
	t.Helper()
	event, err := s.Decide(game.Command{Move: move}, game.Env{Random: random, Balance: func(ledger.Account) money.Amount { return 7 }})
	if err != nil {
		t.Fatal(err)
	}
	return game.Step{Event: event}
}

func dealOf(stake money.Amount) dealMove {
	return dealMove{Bets: common.Stakes{common.Player: stake / 2, common.Tie: stake / 2}}
}

func seededRandom(seed byte) io.Reader { return rand.NewChaCha8([32]byte{seed}) }

// wantAbout allows four standard deviations, which chance passes once in 16,000 times.
func wantAbout(t *testing.T, what string, got, trials int, chance float64) {
	t.Helper()
	if mean := float64(trials) * chance; math.Abs(float64(got)-mean) > 4*math.Sqrt(mean*(1-chance)) {
		t.Errorf("%s: %d of %d, want about %.0f", what, got, trials, mean)
	}
}

func TestABonusStartsInProportionToTheWholeStakeAndItsLevelFollowsTheWeights(t *testing.T) {
	const trials = 20_000
	random := seededRandom(1)
	s := configuredState(t, random)
	for stake, chance := range map[money.Amount]float64{100_00: 0.01, 2500_00: 0.25, 10_000_00: 1, 30_000_00: 1} {
		random, started, levels := seededRandom(byte(stake/100_00)), 0, map[jackpot.Level]int{}
		for range trials {
			if script := decide(t, s, dealOf(stake), random).Event.(dealt).Bonus; script != nil {
				started++
				levels[script.Level()]++
			}
		}
		wantAbout(t, "bonuses at "+stake.String(), started, trials, chance)
		for level, share := range []float64{0.70, 0.22, 0.07, 0.01} {
			wantAbout(t, fmt.Sprint(jackpot.Level(level), " at ", stake), levels[jackpot.Level(level)], started, share)
		}
	}
}

// shown returns every byte that a step lets out.
func shown(t *testing.T, s openState, step game.Step) string {
	t.Helper()
	outcome, err := s.Outcome(step)
	s.Apply(step)
	// JSON has no form for the turnover's keys.
	taken := fmt.Sprint(outcome.Turnover)
	text, jsonErr := json.Marshal([]any{struct {
		game.Outcome
		Turnover string
	}{outcome, taken}, s.Status(), s.Rules(), s.LobbySummary(), s.View(), s.PlayerView(1)})
	if err := errors.Join(err, jsonErr); err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Whatever cards have been turned, each of the four levels can lie behind them, and all four must look the same.
func TestNothingTellsTheLevelBeforeTheThirdMatch(t *testing.T) {
	for seed := range byte(30) {
		var seen []string
		for _, level := range jackpot.Levels {
			random := seededRandom(seed)
			s := configuredState(t, random)
			deal := decide(t, s, dealOf(10_000_00), random).Event.(dealt)
			turned := len(deal.Bonus) - 1
			for deal.Bonus = deal.Bonus[:turned]; !deal.Bonus.Matches(); {
				deal.Bonus = append(deal.Bonus, level)
			}
			text := shown(t, s, game.Step{Event: deal})
			for position := range turned {
				text += shown(t, s, decide(t, s, pickMove{Position: &position}, random))
			}
			seen = append(seen, text)
		}
		if len(slices.Compact(seen)) != 1 || !strings.Contains(seen[0], `"suit"`) {
			t.Fatalf("the levels look different:\n%s", strings.Join(seen, "\n"))
		}
	}
}

func TestNothingTellsTheOrderOfAnUnfinishedShoe(t *testing.T) {
	commitments := regexp.MustCompile(`commitment":"\w{64}"`)
	var seen []string
	for seed := range byte(2) {
		random := seededRandom(seed)
		s := configuredState(t, random)
		seen = append(seen, commitments.ReplaceAllString(shown(t, s, decide(t, s, seedMove{Seed: new("mine")}, random)), ""))

		seeds, text := []fair.Seed{s.secrets.Shoe.Seed, s.secrets.NextShoe.Seed}, ""
		for !s.secrets.Latest.EndedShoe {
			if strings.Contains(text, fmt.Sprintf("%x", seeds[0][:])) {
				t.Fatal("the seed was shown before its shoe was over")
			}
			text = shown(t, s, decide(t, s, dealOf(2_00), random))
			if cards := regexp.MustCompile(`"[2-9TJQKA][CDHS]"`).FindAllString(text, -1); len(cards) != 3*s.secrets.Latest.cardCount() {
				t.Fatalf("the record and the two views have other cards than the round's: %s", text)
			}
		}
		if !strings.Contains(text, fmt.Sprintf("%x", seeds[0][:])) || strings.Contains(text, fmt.Sprintf("%x", seeds[1][:])) {
			t.Errorf("the last round must disclose its own shoe's seed alone: %s", text)
		}
	}
	if seen[0] != seen[1] {
		t.Errorf("two shuffles look different before their first card:\n%s", strings.Join(seen, "\n"))
	}
}

func (r Round) cardCount() int { return len(r.Player.Cards) + len(r.Banker.Cards) }

// The same shoe brings other bonuses with other randomness, so its published seed says nothing of them.
func TestTheJackpotDoesNotDrawFromTheShoe(t *testing.T) {
	s, scripts := configuredState(t, seededRandom(1)), map[string]bool{}
	for seed := range byte(20) {
		scripts[fmt.Sprint(decide(t, s, dealOf(10_000_00), seededRandom(seed)).Event.(dealt).Bonus)] = true
	}
	if len(scripts) < 15 {
		t.Errorf("twenty draws gave only %v", scripts)
	}
}

func TestTheChanceOfABonusFollowsTheValueOfTheStake(t *testing.T) {
	rate, err := ledger.ParseRate("160")
	if err != nil {
		t.Fatal(err)
	}
	inYen := game.Tariff{Denomination: ledger.Denomination{Rate: rate, Multiplier: 100, IsWhole: true}}
	startsBonus := func(seed byte, tariff game.Tariff, stake money.Amount) bool {
		random := seededRandom(seed)
		env := game.Env{Random: random, Tariff: tariff, Balance: func(ledger.Account) money.Amount { return 0 }}
		event, err := configuredState(t, random).Decide(game.Command{Sender: game.PlayerSender(1), Move: dealOf(stake)}, env)
		if err != nil {
			t.Fatal(err)
		}
		return len(event.(dealt).Bonus) > 0
	}
	bonuses := 0
	for seed := range byte(20) {
		inEuros := startsBonus(seed, game.Tariff{}, 5000_00)
		if inEuros != startsBonus(seed, inYen, 800_000_00) {
			t.Errorf("with the seed %d, only one of two stakes of the same value starts a bonus", seed)
		}
		if inEuros {
			bonuses++
		}
	}
	if bonuses == 0 || bonuses == 20 {
		t.Errorf("%d of 20 rounds started a bonus, which shows nothing", bonuses)
	}
}
