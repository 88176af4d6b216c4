package simulator

import (
	"math/bits"
	"math/rand/v2"
)

// Shuffle positions are drawn in groups of 16. One step of the four generators gives 256 bits, and a position uses 16 of them.
const (
	lanes     = 4
	groupSize = 16
)

// generator is four independent xoshiro256++ generators (Blackman and Vigna), called lanes. It is indexed by the word of
// the state and then by the lane, so that one AVX2 register holds the same word of all four.
type generator [4][lanes]uint64

func newGenerator(seed [32]byte) (g generator) {
	source := rand.NewChaCha8(seed)
	for i := range 4 * lanes {
		g[i/lanes][i%lanes] = source.Uint64()
	}
	return g
}

// next advances one lane, and returns its 64 random bits.
func (g *generator) next(lane int) uint64 {
	s0, s1, s2, s3 := g[0][lane], g[1][lane], g[2][lane], g[3][lane]
	g[0][lane], g[1][lane] = s0^s1^s3, s0^s1^s2
	g[2][lane], g[3][lane] = s0^s2^s1<<17, bits.RotateLeft64(s1^s3, 45)
	return bits.RotateLeft64(s0+s3, 23) + s0
}

// bounds holds the constants of Lemire's method, which turns 16 random bits into a position from 0 to i without bias.
// Multiply the bits by choices[i], which is i+1. The high 16 bits of the product are the position. If the low 16 bits are
// below floor[i], the draw must be rejected.
type bounds struct{ choices, floor [room]uint16 }

var placeBounds = func() (b bounds) {
	for i := range room {
		b.choices[i] = uint16(i + 1)
		b.floor[i] = uint16(1 << 16 % (i + 1))
	}
	return b
}()

// drawPlaces sets places[i] to a random position from 0 to i, for every i below size. If any draw in a group is
// rejected, the whole group is drawn again, exactly as in the vector code.
func drawPlaces(g *generator, places *[room]uint16, size uint) {
	for group := uint(0); group < size; {
		var margins int32 // becomes negative if any draw in the group is below its floor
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
