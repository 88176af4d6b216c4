package recordings

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/sabot-games/sabot/internal/studio/footage"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// writer writes one file.
type writer struct {
	file    file
	codec   footage.Codec
	onDisk  *os.File
	waiting []footage.Frame
}

func (a *Archive) newWriter(camera video.Camera, codec footage.Codec, first footage.Frame) (*writer, error) {
	w := &writer{file: newFile(camera, first.At, codec), codec: codec}
	name := a.onDisk(w.file.path())
	if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
		return nil, err
	}
	header, err := codec.Header(first)
	if err = errors.Join(err, a.checkRoom()); err != nil {
		return nil, err
	}
	if w.onDisk, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		return nil, err
	}
	if _, err := w.onDisk.Write(header); err != nil {
		return nil, errors.Join(err, w.onDisk.Close(), os.Remove(name))
	}
	return w, nil
}

// add leaves out sound from before the file's first picture.
func (w *writer) add(frame footage.Frame) {
	if !frame.At.Before(w.file.start) {
		w.waiting = append(w.waiting, frame)
	}
}

// flush makes the waiting frames durable.
func (w *writer) flush() error {
	if len(w.waiting) == 0 {
		return nil
	}
	fragment, err := w.codec.Fragment(w.file.start, w.waiting)
	w.waiting = nil
	if err == nil {
		_, err = w.onDisk.Write(fragment)
	}
	return errors.Join(err, w.onDisk.Sync())
}

func (w *writer) close() error { return errors.Join(w.flush(), w.onDisk.Close()) }
