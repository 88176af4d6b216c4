//go:build !purego

package simulator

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
			for shoe := range places {
				drawPlacesPortably(&twin, &places[shoe], d.size)
			}
			d.shuffle()
			if twin != d.random || places != d.places {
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

func TestTheVectorCodePlaysEverySixValuesAsItsTwin(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	var shoe [room]face
	var outcomes [room]Outcome
	for n := range 1_000_000 {
		for i, digits := 0, n; i < 6; i, digits = i+1, digits/10 {
			shoe[i] = face(digits%10 + 1)
		}
		judgeShoeAVX2(theRules(), &shoe, &outcomes, 0)
		if outcomes[0] != theRules().judge((*[6]face)(shoe[:])) {
			t.Fatalf("%x gives %x", shoe[:6], outcomes[0])
		}
	}
}
