package video

import (
	"bytes"
	"testing"
	"time"

	"github.com/pion/rtp"
)

const (
	keyFrame   = 'K'
	deltaFrame = 'd'
)

// simulcast drives a selector with layers that send one packet for each frame, and checks what it passes on.
type simulcast struct {
	t        *testing.T
	selector layerSelector
	now      time.Time
	// next has the header of each layer's next packet. The layers' numbers are unrelated, and some wrap.
	next   map[*layer]*rtp.Header
	passed []rtp.Packet
}

func newSimulcast(t *testing.T) (s *simulcast, low, high *layer) {
	s = &simulcast{t: t, selector: layerSelector{startsKeyFrame: func(payload []byte) bool { return payload[0] == keyFrame }}}
	low, high = s.selector.addLayer(1, s.now), s.selector.addLayer(2, s.now)
	s.next = map[*layer]*rtp.Header{
		low:  {SSRC: 1, SequenceNumber: 65_500, Timestamp: 1<<32 - 200_000},
		high: {SSRC: 2, SequenceNumber: 30_000, Timestamp: 7},
	}
	return s, low, high
}

// send sends frames of one kind for a while, on each of the given layers with the given size.
func (s *simulcast) send(duration time.Duration, kind byte, sizes map[*layer]int) {
	for end := s.now.Add(duration); s.now.Before(end); s.now = s.now.Add(frameInterval) {
		for _, each := range s.selector.layers {
			header := s.next[each]
			header.Timestamp += videoClockRate / 10
			if sizes[each] == 0 {
				continue
			}
			header.SequenceNumber++
			packet := rtp.Packet{Header: *header, Payload: bytes.Repeat([]byte{kind}, sizes[each])}
			if s.selector.pass(each, &packet, s.now) {
				s.record(packet)
			}
		}
	}
}

func (s *simulcast) record(packet rtp.Packet) {
	if len(s.passed) > 0 {
		last := s.passed[len(s.passed)-1]
		step := int32(packet.Timestamp - last.Timestamp)
		if packet.SequenceNumber != last.SequenceNumber+1 || step <= 0 || step > 5*videoClockRate {
			s.t.Errorf("packet %d at %d follows packet %d at %d", packet.SequenceNumber, packet.Timestamp, last.SequenceNumber, last.Timestamp)
		}
		if packet.SSRC != last.SSRC && packet.Payload[0] != keyFrame {
			s.t.Errorf("layer %d took over without a key frame", packet.SSRC)
		}
	}
	s.passed = append(s.passed, packet)
}

func (s *simulcast) wantLayer(when string, want *layer) {
	s.t.Helper()
	if got := s.passed[len(s.passed)-1].SSRC; got != want.ssrc {
		s.t.Errorf("%s, viewers get layer %d, want %d", when, got, want.ssrc)
	}
}

func TestTheSelectorFollowsTheBestLayerInOneContinuousStream(t *testing.T) {
	s, low, high := newSimulcast(t)
	onlyLow, both := map[*layer]int{low: 100}, map[*layer]int{low: 100, high: 1000}
	s.send(3*time.Second, deltaFrame, onlyLow)
	s.send(3*time.Second, deltaFrame, both)
	s.wantLayer("before the high layer's key frame", low)
	s.send(frameInterval, keyFrame, both)
	s.wantLayer("after its key frame", high)

	late := rtp.Packet{Header: *s.next[high], Payload: []byte{deltaFrame}}
	late.SequenceNumber--
	if s.selector.pass(high, &late, s.now) {
		t.Error("a packet from before the switch was passed on")
	}

	s.send(3*time.Second, deltaFrame, onlyLow)
	s.send(frameInterval, keyFrame, onlyLow)
	s.wantLayer("while the high layer is paused", low)
	s.send(3*time.Second, keyFrame, both)
	s.wantLayer("when it is back", high)
}

func TestTwoSimilarLayersDoNotTakeTurns(t *testing.T) {
	s, first, second := newSimulcast(t)
	s.send(3*time.Second, keyFrame, map[*layer]int{first: 1000, second: 900})
	s.send(9*time.Second, keyFrame, map[*layer]int{first: 900, second: 1000})
	s.wantLayer("after the other grew a little", first)
}
