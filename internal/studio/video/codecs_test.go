package video

import "testing"

func TestKeyFramesAreRecognisedInEveryCodec(t *testing.T) {
	for _, each := range []struct {
		codec, what, payload string
		want                 bool
	}{
		{"video/VP8", "a key frame", "\x90\x80\x81\x23\x10\x02\x00", true},
		{"video/VP8", "a delta frame", "\x90\x80\x81\x23\x11\x02\x00", false},
		{"video/VP8", "the rest of a frame", "\x80\x80\x81\x23\x10\x02\x00", false},
		{"video/VP9", "a key frame", "\x88\x81\x23\x82", true},
		{"video/VP9", "a delta frame", "\xC8\x81\x23\x86", false},
		{"video/VP9", "the rest of a frame", "\x80\x81\x23\x82", false},
		{"video/AV1", "a new sequence", "\x28\x0B\x08", true},
		{"video/AV1", "a delta frame", "\x10\x30\x01", false},
		{"video/h264", "a parameter set", "\x67\x42\xE0\x1F", true},
		{"video/H264", "a parameter set after a delimiter", "\x78\x00\x02\x09\x10\x00\x04\x67\x42\xE0\x1F", true},
		{"video/H264", "a slice after a delimiter", "\x78\x00\x02\x09\x10\x00\x02\x41\x9A", false},
		{"video/H264", "a fragment", "\x7C\x81\x9A", false},
		{"video/H265", "a parameter set", "\x40\x01\x0C", true},
		{"video/H265", "an aggregated parameter set", "\x60\x01\x00\x03\x40\x01\x0C", true},
		{"video/H265", "a slice", "\x02\x01\xD0", false},
	} {
		startsKeyFrame := keyFrameTestOf(each.codec)
		if got := startsKeyFrame([]byte(each.payload)); got != each.want {
			t.Errorf("%s, %s: got %t", each.codec, each.what, got)
		}
		// A payload that is cut short anywhere must not cause a panic.
		for length := range len(each.payload) {
			if startsKeyFrame([]byte(each.payload[:length])) && !each.want {
				t.Errorf("%s: %d bytes of %s pass for a key frame", each.codec, length, each.what)
			}
		}
	}
}
