package video

import (
	"strings"

	"github.com/pion/rtp/codecs"
	"github.com/pion/webrtc/v4"
)

// opus is the only codec in which sound is relayed.
var opus = webrtc.RTPCodecCapability{MimeType: webrtc.MimeTypeOpus, ClockRate: 48_000, Channels: 2}

// videoClockRate is the number of RTP timestamp units in a second, in every video codec.
const videoClockRate = 90_000

// keyFrameTest reports whether an RTP payload is the first of a key frame, at which a decoder can start.
type keyFrameTest func(payload []byte) bool

// videoCodecs has the codecs in which video is relayed, by MIME type.
var videoCodecs = map[string]keyFrameTest{
	webrtc.MimeTypeAV1:  startsAV1KeyFrame,
	webrtc.MimeTypeH264: startsH264KeyFrame,
	webrtc.MimeTypeH265: startsH265KeyFrame,
	webrtc.MimeTypeVP8:  startsVP8KeyFrame,
	webrtc.MimeTypeVP9:  startsVP9KeyFrame,
}

// keyFrameTestOf returns the key frame test for a MIME type, or nil if that codec is not relayed. It ignores case, which
// differs between publishers.
func keyFrameTestOf(mimeType string) keyFrameTest {
	for known, test := range videoCodecs {
		if strings.EqualFold(known, mimeType) {
			return test
		}
	}
	return nil
}

// startsAV1KeyFrame reads the N bit of the aggregation header, which marks the start of a coded video sequence.
func startsAV1KeyFrame(payload []byte) bool {
	const newSequence = 0x08
	return len(payload) > 0 && payload[0]&newSequence != 0
}

// startsH264KeyFrame looks for the sequence parameter set, which precedes a key frame alone or in an aggregation
// packet (RFC 6184).
func startsH264KeyFrame(payload []byte) bool {
	const typeBits, parameterSet, aggregation = 0x1F, 7, 24
	return startsWithNALUnit(payload, 1, aggregation, parameterSet, func(header byte) byte { return header & typeBits })
}

// startsH265KeyFrame does the same with the video parameter set (RFC 7798).
func startsH265KeyFrame(payload []byte) bool {
	const typeBits, parameterSet, aggregation = 0x3F, 32, 48
	return startsWithNALUnit(payload, 2, aggregation, parameterSet, func(header byte) byte { return header >> 1 & typeBits })
}

// startsWithNALUnit reports whether a payload is a NAL unit of the wanted type, or an aggregation packet that has one.
func startsWithNALUnit(payload []byte, headerSize int, aggregation, wanted byte, typeOf func(header byte) byte) bool {
	if len(payload) < headerSize {
		return false
	}
	if typeOf(payload[0]) != aggregation {
		return typeOf(payload[0]) == wanted
	}
	// Each aggregated unit follows its size, which takes two bytes.
	for units := payload[headerSize:]; len(units) > 2; {
		if typeOf(units[2]) == wanted {
			return true
		}
		size := int(units[0])<<8 | int(units[1])
		units = units[min(2+size, len(units)):]
	}
	return false
}

func startsVP8KeyFrame(payload []byte) bool {
	const interFrame = 0x01
	var packet codecs.VP8Packet
	frame, err := packet.Unmarshal(payload)
	return err == nil && packet.S == 1 && packet.PID == 0 && len(frame) > 0 && frame[0]&interFrame == 0
}

func startsVP9KeyFrame(payload []byte) bool {
	var packet codecs.VP9Packet
	_, err := packet.Unmarshal(payload)
	return err == nil && packet.B && !packet.P && packet.SID == 0
}
