//go:build !purego

package simulator

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func needAVX2(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
}

func TestTheVectorCodeAgreesWithItsPortableTwin(t *testing.T) {
	needAVX2(t)
	for decks := 1; decks <= 8; decks++ {
		vector, twin := New(planOf(decks, 5+decks, true), [32]byte{byte(decks)}), New(planOf(decks, 5+decks, true), [32]byte{byte(decks)})
		var counts, twinsCounts Counts
		vector.shuffleBatch()
		twin.shuffleBatchPortably()
		for range 500 {
			if vector.dealBatch(&counts) != twin.dealBatchPortably(&twinsCounts) || vector.shoes != twin.shoes || vector.random != twin.random {
				t.Fatalf("%d decks are shuffled or dealt differently", decks)
			}
		}
		if counts != twinsCounts {
			t.Errorf("the rounds of %d decks are counted differently", decks)
		}
	}
}

func TestTheVectorCodePlaysEverySixValuesAsItsTwin(t *testing.T) {
	needAVX2(t)
	const inBatch = 50 * abreast
	d := New(planOf(8, 6, true), [32]byte{})
	placeOf := func(n int) (shoe, place uint) { return uint(n % abreast), uint(n / abreast * 7) }
	for first := 0; first < 1_000_000; first += inBatch {
		for n := range inBatch {
			shoe, place := placeOf(n)
			for i, c := range sixCards(first + n) {
				d.shoes[place+uint(i)][shoe] = faceOf(c)
			}
		}
		shuffleAndJudgeAVX2(d)
		for n := range inBatch {
			if shoe, place := placeOf(n); d.vector.outcomes[place][shoe] != d.rules.judge(&d.shoes, shoe, place) {
				t.Fatalf("%v gives %x", sixCards(first+n), d.vector.outcomes[place][shoe])
			}
		}
	}
}

func TestAShoeOfNaturalsDoesNotRunOffTheEndBesideAShoeOfLongRounds(t *testing.T) {
	needAVX2(t)
	d := New(planOf(8, 6, false), [32]byte{})
	for place := range d.size {
		// Fours make naturals, and tens make both hands draw.
		d.shoes[place] = [abreast]face{4, 10, 4, 10, 4, 10, 4, 10}
	}
	if rounds := d.dealBatch(new(Counts)); rounds != 4*103+4*69 {
		t.Errorf("%d rounds were counted", rounds)
	}
}
