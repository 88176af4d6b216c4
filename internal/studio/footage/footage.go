// Package footage reads and writes video files without decoding or encoding a frame.
//
// VP8 goes into WebM, and every other codec into MP4, because those are the pairs that all browsers play. Each has two forms. A
// recording is a header and then fragments, so a file that ends at any byte can still be read up to its last whole fragment. A clip is
// complete, and has an index with which a player can seek.
package footage

import (
	"reflect"
	"slices"
	"time"

	"github.com/bluenviron/mediacommon/v2/pkg/formats/mp4/codecs"
)

// Every recording has these two tracks, even if no sound ever comes. Sound is always Opus.
const (
	pictureTrack = 1
	soundTrack   = 2

	pictureRate   = 90_000
	soundRate     = 48_000
	soundChannels = 2
)

// Frame is one encoded picture, or one packet of sound.
type Frame struct {
	// At is when it reached the server, in whole milliseconds. It rises from each frame of a track to the next.
	At      time.Time
	IsSound bool
	// IsKey is true of a picture at which a decoder can start.
	IsKey bool
	Data  []byte
}

// Codec is how the pictures are encoded. The zero value is VP8.
type Codec struct{ inMP4 codecs.Codec }

// Joins reports whether pictures in the other codec can follow in the same clip. Their size may differ.
func (c Codec) Joins(other Codec) bool { return reflect.TypeOf(c.inMP4) == reflect.TypeOf(other.inMP4) }

func (c Codec) container() container {
	if c.inMP4 == nil {
		return webMFiles{}
	}
	return mp4Files{picture: c.inMP4}
}

// Extension returns the end of a file's name, such as ".mp4".
func (c Codec) Extension() string { return "." + c.container().name() }

// MediaType returns a file's Content-Type.
func (c Codec) MediaType() string { return "video/" + c.container().name() }

// Header returns the start of a recording whose first frame is the given key frame.
func (c Codec) Header(first Frame) ([]byte, error) { return c.container().header(first) }

// Fragment returns the next piece of a recording that began at start. The frames must span less than half a minute.
func (c Codec) Fragment(start time.Time, frames []Frame) ([]byte, error) {
	return c.container().fragment(start, inOrder(frames))
}

// container is a file format.
type container interface {
	name() string
	header(first Frame) ([]byte, error)
	fragment(start time.Time, frames []Frame) ([]byte, error)
	clip(frames []Frame) ([]byte, error)
}

// Footage is frames in the order of their times.
type Footage struct {
	Codec  Codec
	Frames []Frame
}

// Read returns the frames of a recording that began at start. It ignores a fragment that is cut short.
func Read(extension string, file []byte, start time.Time) (Footage, error) {
	read := readMP4
	if extension == (Codec{}).Extension() {
		read = readWebM
	}
	footage, err := read(file, start)
	footage.Frames = inOrder(footage.Frames)
	return footage, err
}

// Clip returns a complete file. The first frame must be a key frame.
func (f Footage) Clip() ([]byte, error) { return f.Codec.container().clip(f.Frames) }

// inOrder puts a picture before sound with the same time, so that footage can start with its key frame.
func inOrder(frames []Frame) []Frame {
	return slices.SortedStableFunc(slices.Values(slices.Concat(tracksOf(frames)...)), func(a, b Frame) int { return a.At.Compare(b.At) })
}

// tracksOf returns the pictures and the sound.
func tracksOf(frames []Frame) [][]Frame {
	var pictures, sound []Frame
	for _, frame := range frames {
		if frame.IsSound {
			sound = append(sound, frame)
		} else {
			pictures = append(pictures, frame)
		}
	}
	return [][]Frame{pictures, sound}
}

// lastFrameLength is how long the last frame of a fragment or of a clip is said to last, since no frame follows it.
const lastFrameLength = 20 * time.Millisecond

func wholeMillis(t time.Time) time.Time { return time.UnixMilli(t.UnixMilli()).UTC() }
