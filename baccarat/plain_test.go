package baccarat

import (
	"math/rand/v2"
	"testing"

	"github.com/sabot-games/sabot/card"
)

// analysePlainly counts by walking through every coup. [Analyse] must agree with it, and is benchmarked against it.
// It leaves out the pairs.
func analysePlainly(shoe Shoe) (a Analysis) {
	counter := plainCounter{cards: int64(shoe.Len()), counts: &a.counts}
	for c := card.Card(1); c.Valid(); c++ {
		counter.left[Value(c)] += int64(shoe.copies[c])
	}
	counter.deal(0, 0, 0, 1)
	for _, sequences := range a.counts {
		a.sequences += sequences
	}
	return a
}

// addPairsPlainly counts the pairs by trying every first two cards of each hand. It is too slow to be part of the benchmark.
func (a *Analysis) addPairsPlainly(shoe Shoe) {
	var deal func(cards []card.Card, ways int64)
	deal = func(cards []card.Card, ways int64) {
		if len(cards) == 4 {
			player, banker := pairOf(cards[:2]), pairOf(cards[2:])
			a.counts[pairsCell(player, banker, player != NoPair && banker != NoPair && cards[0].Rank() == cards[2].Rank())] += ways
			return
		}
		for c := card.Card(1); c.Valid(); c++ {
			if copies := shoe.copies[c]; copies > 0 {
				shoe.copies[c]--
				deal(append(cards, c), ways*int64(copies))
				shoe.copies[c]++
			}
		}
	}
	deal(make([]card.Card, 0, 4), int64(shoe.Len()-4)*int64(shoe.Len()-5))
}

// plainCounter walks through every coup by card value.
type plainCounter struct {
	left   [10]int64
	cards  int64
	counts *[cells]int64
}

// deal gives out the first four cards.
func (c *plainCounter) deal(dealt, player, banker int, ways int64) {
	if dealt == 4 {
		c.draw(player, banker, ways)
		return
	}
	for value, copies := range c.left {
		if copies == 0 {
			continue
		}
		c.left[value]--
		if dealt%2 == 0 {
			c.deal(dealt+1, (player+value)%10, banker, ways*copies)
		} else {
			c.deal(dealt+1, player, (banker+value)%10, ways*copies)
		}
		c.left[value]++
	}
}

// draw plays out the third cards. A card that the coup does not need can be any of those left.
func (c *plainCounter) draw(player, banker int, ways int64) {
	anyFifth, anySixth := c.cards-4, c.cards-5
	if isNatural(player) || isNatural(banker) || !drawsAlone(player) && !drawsAlone(banker) {
		c.counts[totalsCell(false, false, player, banker)] += ways * anyFifth * anySixth
		return
	}
	for fifth, copies := range c.left {
		switch {
		case !drawsAlone(player):
			c.counts[totalsCell(false, true, player, (banker+fifth)%10)] += ways * copies * anySixth
		case !bankerDraws(banker, fifth):
			c.counts[totalsCell(true, false, (player+fifth)%10, banker)] += ways * copies * anySixth
		default:
			c.left[fifth]--
			for sixth, sixths := range c.left {
				c.counts[totalsCell(true, true, (player+fifth)%10, (banker+sixth)%10)] += ways * copies * sixths
			}
			c.left[fifth]++
		}
	}
}

func shuffled(random *rand.Rand, decks int) []card.Card {
	cards := card.Decks(decks)
	random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	return cards
}

func shoeOf(cards []card.Card) (shoe Shoe) {
	for _, c := range cards {
		shoe.copies[c]++
	}
	return shoe
}

func TestTheFastCountAgreesWithThePlainOneOnPartlyDealtShoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for trial := range 300 {
		cards := shuffled(random, 1+trial%MaxDecks)
		size := longestCoup + random.IntN(len(cards)-longestCoup+1)
		if trial < 100 {
			size = longestCoup + trial/5
		}
		shoe := shoeOf(cards[:size])
		fast, err := Analyse(shoe)
		plain := analysePlainly(shoe)
		if trial < 103 {
			plain.addPairsPlainly(shoe)
		} else {
			clear(fast.counts[firstPairsCell:])
		}
		if err != nil || fast != plain {
			t.Fatalf("%v: the fast count gives %v, %v, and the plain one %v", cards[:size], fast, err, plain)
		}
	}
}

// shoeInPlay returns what is left of one shoe after each of its rounds, roughly.
func shoeInPlay() (shoes []Shoe) {
	cards := shuffled(rand.New(rand.NewPCG(1, 2)), MaxDecks)
	for dealt := 0; dealt < 400; dealt += 5 {
		shoes = append(shoes, shoeOf(cards[dealt:]))
	}
	return shoes
}

// BenchmarkAnalyse works out the returns of the first twenty bets, each time for a shoe that is one round further on.
func BenchmarkAnalyse(b *testing.B) { benchmarkReturns(b, nil) }

// BenchmarkAllBets does the same for all thirty bets.
func BenchmarkAllBets(b *testing.B) { benchmarkReturns(b, FurtherBets()) }

func benchmarkReturns(b *testing.B, further []NamedDefinition) {
	shoes, pays := shoeInPlay(), NewPayTable(Commission)
	var formulas []Formula
	for _, bet := range further {
		formula, _ := bet.Lines.Formula()
		formulas = append(formulas, formula)
	}
	returns := Analysis{}.AppendReturns(nil, pays)
	for i := 0; b.Loop(); i++ {
		analysis, _ := Analyse(shoes[i%len(shoes)])
		returns = analysis.AppendReturns(returns[:0], pays)
		for _, formula := range formulas {
			returns = append(returns, formula.FloatReturn(&analysis))
		}
	}
}

// BenchmarkPlainAnalysis only counts the totals, and works out no return.
func BenchmarkPlainAnalysis(b *testing.B) {
	shoes := shoeInPlay()
	for i := 0; b.Loop(); i++ {
		analysePlainly(shoes[i%len(shoes)])
	}
}
