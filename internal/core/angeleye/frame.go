// Package angeleye decodes and encodes what an Angel Eye card-reading shoe sends.
// docs/reference/angel-eye.md describes the protocol.
package angeleye

import (
	"bytes"
	"fmt"
)

// A frame on the line is: start, seq, type, payload, end, and two characters of checksum.
const (
	start = 0x05
	end   = 0x03

	longestPayload = 6
	longestFrame   = 6 + longestPayload
	// payloadBit is set in every byte of a payload.
	payloadBit = 0x80
	// copies is how often the shoe sends each frame.
	copies = 3
)

// The types of frame.
const (
	powerOn      = 'S'
	standBy      = 'P'
	drawn        = 'D'
	face         = 'I'
	result       = 'G'
	reused       = 'R'
	overdrawn    = 'd'
	thrownAway   = 'i'
	errorRaised  = 'E'
	errorCleared = 'e'
	cutCard      = 'C'
)

type frame struct {
	// seq is the digit 0 at power-on. After that it runs from 1 to 9, and round to 1.
	seq     byte
	kind    byte
	payload string
}

func seqAfter(seq byte) byte {
	if seq == '9' {
		return '1'
	}
	return seq + 1
}

func (f frame) encode() []byte {
	line := append([]byte{start, f.seq, f.kind}, f.payload...)
	line = append(line, end)
	var checksum byte
	for _, b := range line[1:] {
		checksum ^= b
	}
	return fmt.Appendf(line, "%02X", checksum)
}

// parseFrame reports whether line is exactly one well-formed frame.
func parseFrame(line []byte) (frame, bool) {
	if len(line) < longestFrame-longestPayload {
		return frame{}, false
	}
	f := frame{seq: line[1], kind: line[2], payload: string(line[3 : len(line)-3])}
	for _, b := range []byte(f.payload) {
		if b&payloadBit == 0 {
			return frame{}, false
		}
	}
	return f, f.seq >= '0' && f.seq <= '9' && bytes.Equal(f.encode(), line)
}

// framer finds the frames among the bytes on the line. Its memory is bounded, whatever noise there is.
type framer struct{ line []byte }

// add takes the next byte, and reports whether that completes a frame.
func (f *framer) add(b byte) (frame, bool) {
	switch {
	case b == start:
		f.line = append(f.line[:0], b)
	case len(f.line) > 0 && len(f.line) < longestFrame:
		f.line = append(f.line, b)
		return parseFrame(f.line)
	}
	return frame{}, false
}
