package baccarat_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
)

func analyse(t *testing.T, decks int, removed []card.Card) baccarat.Analysis {
	t.Helper()
	shoe, err := baccarat.NewShoe(decks)
	if err != nil {
		t.Fatal(err)
	}
	shoe, err = shoe.Without(removed...)
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := baccarat.Analyse(shoe)
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

func TestRecordedOdds(t *testing.T) {
	type shoe struct {
		Decks     int
		Removed   string
		Sequences map[baccarat.Bet]int64  `json:"six_card_sequences"`
		Returns   map[baccarat.Bet]string `json:"rtp_exact"`
	}
	for _, s := range readCases[shoe](t, "odds.json") {
		analysis := analyse(t, s.Decks, cards(t, s.Removed))
		for _, bet := range baccarat.Bets() {
			if got := analysis.Return(baccarat.NewPayTable(baccarat.Commission), bet).RatString(); got != s.Returns[bet] {
				t.Errorf("%d decks less %q: %s returns %s, want %s", s.Decks, s.Removed, bet, got, s.Returns[bet])
			}
		}
		all := s.Sequences[baccarat.BetPlayer] + s.Sequences[baccarat.BetBanker] + s.Sequences[baccarat.BetTie]
		for bet, ways := range s.Sequences {
			if got := analysis.Chance(bet); got.Cmp(big.NewRat(ways, all)) != 0 {
				t.Errorf("%d decks less %q: %s has chance %s, want %d/%d", s.Decks, s.Removed, bet, got, ways, all)
			}
		}
	}
}

func TestPublishedReturnsOfEightDecks(t *testing.T) {
	analysis := analyse(t, 8, nil)
	percent := func(rule baccarat.BankerPays, bet baccarat.Bet) string {
		share := analysis.Return(baccarat.NewPayTable(rule), bet)
		return share.Mul(share, big.NewRat(100, 1)).FloatString(2)
	}
	published := []string{"98.76", "98.94", "85.64", "89.64", "89.64", "86.29", "86.97", "95.65", "94.72", "70.02"}
	for i, want := range published {
		if bet := baccarat.Bets()[i]; percent(baccarat.Commission, bet) != want {
			t.Errorf("%s returns %s%%, want %s%%", bet, percent(baccarat.Commission, bet), want)
		}
	}
	if got := percent(baccarat.HalfOnSix, baccarat.BetBanker); got != "98.54" {
		t.Errorf("banker without commission returns %s%%", got)
	}
	var egalites []string
	for total := range 10 {
		egalites = append(egalites, percent(baccarat.Commission, baccarat.Egalite(total)))
	}
	if slices.Min(egalites) != "87.55" || slices.Max(egalites) != "93.61" {
		t.Errorf("égalité returns %v", egalites)
	}
}

func TestTheCountAgreesWithSettlingEveryOrderOfASmallShoe(t *testing.T) {
	const stake = 100_00 // large enough that no payout is rounded
	pays := baccarat.NewPayTable(baccarat.HalfOnSix)
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 12 {
		all := card.Decks(8)
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		// Every shoe gets a perfect pair.
		twin := 1 + slices.Index(all[1:], all[0])
		all[1], all[twin] = all[twin], all[1]
		size := 6 + trial%2

		var staked int64
		returned := map[baccarat.Bet]int64{}
		eachOrder(all[:size], 0, func(order []card.Card) {
			coup, _, _ := baccarat.Play(order)
			staked += stake
			for _, bet := range baccarat.Bets() {
				returned[bet] += int64(pays.Settle(bet, stake, coup))
			}
		})
		analysis := analyse(t, 8, all[size:])
		for _, bet := range baccarat.Bets() {
			if got, want := analysis.Return(pays, bet), big.NewRat(returned[bet], staked); got.Cmp(want) != 0 {
				t.Errorf("%v: %s returns %s by the count and %s by play", all[:size], bet, got, want)
			}
		}
	}
}

func eachOrder(cards []card.Card, fixed int, visit func([]card.Card)) {
	if fixed == len(cards) {
		visit(cards)
	}
	for i := fixed; i < len(cards); i++ {
		cards[fixed], cards[i] = cards[i], cards[fixed]
		eachOrder(cards, fixed+1, visit)
		cards[fixed], cards[i] = cards[i], cards[fixed]
	}
}

func TestImpossibleShoesAreRefused(t *testing.T) {
	for _, decks := range []int{0, 9} {
		if _, err := baccarat.NewShoe(decks); err == nil {
			t.Errorf("made a shoe of %d decks", decks)
		}
	}
	deck, _ := baccarat.NewShoe(1)
	if _, err := deck.Without(cards(t, "7H 7H")...); err == nil {
		t.Error("one deck gave two sevens of hearts")
	}
	five, _ := deck.Without(card.Decks(1)[5:]...)
	if _, err := baccarat.Analyse(five); err == nil {
		t.Error("analysed five cards")
	}
}

func TestTheVarianceAndTheQuickReturnsAgreeWithEveryOrderOfASmallShoe(t *testing.T) {
	const stake = 100_00
	small := cards(t, "6H 6H KD 2S 3C 9D 4S")
	pays := baccarat.NewPayTable(baccarat.HalfOnSix)
	shoe, _ := baccarat.NewShoe(2)
	rest := slices.DeleteFunc(card.Decks(2), func(c card.Card) bool { return slices.Contains(small, c) })
	shoe, _ = shoe.Without(slices.Concat(rest, small[2:])...)
	analysis, _ := baccarat.Analyse(shoe)
	for _, bet := range baccarat.Bets() {
		var orders, sum, squares float64
		eachOrder(small, 0, func(order []card.Card) {
			coup, _, _ := baccarat.Play(order)
			returned := float64(pays.Settle(bet, stake, coup)) / stake
			orders++
			sum += returned
			squares += returned * returned
		})
		mean := sum / orders
		variance, _ := analysis.Variance(pays, bet).Float64()
		quick := analysis.AppendReturns(nil, pays)[bet]
		if math.Abs(quick-mean) > 1e-9 || math.Abs(squares/orders-mean*mean-variance) > 1e-6 {
			t.Errorf("%s has the mean %v and the variance %v, and by play %v and %v", bet, quick, variance, mean, squares/orders-mean*mean)
		}
	}
}
