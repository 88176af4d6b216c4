package angeleye

import (
	"cmp"

	"github.com/sabot-games/sabot/internal/core/shoereader"
)

// Decoder turns the bytes from a shoe into signals. The zero value is ready for use.
//
// The faces of burnt cards end here. So does that of an overdrawn card, unless the card is thrown away.
type Decoder struct {
	framer framer
	// last is the latest frame, and heard is the number of its copies so far. That is 0 before the first frame.
	last  frame
	heard int
}

// Decode takes the next bytes, which may begin and end anywhere in a frame. The signals that it returns have no time yet.
func (d *Decoder) Decode(bytes []byte) (signals []shoereader.Signal) {
	for _, b := range bytes {
		f, isComplete := d.framer.add(b)
		if !isComplete || d.isCopy(f) {
			continue
		}
		if d.heard > 0 && f.seq != seqAfter(d.last.seq) && f.kind != powerOn {
			signals = append(signals, shoereader.Signal{Kind: shoereader.FramesLost})
		}
		d.last = f
		d.heard = 1
		if signal := signalOf(f); signal.Kind != "" {
			signals = append(signals, signal)
		}
	}
	return signals
}

// isCopy counts a repetition of the last frame. A shoe that is switched on twice in a row sends the same frame six times.
func (d *Decoder) isCopy(f frame) bool {
	if f != d.last || f.kind == powerOn && d.heard == copies {
		return false
	}
	d.heard++
	return true
}

// payloadSizes has the size of the payload in each type of frame that has one.
var payloadSizes = map[byte]int{drawn: 2, face: 2, reused: 2, overdrawn: 2, thrownAway: 2, result: 1, errorRaised: 1}

// signalOf returns the zero signal for a frame that tells the table nothing.
func signalOf(f frame) shoereader.Signal {
	if len(f.payload) < payloadSizes[f.kind] {
		return shoereader.Signal{Kind: shoereader.FramesLost}
	}
	switch f.kind {
	case powerOn:
		return shoereader.Signal{Kind: shoereader.PowerOn}
	case drawn, reused:
		return cardSignal(shoereader.Drawn, f.payload[0], f.payload[1])
	case face:
		return cardSignal(shoereader.Face, f.payload[0], f.payload[1])
	case overdrawn:
		return shoereader.Signal{Kind: shoereader.Overdrawn}
	case thrownAway:
		return shoereader.Signal{Kind: shoereader.ThrownAway, Card: cardOf(f.payload[1])}
	case result:
		return shoereader.Signal{Kind: shoereader.Result, Verdict: verdictOf(f.payload[0])}
	case errorRaised:
		return shoereader.Signal{Kind: shoereader.Error, Error: cmp.Or(errorNames[f.payload[0]&0x3F], "other")}
	case errorCleared:
		return shoereader.Signal{Kind: shoereader.Error}
	case cutCard:
		return shoereader.Signal{Kind: shoereader.CutCard}
	}
	return shoereader.Signal{}
}

func cardSignal(kind shoereader.Kind, place, card byte) shoereader.Signal {
	switch {
	case place == shownCard:
		return shoereader.Signal{Kind: shoereader.NewShoe, Card: cardOf(card)}
	case placeOf(place) == 0:
		return shoereader.Signal{}
	}
	return shoereader.Signal{Kind: kind, Place: placeOf(place), Card: cardOf(card)}
}
