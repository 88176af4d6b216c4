package video

import (
	"time"

	"github.com/pion/rtp"
)

const (
	// reviewInterval is how often the layers' bit rates are compared.
	reviewInterval = time.Second
	// switchMargin is how many times the current layer's volume another needs to replace it. Layers usually differ by a
	// factor of three or more, and the margin keeps two similar ones from taking turns.
	switchMargin = 1.5
)

// layer is one encoding of a camera's picture.
type layer struct {
	// ssrc identifies the layer's RTP stream.
	ssrc uint32
	// recentBytes counts the payload since the last review.
	recentBytes int
	// volume is a moving sum of the payload, in which each older interval counts half. It is zero while the layer is paused.
	volume float64
}

// layerSelector makes one continuous RTP stream from a publisher's simulcast layers. It follows the layer with the highest
// bit rate. Neither the layers' names nor their order tell which that is, and a browser pauses its best layer while its
// upload is too slow for it.
type layerSelector struct {
	startsKeyFrame keyFrameTest
	layers         []*layer
	// current is the layer that viewers get, and best the one that they get from its next key frame on. Both are nil until
	// the first review.
	current, best *layer
	reviewedAt    time.Time

	// switchedAt and firstSequence are the time and the publisher's sequence number at which the current layer took over.
	switchedAt    time.Time
	firstSequence uint16
	// The offsets are added to the current layer's numbers, so that they continue those of the layer before.
	sequenceOffset  uint16
	timestampOffset uint32
	// newest is the header of the furthest packet that was passed on, and newestAt its time.
	newest   rtp.Header
	newestAt time.Time
}

func (s *layerSelector) addLayer(ssrc uint32, now time.Time) *layer {
	if len(s.layers) == 0 {
		s.reviewedAt = now
	}
	added := &layer{ssrc: ssrc}
	s.layers = append(s.layers, added)
	return added
}

// isSwitching reports whether the selector waits for a key frame of the best layer.
func (s *layerSelector) isSwitching() bool { return s.best != s.current }

// pass reports whether a packet is forwarded to the viewers. If it is, pass rewrites its sequence number and timestamp.
func (s *layerSelector) pass(from *layer, packet *rtp.Packet, now time.Time) bool {
	from.recentBytes += len(packet.Payload)
	if now.Sub(s.reviewedAt) >= reviewInterval {
		s.review(now)
	}
	// The first layer needs no key frame, because nobody can watch before it.
	if from == s.best && s.isSwitching() && (s.current == nil || s.startsKeyFrame(packet.Payload)) {
		s.switchAt(packet.Header, now)
	}
	if from != s.current || s.precedesSwitch(packet.SequenceNumber, now) {
		return false
	}
	packet.SequenceNumber += s.sequenceOffset
	packet.Timestamp += s.timestampOffset
	if int16(packet.SequenceNumber-s.newest.SequenceNumber) > 0 {
		s.newest = packet.Header
		s.newestAt = now
	}
	return true
}

// review compares the layers' recent bit rates, and chooses the best layer.
func (s *layerSelector) review(now time.Time) {
	s.reviewedAt = now
	busiest := s.layers[0]
	for _, each := range s.layers {
		each.volume = each.volume/2 + float64(each.recentBytes)
		if each.recentBytes == 0 {
			each.volume = 0
		}
		each.recentBytes = 0
		if each.volume > busiest.volume {
			busiest = each
		}
	}
	s.best = s.current
	if s.current == nil || busiest.volume > switchMargin*s.current.volume {
		s.best = busiest
	}
}

// switchAt makes the best layer the current one, starting with the packet that has the given header.
func (s *layerSelector) switchAt(first rtp.Header, now time.Time) {
	var elapsed uint32
	if s.current != nil {
		elapsed = max(1, uint32(now.Sub(s.newestAt).Milliseconds()*videoClockRate/1000))
	}
	s.sequenceOffset = s.newest.SequenceNumber + 1 - first.SequenceNumber
	s.timestampOffset = s.newest.Timestamp + elapsed - first.Timestamp
	s.current = s.best
	s.switchedAt = now
	s.firstSequence = first.SequenceNumber
}

// precedesSwitch reports whether a packet of the current layer is a late one from before the switch, whose new number
// has already been used. Sequence numbers wrap, so they are compared only shortly after a switch.
func (s *layerSelector) precedesSwitch(sequence uint16, now time.Time) bool {
	return now.Sub(s.switchedAt) < reviewInterval && int16(sequence-s.firstSequence) < 0
}
