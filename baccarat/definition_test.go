package baccarat_test

import (
	"encoding/json"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/money"
)

const thirdBankerRule = "banker (push-on-three-card-7)"

type sideBetCases struct {
	Shoes []struct {
		Decks   int
		Removed string
		Returns map[string]string
	}
	Stake  money.Amount
	Rounds []struct {
		Cards   string
		Returns map[string]money.Amount
	}
}

func readSideBetCases(t *testing.T) (cases sideBetCases, bets map[string]baccarat.Definition) {
	text, err := os.ReadFile("testdata/side-bets.json")
	if err != nil || json.Unmarshal(text, &cases) != nil || len(cases.Shoes) == 0 || len(cases.Rounds) == 0 {
		t.Fatalf("the cases cannot be read: %v", err)
	}
	bets = map[string]baccarat.Definition{thirdBankerRule: baccarat.NewPayTable(baccarat.PushOnThreeCard7).Definition(baccarat.BetBanker)}
	for _, further := range baccarat.FurtherBets() {
		bets[further.Name] = further.Lines
	}
	return cases, bets
}

func TestRecordedReturnsOfTheFurtherBets(t *testing.T) {
	cases, bets := readSideBetCases(t)
	for _, shoe := range cases.Shoes {
		analysis, got := analyse(t, shoe.Decks, cards(t, shoe.Removed)), map[string]string{}
		for name, lines := range bets {
			formula, _ := lines.Formula()
			got[name] = formula.Return(&analysis).RatString()
		}
		fromPayTable := analysis.Return(baccarat.NewPayTable(baccarat.PushOnThreeCard7), baccarat.BetBanker).RatString()
		if !maps.Equal(got, shoe.Returns) || fromPayTable != shoe.Returns[thirdBankerRule] {
			t.Errorf("%d decks less %q return %v, and Banker %s", shoe.Decks, shoe.Removed, got, fromPayTable)
		}
	}
}

func TestRecordedRoundsOfTheFurtherBets(t *testing.T) {
	cases, bets := readSideBetCases(t)
	for _, round := range cases.Rounds {
		coup, _, _ := baccarat.Play(cards(t, round.Cards))
		for name, lines := range bets {
			if got := lines.Settle(cases.Stake, coup.Ending()); got != round.Returns[name] {
				t.Errorf("%s: %s returns %s, want %s", round.Cards, name, got, round.Returns[name])
			}
		}
		payTable := baccarat.NewPayTable(baccarat.PushOnThreeCard7)
		if got := payTable.Settle(baccarat.BetBanker, cases.Stake, coup); got != round.Returns[thirdBankerRule] {
			t.Errorf("%s: the pay table returns %s on Banker", round.Cards, got)
		}
	}
}

func TestEveryBuiltInBetIsSoundAndSurvivesJSON(t *testing.T) {
	_, bets := readSideBetCases(t)
	for _, bet := range baccarat.Bets() {
		bets[bet.String()] = baccarat.NewPayTable(baccarat.HalfOnSix).Definition(bet)
	}
	for name, lines := range bets {
		var read baccarat.Definition
		text, _ := json.Marshal(lines)
		if err := json.Unmarshal(text, &read); err != nil || !reflect.DeepEqual(read, lines) || lines.Check(8) != nil {
			t.Errorf("%s is written as %s, and checked as %v", name, text, lines.Check(8))
		}
	}
}

func TestAValueThatIsNoBetNeverWins(t *testing.T) {
	tieAtEight, _, _ := baccarat.Play(cards(t, "4S 5H 4D 3C"))
	for bet := baccarat.Bet(20); bet < 40; bet++ {
		if bet.Wins(tieAtEight) || baccarat.NewPayTable(baccarat.Commission).Settle(bet, 1_00, tieAtEight) != 0 {
			t.Errorf("%s is paid", bet)
		}
	}
}

func TestAValueThatNoCoupHasIsRefused(t *testing.T) {
	for want, when := range map[string]baccarat.Conditions{
		"winner must be one of [player banker tie]":      {Winner: []baccarat.Side{0}},
		"banker_pair must be one of [none mixed suited]": {BankerPair: []baccarat.Pair{3}},
		"cards must be from 4 to 6, not 7":               {Cards: []int{6, 7}},
	} {
		lines := baccarat.Definition{{When: when, Pays: baccarat.Prize{Odds: money.NewOdds(2, 1)}}}
		if _, err := lines.Formula(); err == nil || !strings.HasSuffix(err.Error(), want) || lines.Check(8) == nil {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// playEveryRank visits the ending of every sequence of ranks that the decks can deal, with each opening pair mixed and suited.
func playEveryRank(decks int, coup baccarat.Coup, visit func(baccarat.Ending)) {
	side, more := coup.Next()
	if !more {
		visit(coup.Ending())
		return
	}
	hand := coup.Player
	if side == baccarat.Banker {
		hand = coup.Banker
	}
	dealt := slices.Concat(coup.Player, coup.Banker)
	for rank := card.Ace; rank <= card.King; rank++ {
		isOfRank := func(c card.Card) bool { return c.Rank() == rank }
		if len(dealt)-len(slices.DeleteFunc(slices.Clone(dealt), isOfRank)) == 4*decks {
			continue
		}
		suits := []card.Suit{card.Suit(len(hand))}
		if decks > 1 && len(hand) == 1 && isOfRank(hand[0]) {
			suits = append(suits, hand[0].Suit())
		}
		for _, suit := range suits {
			next, _ := coup.Deal(card.New(rank, suit))
			playEveryRank(decks, next, visit)
		}
	}
}

func TestTheEndingsAreThoseOfEverySequenceOfRanks(t *testing.T) {
	for _, decks := range []int{1, 2} {
		reached := map[baccarat.Ending]bool{}
		playEveryRank(decks, baccarat.Coup{}, func(e baccarat.Ending) { reached[e] = true })
		listed := baccarat.Endings(decks)
		if len(listed) != len(reached) || slices.ContainsFunc(listed, func(e baccarat.Ending) bool { return !reached[e] }) {
			t.Errorf("%d decks reach %d endings, and %d are listed", decks, len(reached), len(listed))
		}
	}
}
