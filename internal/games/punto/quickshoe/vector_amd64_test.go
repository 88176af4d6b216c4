//go:build !purego

package quickshoe

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestTheVectorCodeAgreesWithItsPortableTwin(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	for decks := 1; decks <= 8; decks++ {
		d := New(planOf(decks, 6, true), [32]byte{byte(decks)})
		for range 500 {
			twin, places := d.random, d.places
			drawPlacesPortably(&twin, &places, d.size)
			if d.shuffle(&d.shoes[0]); twin != d.random || places != d.places {
				t.Fatalf("the places are %v, and the twin's %v", d.places, places)
			}
			d.judge(0)
			for place := range d.lastStart + 1 {
				cards := (*[6]face)(d.shoes[0][place:])
				if got, want := d.outcomes[0][place], d.rules.judge(cards); got != want {
					t.Fatalf("%x gives %x, and the twin %x", cards, got, want)
				}
			}
		}
	}
}
