// Package simulator shuffles and deals baccarat shoes as fast as possible, and counts the rounds by their [Outcome].
// Its random number generator is predictable, so it must never deal at a real table.
//
// Shoes are made in batches of eight, in three steps:
//
//  1. drawPlaces draws the random positions for each shoe's shuffle (random.go).
//  2. shuffleBatch applies them to all eight shoes side by side.
//  3. dealBatch plays the shoes to their cut cards, and counts the outcomes (rules.go).
//
// Each step has an AVX2 version and a portable one, which give the same results. The build tag purego selects the portable
// ones. The code is shaped for speed, so run `make bench` before and after a change.
package simulator

import (
	"github.com/sabot-games/sabot/card"
)

const (
	// room is the length of the arrays that are indexed by a position in the shoe. It is a power of two, so that
	// index%room is cheap and needs no bounds check. It also leaves space for vector code to run past the last card.
	room = 512
	// abreast is the number of shoes in a batch. Within one shoe, each step must wait for the one before it. Working on
	// several shoes at once gives the processor other work during that wait.
	abreast = 8
)

// Plan is how a shoe is made up and dealt.
type Plan struct {
	Decks int
	// Cut is the number of cards behind the cut card, at least six.
	Cut int
	// Burnt returns how many cards are discarded at the start of a shoe that begins with first, counting first itself.
	Burnt func(first card.Card) int
}

// Dealer deals a sequence of shoes. It is not safe for concurrent use.
type Dealer struct {
	// shoes holds the batch position by position: shoes[n][i] is card n of shoe i.
	shoes [room][abreast]face
	// places has, for each shoe, the random position that each card is inserted at.
	places [abreast][room]uint16
	// vector is the working memory of the vector code.
	vector vectorState
	// decks is the cards before shuffling.
	decks  [room]face
	random generator

	// size is the number of cards in a shoe, and lastStart is the last position at which a round can start.
	size, lastStart uint
	// firstStart is the position of a shoe's first round, after the burn. It is indexed by the shoe's first card.
	firstStart [256]uint8
	rules      *rules

	// unused is the number of shoes that have been shuffled but not taken.
	unused int
	// shoe and place say where [Dealer.Round] goes on.
	shoe, place uint
}

// Outcomes is the number of values that an [Outcome] can hold. Only 1,841 of them occur.
const Outcomes = 1 << 16

// Counts holds the number of rounds for each [Outcome].
type Counts [Outcomes]uint32

// New returns a dealer. The same plan and seed give the same shoes on every processor.
func New(plan Plan, seed [32]byte) *Dealer {
	cards := card.Decks(plan.Decks)
	d := &Dealer{random: newGenerator(seed), size: uint(len(cards)), lastStart: uint(len(cards) - plan.Cut), rules: theRules(), place: room}
	for i, c := range cards {
		d.decks[i] = faceOf(c)
		d.firstStart[faceOf(c)] = uint8(plan.Burnt(c))
	}
	d.vector.prepare(d.lastStart)
	return d
}

// Deal deals exactly that many rounds, starting with a new shoe, and adds their outcomes to counts.
func (d *Dealer) Deal(rounds int, counts *Counts) {
	d.place = room
	// A round takes at least four cards, so a batch cannot have more rounds than this.
	mostInBatch := abreast * int(d.size) / 4
	d.refill()
	for rounds >= mostInBatch && d.unused == abreast {
		rounds -= d.dealBatch(counts)
	}
	for range rounds {
		counts[d.Round()]++
	}
}

// Round deals one round, from a new shoe if the last one has reached its cut card.
func (d *Dealer) Round() Outcome {
	for d.place > d.lastStart {
		d.shoe = d.takeShoe()
		d.place = d.start(d.shoe)
	}
	outcome := d.rules.judge(&d.shoes, d.shoe, d.place)
	d.place += outcome.cards()
	return outcome
}

// Next takes the next shuffled shoe, which would otherwise have been dealt, and returns its cards.
func (d *Dealer) Next() []card.Card {
	d.place = room
	shoe, cards := d.takeShoe(), make([]card.Card, d.size)
	for i := range cards {
		cards[i] = d.shoes[i][shoe].card()
	}
	return cards
}

// takeShoe returns the index of the next shoe that has not been dealt.
func (d *Dealer) takeShoe() uint {
	d.refill()
	d.unused--
	return uint(abreast - 1 - d.unused)
}

// refill shuffles a new batch if all shoes have been taken.
func (d *Dealer) refill() {
	if d.unused == 0 {
		d.shuffleBatch()
		d.unused = abreast
	}
}

// start returns the position of a shoe's first round.
func (d *Dealer) start(shoe uint) uint { return uint(d.firstStart[d.shoes[0][shoe]]) }

// shuffleBatchPortably uses the "inside-out" Fisher–Yates algorithm: each card in turn is put at a random position, and the
// card that was there moves to the end.
func (d *Dealer) shuffleBatchPortably() {
	for shoe := range d.places {
		drawPlaces(&d.random, &d.places[shoe], d.size)
	}
	for end := range min(d.size, room) {
		next := d.decks[end]
		for shoe := range abreast {
			place := &d.shoes[d.places[shoe][end]%room][shoe]
			d.shoes[end][shoe] = *place
			*place = next
		}
	}
}

// dealBatchPortably plays every shoe of the batch to its cut card, shuffles the next batch, and returns the number of rounds.
func (d *Dealer) dealBatchPortably(counts *Counts) (rounds int) {
	for shoe := range uint(abreast) {
		for place := d.start(shoe); place <= d.lastStart; rounds++ {
			outcome := d.rules.judge(&d.shoes, shoe, place)
			counts[outcome]++
			place += outcome.cards()
		}
	}
	d.shuffleBatchPortably()
	return rounds
}
