package simulator

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/money"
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

func outcomeOf(coup baccarat.Coup) Outcome {
	flag := func(bit Outcome, holds bool) Outcome { return bit * oneIf(holds) }
	return Outcome(coup.Player.Total()<<playerShift|coup.Banker.Total()|thirdCard*(len(coup.Player)+len(coup.Banker)-4)) |
		flag(playerPair, coup.Player.Pair()) | flag(bankerPair, coup.Banker.Pair()) |
		flag(perfectPair, coup.Player.PerfectPair() || coup.Banker.PerfectPair())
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
	for n := range 1_000_000 {
		var cards [6]card.Card
		var faces [6]face
		for i := range cards {
			cards[i] = card.New(card.Rank(n/int(math.Pow10(i))%10+1), card.Suit(n>>i%2))
			faces[i] = faceOf(cards[i])
		}
		if coup, _, _ := baccarat.Play(cards[:]); theRules().judge(&faces) != outcomeOf(coup) {
			t.Fatalf("%v gives %x, and %x at a table", cards, theRules().judge(&faces), outcomeOf(coup))
		}
	}
}

func TestEachRoundIsDealtAndPaidAsAtATable(t *testing.T) {
	pays := baccarat.NewPayTable(baccarat.HalfOnSix)
	for i, plan := range []Plan{planOf(8, 14, true), planOf(8, 104, false), planOf(1, 6, true), planOf(3, 145, true)} {
		fast, plain := New(plan, [32]byte{byte(i)}), New(plan, [32]byte{byte(i)})
		for range 300 {
			shoe := fast.takeShoe()
			place := fast.judge(shoe)
			for _, coup := range playPlainly(plan, plain.Next()) {
				outcome := fast.outcomes[shoe][place]
				paysOtherwise := func(bet baccarat.Bet) bool {
					return pays.Settle(bet, 10_15, outcome.Coup()) != pays.Settle(bet, 10_15, coup)
				}
				if outcome != outcomeOf(coup) || slices.ContainsFunc(baccarat.Bets(), paysOtherwise) {
					t.Fatalf("%v is counted as %x, and paid as %v", coup, outcome, outcome.Coup())
				}
				place += outcome.cards()
			}
		}
	}
}

func TestExactlyTheRoundsAskedForAreCounted(t *testing.T) {
	for _, plan := range []Plan{planOf(8, 14, true), planOf(1, 6, false), planOf(1, 41, true)} {
		for _, rounds := range []int{1, 83, 415, 416, 417, 5000} {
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

// BenchmarkDeal measures one round. Its outcome decides all twenty bets.
func BenchmarkDeal(b *testing.B) {
	New(planOf(8, 14, true), [32]byte{}).Deal(b.N, new(Counts))
}

// BenchmarkPlainDeal is the same with the standard library's shuffle and the tables' own coup and pay table.
func BenchmarkPlainDeal(b *testing.B) {
	plan, cards, random := planOf(8, 14, true), card.Decks(8), rand.New(rand.NewPCG(1, 2))
	pays, bets := baccarat.NewPayTable(baccarat.Commission), baccarat.Bets()
	returned := make([]money.Amount, len(bets))
	for rounds := 0; rounds < b.N; {
		random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		for _, coup := range playPlainly(plan, cards) {
			for _, bet := range bets {
				returned[bet] += pays.Settle(bet, 1_00, coup)
			}
			rounds++
		}
	}
}
