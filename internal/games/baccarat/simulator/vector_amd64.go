//go:build !purego

package simulator

import "golang.org/x/sys/cpu"

const (
	// pastTheCut stands at every position after the last at which a round can start. No round has it, since no total is 15.
	pastTheCut Outcome = 0xff
	// walkingRoom allows for a shoe of six-card rounds, which goes on past its cut card until one of four-card rounds has ended.
	walkingRoom = room * 3 / 2
)

type vectorState struct {
	// wide is the batch while it is being shuffled. It has four bytes for a card, because some processors need twice as long to
	// store a single byte.
	wide [room][abreast]uint32
	// outcomes[n][i] is the outcome of a round that would start at card n of shoe i.
	outcomes [walkingRoom][abreast]Outcome
}

func (v *vectorState) prepare(lastStart uint) { markPastTheCut(v.outcomes[lastStart+1:]) }

func markPastTheCut(positions [][abreast]Outcome) {
	for i := range positions {
		positions[i] = [abreast]Outcome{pastTheCut, pastTheCut, pastTheCut, pastTheCut, pastTheCut, pastTheCut, pastTheCut, pastTheCut}
	}
}

func (d *Dealer) shuffleBatch() {
	if !cpu.X86.HasAVX2 {
		d.shuffleBatchPortably()
		return
	}
	drawPlacesAVX2(&d.random, &d.places, d.size, &placeBounds)
	shuffleAndJudgeAVX2(d)
	narrowAVX2(&d.shoes, &d.vector.wide, d.size)
}

func (d *Dealer) dealBatch(counts *Counts) (rounds int) {
	if !cpu.X86.HasAVX2 {
		return d.dealBatchPortably(counts)
	}
	var starts [abreast]uint
	for shoe := range uint(abreast) {
		starts[shoe] = d.start(shoe)
	}
	d.shuffleBatch() // This also judges the batch that it replaces.
	markPastTheCut(d.vector.outcomes[d.lastStart+1 : d.size])
	rounds = abreast*walk(&d.vector.outcomes, &starts, d.lastStart, counts) - int(counts[pastTheCut])
	counts[pastTheCut] = 0
	return rounds
}

// drawPlacesAVX2 draws the same positions as [drawPlaces] for each shoe in turn, 16 at a time. It stores them multiplied by
// four, which saves the shuffle a step when it works out a card's address.
//
//go:noescape
func drawPlacesAVX2(random *generator, places *[abreast][room]uint16, size uint, b *bounds)

// shuffleAndJudgeAVX2 does two jobs in one loop, because one is limited by memory and the other by arithmetic.
//
// It shuffles the next batch into wide, as [Dealer.shuffleBatchPortably] would. It also fills in the outcomes of the batch that
// is still in d.shoes, as [rules.judge] would for every position. Rounds really start at only about a fifth of the positions,
// but which ones is not known until the earlier rounds have been judged.
//
//go:noescape
func shuffleAndJudgeAVX2(d *Dealer)

// narrowAVX2 copies the shuffled cards into one byte each.
//
//go:noescape
func narrowAVX2(shoes *[room][abreast]face, wide *[room][abreast]uint32, size uint)

// walk steps from round to round in all shoes at once, and counts the outcomes, until every shoe is past its cut card.
// It returns the number of steps. A shoe that ends early adds to the count of pastTheCut.
//
//go:noescape
func walk(outcomes *[walkingRoom][abreast]Outcome, starts *[abreast]uint, lastStart uint, counts *Counts) (steps int)
