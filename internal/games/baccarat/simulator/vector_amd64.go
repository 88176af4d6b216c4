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

// drawPlacesAVX2 is [drawPlacesPortably].
//
//go:noescape
func drawPlacesAVX2(random *generator, places *[room]uint16, size uint, b *bounds)

// judgeShoeAVX2 is [rules.judge] for a round that starts at each place, 32 places at a time. Only a fifth of them are
// needed, but which ones is not known until they are.
//
//go:noescape
func judgeShoeAVX2(r *rules, shoe *[room]face, outcomes *[room]Outcome, lastStart uint)
