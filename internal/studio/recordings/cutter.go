package recordings

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/footage"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// partLength is the length from which the next key frame starts a new part. A part is put together in memory.
const partLength = 2 * time.Minute

// The states of a [Source]. Only a file in one of the first two is shown.
const (
	Intact = "intact"
	// Unsealed is a file that is still being written, or was until a moment ago.
	Unsealed = "unsealed"
	Deleted  = "deleted"
	// Altered is a file whose hash is not the one on record, and Missing is one that has gone although Sabot has not deleted it.
	Altered = "altered"
	Missing = "missing"
)

// Source is a file that covers some of a round.
type Source struct {
	Seal

	State string
}

// part is footage without a gap. It starts with a key frame.
type part struct {
	footage.Footage

	from, to time.Time
}

// cutter finds the parts between two times. The first starts at the last key frame before that, since a decoder needs it.
type cutter struct {
	from, to time.Time
	// keepsFrames is false if only the parts' times are wanted. If it is true, only the first part is.
	keepsFrames bool

	parts []part
	// isOpen is true while the next picture can go into the last part.
	isOpen  bool
	sources []Source
}

// cut takes a camera's files through a cutter, one at a time.
func (a *Archive) cut(ctx context.Context, camera video.Camera, c *cutter) error {
	select {
	case a.cutters <- struct{}{}:
		defer func() { <-a.cutters }()
	case <-ctx.Done():
		return ctx.Err()
	}
	files, filesErr := a.filesBetween(camera, c.from, c.to)
	seals, err := store.Get(ctx, a.store, func(tx *store.Tx) ([]Seal, error) {
		return sealsStarting(tx, camera, c.from.AddDate(0, 0, -1), c.to)
	})
	if err := errors.Join(filesErr, err); err != nil {
		return err
	}
	unseen := sealsByPath(seals)
	for _, f := range files {
		seal, isSealed := unseen[f.path()]
		if isSealed && (seal.To.Before(c.from) || !seal.DeletedAt.IsZero()) || c.isDone() {
			continue
		}
		read, err := a.read(f)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		delete(unseen, f.path())
		c.takeFile(f, read, seal)
	}
	c.finish(unseen)
	return nil
}

func (c *cutter) isDone() bool { return c.keepsFrames && len(c.parts) > 1 }

// takeFile is given the zero Seal for a file that has none.
func (c *cutter) takeFile(f file, read content, seal Seal) {
	source := Source{Seal: seal, State: Intact}
	switch {
	case seal.Path == "" && (len(read.Frames) == 0 || read.Frames[len(read.Frames)-1].At.Before(c.from)):
		return
	case seal.Path == "":
		source = Source{Seal: Seal{Path: f.path(), From: f.start, To: read.Frames[len(read.Frames)-1].At}, State: Unsealed}
	case seal.SHA256 != read.sha256:
		source.State = Altered
		read.Frames = nil
	}
	c.sources = append(c.sources, source)
	for _, frame := range read.Frames {
		if !frame.At.After(c.to) {
			c.take(read.Codec, frame)
		}
	}
}

func (c *cutter) take(codec footage.Codec, frame footage.Frame) {
	if !frame.IsSound {
		c.takePicture(codec, frame)
	}
	if c.isOpen && c.keepsFrames && len(c.parts) == 1 && !frame.At.Before(c.parts[0].from) {
		c.parts[0].Frames = append(c.parts[0].Frames, frame)
	}
}

func (c *cutter) takePicture(codec footage.Codec, frame footage.Frame) {
	var last part
	if len(c.parts) > 0 {
		last = c.parts[len(c.parts)-1]
	}
	// Two files overlap for a moment when one publisher takes a camera over from another.
	isLater := frame.At.After(last.to)
	c.isOpen = c.isOpen && isLater && frame.At.Sub(last.to) <= footage.LongestPause && codec.Joins(last.Codec)
	if frame.IsKey && isLater && (!c.isOpen || !frame.At.After(c.from) || frame.At.Sub(last.from) >= partLength) {
		c.dropEarlyParts()
		c.parts = append(c.parts, part{Footage: footage.Footage{Codec: codec}, from: frame.At})
		c.isOpen = true
	}
	if c.isOpen {
		c.parts[len(c.parts)-1].to = frame.At
	}
}

func (c *cutter) dropEarlyParts() {
	c.parts = slices.DeleteFunc(c.parts, func(p part) bool { return p.to.Before(c.from) })
}

// finish is given the seals whose files were not read.
func (c *cutter) finish(unseen map[string]Seal) {
	c.dropEarlyParts()
	for _, seal := range unseen {
		switch {
		case seal.To.Before(c.from):
		case seal.DeletedAt.IsZero():
			c.sources = append(c.sources, Source{Seal: seal, State: Missing})
		default:
			c.sources = append(c.sources, Source{Seal: seal, State: Deleted})
		}
	}
	slices.SortFunc(c.sources, func(a, b Source) int { return a.From.Compare(b.From) })
}
