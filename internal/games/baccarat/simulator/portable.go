//go:build !amd64 || purego

package simulator

func drawPlaces(g *generator, places *[room]uint16, size uint) { drawPlacesPortably(g, places, size) }

func judgeShoe(r *rules, shoe *[room]face, outcomes *[room]Outcome, start, lastStart uint) {
	judgeShoePortably(r, shoe, outcomes, start, lastStart)
}
