package baccarat

import (
	"math/rand/v2"
	"testing"

	"github.com/sabot-games/sabot/card"
)

// analysePlainly counts by walking through every coup. [Analyse] must agree with it, and is benchmarked against it.
// It leaves out the pair bets.
func analysePlainly(shoe Shoe) (a Analysis) {
	var ways [10][10][2]int64
	counter := totalsCounter{cards: int64(shoe.Len()), ways: &ways}
	for c := card.Card(1); c.Valid(); c++ {
		counter.left[Value(c)] += int64(shoe.copies[c])
	}
	counter.deal(0, 0, 0, 1)
	for i := range 200 {
		player, banker, drew := i/20, i/2%10, i%2
		f := facts{player: player, banker: banker, thirdCard: drew == 1}
		sequences := ways[player][banker][drew]
		a.sequences += sequences
		for _, bet := range Bets() {
			if bet.wins(f) {
				a.wins[bet] += sequences
			}
		}
	}
	return a
}

// addPairsPlainly counts the pair bets by trying every first two cards of each hand. It is too slow to be part of the benchmark.
func (a *Analysis) addPairsPlainly(shoe Shoe) {
	var deal func(cards []card.Card, ways int64)
	deal = func(cards []card.Card, ways int64) {
		if len(cards) == 4 {
			player, banker := Hand(cards[:2]), Hand(cards[2:])
			f := facts{playerPair: player.Pair(), bankerPair: banker.Pair(), perfectPair: player.PerfectPair() || banker.PerfectPair()}
			for bet := BetPlayerPair; bet <= BetPerfectPair && (f.playerPair || f.bankerPair); bet++ {
				if bet.wins(f) {
					a.wins[bet] += ways
				}
			}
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

// totalsCounter walks through every coup by card value.
type totalsCounter struct {
	left  [10]int64
	cards int64
	ways  *[10][10][2]int64
}

// deal gives out the first four cards.
func (c *totalsCounter) deal(dealt, player, banker int, ways int64) {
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
func (c *totalsCounter) draw(player, banker int, ways int64) {
	anyFifth, anySixth := c.cards-4, c.cards-5
	if isNatural(player) || isNatural(banker) || !drawsAlone(player) && !drawsAlone(banker) {
		c.ways[player][banker][0] += ways * anyFifth * anySixth
		return
	}
	for fifth, copies := range c.left {
		switch {
		case !drawsAlone(player):
			c.ways[player][(banker+fifth)%10][1] += ways * copies * anySixth
		case !bankerDraws(banker, fifth):
			c.ways[(player+fifth)%10][banker][1] += ways * copies * anySixth
		default:
			c.left[fifth]--
			for sixth, sixths := range c.left {
				c.ways[(player+fifth)%10][(banker+sixth)%10][1] += ways * copies * sixths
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
			clear(fast.wins[BetPlayerPair : BetPerfectPair+1])
		}
		if err != nil || fast != plain {
			t.Fatalf("%v: the fast count gives %v, %v, and the plain one %v", cards[:size], fast, err, plain)
		}
	}
}

func benchmarkAnalysis(b *testing.B, analyse func(Shoe) Analysis) {
	cards := shuffled(rand.New(rand.NewPCG(1, 2)), MaxDecks)
	pays := NewPayTable(Commission)
	var shoes []Shoe
	for dealt := 0; dealt < 400; dealt += 5 {
		shoes = append(shoes, shoeOf(cards[dealt:]))
	}
	returns := analyse(shoes[0]).AppendReturns(nil, pays)
	for i := 0; b.Loop(); i++ {
		returns = analyse(shoes[i%len(shoes)]).AppendReturns(returns[:0], pays)
	}
}

// BenchmarkAnalyse works out all twenty returns, each time for a shoe that is one round further on.
func BenchmarkAnalyse(b *testing.B) {
	benchmarkAnalysis(b, func(shoe Shoe) Analysis {
		a, _ := Analyse(shoe)
		return a
	})
}

func BenchmarkPlainAnalysis(b *testing.B) { benchmarkAnalysis(b, analysePlainly) }
