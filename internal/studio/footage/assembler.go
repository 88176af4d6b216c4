package footage

import (
	"slices"
	"strings"
	"time"

	"github.com/bluenviron/mediacommon/v2/pkg/codecs/h264"
	mp4codecs "github.com/bluenviron/mediacommon/v2/pkg/formats/mp4/codecs"
	"github.com/pion/rtp"
	"github.com/pion/rtp/codecs"
	"github.com/pion/webrtc/v4"
	"github.com/pion/webrtc/v4/pkg/media"
	"github.com/pion/webrtc/v4/pkg/media/samplebuilder"
)

const (
	// LongestPause is the longest time between two pictures that does not count as a gap.
	LongestPause = time.Second
	// A packet that is missing is waited for until either of these has passed. That gives the publisher time to send it again.
	latePackets = 2048
	lateTime    = 500 * time.Millisecond
)

// Assembler makes frames of one camera's RTP packets. After a loss or a pause it drops pictures until the next key frame, so
// every picture that it returns can be decoded.
type Assembler struct {
	isH264  bool
	builder *samplebuilder.SampleBuilder
	// arrivals has the time of the first packet of each picture that is not finished, by RTP timestamp.
	arrivals map[uint32]time.Time
	// nextPacket is the sequence number after the last picture's. padding has those of the empty packets since then.
	nextPacket uint16
	padding    map[uint16]bool

	pictureClock, soundClock clock
	sps, pps                 []byte
	isDecodable              bool
}

// NewAssembler returns nil for a codec other than VP8 and H.264.
func NewAssembler(mimeType string) *Assembler {
	a := &Assembler{
		isH264: strings.EqualFold(mimeType, webrtc.MimeTypeH264), arrivals: map[uint32]time.Time{}, padding: map[uint16]bool{},
		pictureClock: clock{rate: pictureRate}, soundClock: clock{rate: soundRate},
	}
	var depacketizer rtp.Depacketizer = &codecs.VP8Packet{}
	if a.isH264 {
		depacketizer = &codecs.H264Packet{IsAVC: true}
	} else if !strings.EqualFold(mimeType, webrtc.MimeTypeVP8) {
		return nil
	}
	a.builder = samplebuilder.New(latePackets, depacketizer, pictureRate,
		samplebuilder.WithMaxTimeDelay(lateTime), samplebuilder.WithRTPHeaders(true))
	return a
}

// Codec is known once a key frame has been returned.
func (a *Assembler) Codec() Codec {
	if a.isH264 {
		return Codec{inMP4: &mp4codecs.H264{SPS: a.sps, PPS: a.pps}}
	}
	return Codec{}
}

// WantsKeyFrame reports whether pictures are being dropped.
func (a *Assembler) WantsKeyFrame() bool { return !a.isDecodable }

// AddSound returns the packet as a frame, unless it is empty or has been overtaken.
func (a *Assembler) AddSound(packet *rtp.Packet, arrived time.Time) []Frame {
	if len(packet.Payload) == 0 || a.soundClock.isPast(packet.Timestamp, arrived) {
		return nil
	}
	return []Frame{{At: a.soundClock.timeOf(packet.Timestamp, arrived), IsSound: true, Data: packet.Payload}}
}

// AddPicture returns the frames that the packet completes.
func (a *Assembler) AddPicture(packet *rtp.Packet, arrived time.Time) (frames []Frame) {
	// Only packets that never become a picture make these grow.
	if len(a.arrivals)+len(a.padding) > latePackets {
		clear(a.arrivals)
		clear(a.padding)
	}
	if len(packet.Payload) == 0 {
		a.padding[packet.SequenceNumber] = true
	} else if a.arrivals[packet.Timestamp].IsZero() {
		a.arrivals[packet.Timestamp] = arrived
	}
	a.builder.Push(packet)
	for sample := a.builder.Pop(); sample != nil; sample = a.builder.Pop() {
		if frame, isUsable := a.frameOf(sample, arrived); isUsable {
			frames = append(frames, frame)
		}
	}
	return frames
}

func (a *Assembler) frameOf(sample *media.Sample, now time.Time) (frame Frame, isUsable bool) {
	if a.followsALoss(sample.RTPHeaders) {
		a.isDecodable = false
	}
	frame.Data, frame.IsKey = a.pictureIn(sample.Data)
	if len(frame.Data) == 0 {
		return frame, false
	}
	arrived, isKnown := a.arrivals[sample.PacketTimestamp]
	if !isKnown {
		arrived = now
	}
	delete(a.arrivals, sample.PacketTimestamp)
	before := a.pictureClock.last
	frame.At = a.pictureClock.timeOf(sample.PacketTimestamp, arrived)
	a.isDecodable = frame.IsKey || a.isDecodable && frame.At.Sub(before) <= LongestPause
	return frame, a.isDecodable
}

// followsALoss reports whether a packet other than padding is missing before a picture's packets.
func (a *Assembler) followsALoss(packets []*rtp.Header) bool {
	for a.padding[a.nextPacket] {
		delete(a.padding, a.nextPacket)
		a.nextPacket++
	}
	isLoss := packets[0].SequenceNumber != a.nextPacket
	a.nextPacket = packets[len(packets)-1].SequenceNumber + 1
	return isLoss
}

// pictureIn returns a picture as it is stored. An H.264 key frame gets the parameter sets in front, so that a clip can start there.
func (a *Assembler) pictureIn(data []byte) (picture []byte, isKey bool) {
	if !a.isH264 {
		return data, len(data) >= vp8KeyHeader && data[0]&1 == 0
	}
	var units h264.AVCC
	if units.Unmarshal(data) != nil {
		a.isDecodable = false
		return nil, false
	}
	units = slices.DeleteFunc(units, a.takeParameterSet)
	isKey = h264.IsRandomAccess(units) && a.sps != nil && a.pps != nil
	if isKey {
		units = append(h264.AVCC{a.sps, a.pps}, units...)
	}
	picture, _ = units.Marshal() // It has no reason to fail.
	return picture, isKey
}

// takeParameterSet keeps a NAL unit if it is a parameter set, and reports whether it has.
func (a *Assembler) takeParameterSet(unit []byte) bool {
	const typeBits = 0x1F
	switch {
	case len(unit) == 0:
	case h264.NALUType(unit[0]&typeBits) == h264.NALUTypeSPS:
		a.sps = slices.Clone(unit)
	case h264.NALUType(unit[0]&typeBits) == h264.NALUTypePPS:
		a.pps = slices.Clone(unit)
	default:
		return false
	}
	return true
}
