package simulator

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
)

func planOf(decks, cut int, burn bool) Plan {
	burnt := func(first card.Card) int {
		if !burn {
			return 0
		}
		return 1 + int(min(first.Rank(), 10))
	}
	return Plan{Decks: decks, Cut: cut, Burnt: burnt}
}

func outcomeOf(coup baccarat.Coup) Outcome { return OutcomeOf(coup.Ending()) }

func TestEachEndingHasAnOutcomeOfItsOwn(t *testing.T) {
	endings := map[Outcome]baccarat.Ending{}
	for _, ending := range baccarat.Endings(8) {
		outcome := OutcomeOf(ending)
		if other, isTaken := endings[outcome]; isTaken || outcome.cards() != uint(ending.Cards()) {
			t.Fatalf("%+v has the outcome %x, and so has %+v", ending, outcome, other)
		}
		endings[outcome] = ending
	}
}

// sixCards returns the nth of a million sequences, which have every six values and many kinds of pairs.
func sixCards(n int) (cards [6]card.Card) {
	for i, digits := 0, n; i < len(cards); i, digits = i+1, digits/10 {
		cards[i] = card.New(card.Rank(digits%10+1), card.Suit(n/100_000>>i%2))
	}
	return cards
}

// playPlainly deals a shoe as a table does.
func playPlainly(plan Plan, cards []card.Card) (coups []baccarat.Coup) {
	for rest := cards[plan.Burnt(cards[0]):]; len(rest) >= plan.Cut; {
		var coup baccarat.Coup
		coup, rest, _ = baccarat.Play(rest)
		coups = append(coups, coup)
	}
	return coups
}

func TestEverySixValuesArePlayedAsATablePlaysThem(t *testing.T) {
	var shoes [room][abreast]face
	for n := range 1_000_000 {
		cards := sixCards(n)
		for i, c := range cards {
			shoes[i][3] = faceOf(c)
		}
		if coup, _, _ := baccarat.Play(cards[:]); theRules().judge(&shoes, 3, 0) != outcomeOf(coup) {
			t.Fatalf("%v gives %x, and %x at a table", cards, theRules().judge(&shoes, 3, 0), outcomeOf(coup))
		}
	}
}

func TestEachRoundIsDealtAsAtATable(t *testing.T) {
	for i, plan := range []Plan{planOf(8, 14, true), planOf(8, 104, false), planOf(1, 6, true), planOf(3, 145, true)} {
		fast, plain := New(plan, [32]byte{byte(i)}), New(plan, [32]byte{byte(i)})
		for range 300 {
			for _, coup := range playPlainly(plan, plain.Next()) {
				if outcome := fast.Round(); outcome != outcomeOf(coup) {
					t.Fatalf("%v is counted as %x", coup, outcome)
				}
			}
		}
	}
}

func TestExactlyTheRoundsAskedForAreCounted(t *testing.T) {
	for _, plan := range []Plan{planOf(8, 14, true), planOf(1, 6, false), planOf(1, 41, true), planOf(8, 6, false), planOf(8, 405, true)} {
		for _, rounds := range []int{1, 83, 831, 832, 833, 5000} {
			var got, want Counts
			New(plan, [32]byte{7}).Deal(rounds, &got)
			plain := New(plan, [32]byte{7})
			var coups []baccarat.Coup
			for len(coups) < rounds {
				coups = append(coups, playPlainly(plan, plain.Next())...)
			}
			for _, coup := range coups[:rounds] {
				want[outcomeOf(coup)]++
			}
			if got != want {
				t.Errorf("%d rounds from %d decks are not the first of those shoes", rounds, plan.Decks)
			}
		}
	}
}

func TestAShoeHasAllItsCards(t *testing.T) {
	for decks := 1; decks <= baccarat.MaxDecks; decks++ {
		d := New(planOf(decks, 6, true), [32]byte{})
		for range 3 * abreast {
			if cards := d.Next(); !slices.Equal(slices.Sorted(slices.Values(cards)), slices.Sorted(slices.Values(card.Decks(decks)))) {
				t.Fatalf("%d decks were shuffled into %v", decks, cards)
			}
		}
	}
}

func TestEachPlaceIsDrawnByAsManyValuesAsAnyOther(t *testing.T) {
	for i := range 8 * card.PerDeck {
		hits := make([]int, i+1)
		for bits := range uint32(1 << 16) {
			if product := bits * uint32(placeBounds.choices[i]); uint16(product) >= placeBounds.floor[i] {
				hits[product>>16]++
			}
		}
		if slices.Min(hits) != slices.Max(hits) {
			t.Fatalf("card %d is drawn to its places by %v", i, hits)
		}
	}
}

func TestEachCardIsAsLikelyAtEachPlace(t *testing.T) {
	const shoes, places = 20_000, 8 * card.PerDeck
	d := New(planOf(8, 14, true), [32]byte{9})
	var seen [places][card.PerDeck]float64
	for range shoes {
		for place, c := range d.Next() {
			seen[place][c-1]++
		}
	}
	var chiSquare float64
	for _, atPlace := range seen {
		for _, n := range atPlace {
			const expected = float64(shoes) / card.PerDeck
			chiSquare += (n - expected) * (n - expected) / expected
		}
	}
	if mean := float64(places * (card.PerDeck - 1)); math.Abs(chiSquare-mean) > 4*math.Sqrt(2*mean) {
		t.Errorf("chi-square is %.0f, and should be near %.0f", chiSquare, mean)
	}
}

// The expected values are the first outputs of the published algorithm from the state 1, 2, 3, 4.
func TestTheGeneratorIsXoshiro256PlusPlus(t *testing.T) {
	g := generator{{1}, {2}, {3}, {4}}
	if got := []uint64{g.next(0), g.next(0), g.next(0)}; !slices.Equal(got, []uint64{41943041, 58720359, 3588806011781223}) {
		t.Errorf("it starts with %v", got)
	}
}

// BenchmarkDeal measures one round. Its outcome decides every bet, so the number of bets makes no difference.
func BenchmarkDeal(b *testing.B) {
	New(planOf(8, 14, true), [32]byte{}).Deal(b.N, new(Counts))
}

// BenchmarkPlainDeal is a simulator as anyone would write it. It shuffles card values with the standard library, and counts only
// which side wins.
func BenchmarkPlainDeal(b *testing.B) {
	var shoe []int
	for _, c := range card.Decks(8) {
		shoe = append(shoe, baccarat.Value(c))
	}
	random := rand.New(rand.NewPCG(1, 2))
	var wins [3]int
	for wins[0]+wins[1]+wins[2] < b.N {
		random.Shuffle(len(shoe), func(i, j int) { shoe[i], shoe[j] = shoe[j], shoe[i] })
		for rest := shoe; len(rest) >= 14; {
			player, banker, cards := playValues(rest)
			wins[1+cmp.Compare(player, banker)]++
			rest = rest[cards:]
		}
	}
}

func playValues(values []int) (player, banker, cards int) {
	player, banker = (values[0]+values[2])%10, (values[1]+values[3])%10
	bankerStandsFrom := [10]int{4, 4, 5, 5, 6, 6, 7, 7, 3, 4}
	switch {
	case player > 7 || banker > 7 || player > 5 && banker > 5:
		return player, banker, 4
	case player > 5:
		return player, (banker + values[4]) % 10, 5
	case banker >= bankerStandsFrom[values[4]]:
		return (player + values[4]) % 10, banker, 5
	}
	return (player + values[4]) % 10, (banker + values[5]) % 10, 6
}
