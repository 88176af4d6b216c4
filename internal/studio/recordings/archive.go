// Package recordings keeps the cameras' recordings in a folder, and cuts each round's clips from them.
//
// A file is named TABLE/CAMERA/DAY/SECONDS-MICROSECONDS after the time of its first frame, and holds about a minute. Either the
// relay's [Recorder] writes it, or MediaMTX does. Once it is finished it is sealed: its hash goes into the database, where it stays even
// after the file has been deleted.
package recordings

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/footage"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// largestFile is the most bytes of a file that are read. A minute of video has about a tenth of that.
const largestFile = 256 << 20

// Archive is the recordings of all cameras. If the settings name no folder, it records nothing and has no clips.
type Archive struct {
	// IsAtMediaMTX reports whether a camera is on air at MediaMTX, which then writes its files.
	IsAtMediaMTX func(video.Camera) bool

	settings config.Recording
	store    *store.Store
	log      *slog.Logger

	// cutters limits how many requests read files at once, which bounds their memory.
	cutters chan struct{}
	// lookedAt is when [Archive.Keep] last looked for finished files.
	lookedAt time.Time
	// isOverCap is true while the recordings that are held take more room than all recordings may.
	isOverCap atomic.Bool
	// recorders counts the goroutines of the recorders.
	recorders sync.WaitGroup

	mu     sync.Mutex
	stills map[video.Camera]still
	// troubles says why cameras of this node are not being recorded.
	troubles map[video.Camera]string
}

// New returns the archive in the settings' folder.
func New(settings config.Recording, db *store.Store, log *slog.Logger) *Archive {
	return &Archive{
		settings: settings, store: db, log: log, cutters: make(chan struct{}, 2),
		IsAtMediaMTX: func(video.Camera) bool { return false },
		stills:       map[video.Camera]still{}, troubles: map[video.Camera]string{},
	}
}

// IsOn reports whether cameras are recorded.
func (a *Archive) IsOn() bool { return a.settings.Folder != "" }

// Wait returns once every recorder has finished its last file. Call it after the relay has closed.
func (a *Archive) Wait() { a.recorders.Wait() }

// file is one recording.
type file struct {
	camera video.Camera
	// day is the name of its folder.
	day, name string
	start     time.Time
}

var fileName = regexp.MustCompile(`^(\d{10})-(\d{6})\.(mp4|webm)$`)

func newFile(camera video.Camera, start time.Time, codec footage.Codec) file {
	name := fmt.Sprintf("%d-%06d%s", start.Unix(), start.Nanosecond()/1000, codec.Extension())
	return file{camera: camera, day: start.UTC().Format(time.DateOnly), name: name, start: start}
}

// path is relative to the archive's folder, and has slashes on every system.
func (f file) path() string { return path.Join(f.camera.Table, f.camera.Name, f.day, f.name) }

func (a *Archive) onDisk(relative ...string) string {
	return filepath.Join(a.settings.Folder, filepath.FromSlash(path.Join(relative...)))
}

// filesOn returns a camera's files in the folder of one day, oldest first.
func (a *Archive) filesOn(camera video.Camera, day string) (files []file, _ error) {
	entries, err := os.ReadDir(a.onDisk(camera.Table, camera.Name, day))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if parts := fileName.FindStringSubmatch(entry.Name()); parts != nil {
			micros, _ := strconv.ParseInt(parts[1]+parts[2], 10, 64) // The pattern has matched sixteen digits.
			files = append(files, file{camera: camera, day: day, name: entry.Name(), start: time.UnixMicro(micros).UTC()})
		}
	}
	return files, err
}

// filesBetween returns the files that can have frames between two times, oldest first. It looks in the days around them too, because
// MediaMTX names a day's folder in its own time zone.
func (a *Archive) filesBetween(camera video.Camera, from, to time.Time) (files []file, _ error) {
	const day = 24 * time.Hour
	for at := from.Add(-day).UTC().Truncate(day); at.Before(to.Add(day)); at = at.Add(day) {
		ofDay, err := a.filesOn(camera, at.Format(time.DateOnly))
		if err != nil {
			return nil, err
		}
		files = append(files, ofDay...)
	}
	files = slices.DeleteFunc(files, func(f file) bool { return f.start.After(to) })
	slices.SortFunc(files, func(a, b file) int { return a.start.Compare(b.start) })
	for len(files) > 1 && !files[1].start.After(from) {
		files = files[1:]
	}
	return files, nil
}

// content is a file as it is on the disk now.
type content struct {
	footage.Footage

	size   int64
	sha256 string
}

// read returns no frames for a file that is damaged, and only the first of a file that is too large.
func (a *Archive) read(f file) (content, error) {
	opened, err := os.Open(a.onDisk(f.path()))
	if err != nil {
		return content{}, err
	}
	defer opened.Close()
	hash := sha256.New()
	var data bytes.Buffer
	kept, keepErr := io.Copy(io.MultiWriter(hash, &data), io.LimitReader(opened, largestFile))
	rest, restErr := io.Copy(hash, opened)
	read := content{size: kept + rest, sha256: fmt.Sprintf("%x", hash.Sum(nil))}
	read.Footage, _ = footage.Read(path.Ext(f.name), data.Bytes(), f.start)
	return read, errors.Join(keepErr, restErr)
}
