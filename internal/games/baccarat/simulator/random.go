package simulator

import (
	"math/bits"
	"math/rand/v2"
)

// A group of places comes from one step of four generators, at 16 bits a place.
const (
	lanes     = 4
	groupSize = 16
)

// generator is four xoshiro256++ (Blackman and Vigna), with each word of their states side by side as in a vector.
type generator [4][lanes]uint64

func newGenerator(seed [32]byte) (g generator) {
	source := rand.NewChaCha8(seed)
	for i := range 4 * lanes {
		g[i/lanes][i%lanes] = source.Uint64()
	}
	return g
}

func (g *generator) next(lane int) uint64 {
	s0, s1, s2, s3 := g[0][lane], g[1][lane], g[2][lane], g[3][lane]
	g[0][lane], g[1][lane] = s0^s1^s3, s0^s1^s2
	g[2][lane], g[3][lane] = s0^s2^s1<<17, bits.RotateLeft64(s1^s3, 45)
	return bits.RotateLeft64(s0+s3, 23) + s0
}

// bounds turns 16 random bits into a place without bias (Lemire): the place is the high half of bits times choices, and a
// draw whose low half is under the floor must be thrown away.
type bounds struct{ choices, floor [room]uint16 }

var placeBounds = func() (b bounds) {
	for i := range room {
		b.choices[i], b.floor[i] = uint16(i+1), uint16(1<<16%(i+1))
	}
	return b
}()

// drawPlacesPortably gives each i below size a place from 0 to i. A group with a draw to throw away is drawn again whole.
func drawPlacesPortably(g *generator, places *[room]uint16, size uint) {
	for group := uint(0); group < size; {
		var margins int32
		for lane := range uint(lanes) {
			word := g.next(int(lane))
			draw := func(i uint) {
				product := uint32(uint16(word)) * uint32(i+1)
				places[i%room], word = uint16(product>>16), word>>16
				margins |= int32(uint16(product)) - int32(placeBounds.floor[i%room])
			}
			first := group + 4*lane
			draw(first)
			draw(first + 1)
			draw(first + 2)
			draw(first + 3)
		}
		if margins >= 0 {
			group += groupSize
		}
	}
}
