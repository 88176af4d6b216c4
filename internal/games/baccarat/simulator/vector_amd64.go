//go:build !purego

package simulator

import "golang.org/x/sys/cpu"

func drawPlaces(g *generator, places *[room]uint16, size uint) {
	if cpu.X86.HasAVX2 {
		drawPlacesAVX2(g, places, size, &placeBounds)
	} else {
		drawPlacesPortably(g, places, size)
	}
}

func judgeShoe(r *rules, shoe *[room]face, outcomes *[room]Outcome, start, lastStart uint) {
	if cpu.X86.HasAVX2 {
		judgeShoeAVX2(r, shoe, outcomes, lastStart)
	} else {
		judgeShoePortably(r, shoe, outcomes, start, lastStart)
	}
}

// drawPlacesAVX2 gives the same results as [drawPlacesPortably], 16 positions at a time.
//
//go:noescape
func drawPlacesAVX2(random *generator, places *[room]uint16, size uint, b *bounds)

// judgeShoeAVX2 does what [rules.judge] does for every position up to lastStart, 32 positions at a time. Rounds really
// start at only about a fifth of them, but which ones is not known until the earlier rounds have been judged.
//
//go:noescape
func judgeShoeAVX2(r *rules, shoe *[room]face, outcomes *[room]Outcome, lastStart uint)
