package recordings

import (
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/studio/footage"
	"github.com/sabot-games/sabot/internal/studio/video"
)

const (
	// stillLife is the age up to which a picture counts as recent.
	stillLife = 30 * time.Second
	// stillLookInterval is how often the files are searched for a camera that does not go through this node's relay.
	stillLookInterval = 10 * time.Second
)

// still is a camera's latest key frame.
type still struct {
	codec footage.Codec
	frame footage.Frame
	// lookedAt is when the files were last searched for it.
	lookedAt time.Time
}

func (a *Archive) keepStill(camera video.Camera, s still) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stills[camera] = s
}

// Still returns a recent picture from a camera as a video of one frame, which spares the server a decoder. Without a recent
// picture, it returns the zero File.
func (a *Archive) Still(camera video.Camera) (File, error) {
	now := time.Now()
	s, mustLook := a.claimStill(camera, now)
	if mustLook {
		a.lookForStill(camera, &s)
		a.keepStill(camera, s)
	}
	if now.Sub(s.frame.At) > stillLife {
		return File{}, nil
	}
	return fileOf(footage.Footage{Codec: s.codec, Frames: []footage.Frame{s.frame}})
}

// claimStill returns the camera's still. It tells one caller in each interval to look for a newer one.
func (a *Archive) claimStill(camera video.Camera, now time.Time) (_ still, mustLook bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	s := a.stills[camera]
	if !a.IsOn() || now.Sub(s.frame.At) < stillLookInterval || now.Sub(s.lookedAt) < stillLookInterval {
		return s, false
	}
	s.lookedAt = now
	a.stills[camera] = s
	return s, true
}

// lookForStill takes the last key frame of the newest file. If that cannot be read, the still stays as it is.
func (a *Archive) lookForStill(camera video.Camera, s *still) {
	files, _ := a.filesBetween(camera, s.lookedAt, s.lookedAt)
	if len(files) == 0 || a.isQuiet(files[0], s.lookedAt) {
		return
	}
	read, _ := a.read(files[0])
	for _, frame := range slices.Backward(read.Frames) {
		if frame.IsKey {
			s.codec = read.Codec
			s.frame = frame
			s.frame.Data = slices.Clone(frame.Data)
			return
		}
	}
}
