package recordings

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/video"
)

const (
	// KeepInterval is how often [Archive.Keep] should run.
	KeepInterval = 15 * time.Second
	// quietTime is how long a file must have been unchanged to count as finished.
	quietTime = 20 * time.Second
	// deletionsAtOnce bounds a transaction, so that the tables do not wait for it.
	deletionsAtOnce = 200
)

// Keep seals the files that are finished, and deletes those that are too old or no longer fit. Every node of a cluster may run it.
func (a *Archive) Keep(ctx context.Context, now time.Time) {
	if !a.IsOn() {
		return
	}
	if err := errors.Join(a.sealFinished(ctx, now), a.prune(ctx, now)); err != nil && ctx.Err() == nil {
		a.log.Warn("the recordings could not all be sealed or deleted, which will be tried again", "error", err)
	}
}

// sealFinished looks in every day's folder the first time, for what a crash has left. After that it looks only in the latest.
func (a *Archive) sealFinished(ctx context.Context, now time.Time) error {
	folders, err := fs.Glob(os.DirFS(a.settings.Folder), "*/*/????-??-??")
	earliest := a.lookedAt.AddDate(0, 0, -2).Format(time.DateOnly)
	for _, folder := range folders {
		parts := strings.Split(folder, "/")
		if camera, day := (video.Camera{Table: parts[0], Name: parts[1]}), parts[2]; day >= earliest {
			err = errors.Join(err, a.sealDay(ctx, camera, day, now))
		}
	}
	if err == nil {
		a.lookedAt = now
	}
	return err
}

func (a *Archive) sealDay(ctx context.Context, camera video.Camera, day string, now time.Time) error {
	files, err := a.filesOn(camera, day)
	if err != nil || len(files) == 0 {
		return err
	}
	seals, err := store.Get(ctx, a.store, func(tx *store.Tx) ([]Seal, error) {
		return sealsStarting(tx, camera, files[0].start, files[len(files)-1].start)
	})
	if err != nil {
		return err
	}
	byPath := sealsByPath(seals)
	for _, f := range files {
		seal, isSealed := byPath[f.path()]
		switch {
		case !seal.DeletedAt.IsZero():
			// The server stopped between noting the deletion and making it.
			err = errors.Join(err, a.remove(seal))
		case !isSealed && a.isQuiet(f, now) && !a.mayGrow(f, now):
			err = errors.Join(err, a.seal(ctx, f))
		}
	}
	return err
}

func sealsByPath(seals []Seal) map[string]Seal {
	byPath := make(map[string]Seal, len(seals))
	for _, seal := range seals {
		byPath[seal.Path] = seal
	}
	return byPath
}

func (a *Archive) isQuiet(f file, now time.Time) bool {
	info, err := os.Stat(a.onDisk(f.path()))
	return err == nil && now.Sub(info.ModTime()) > quietTime
}

// mayGrow reports whether a file is the newest of a camera that MediaMTX has on air. MediaMTX keeps it open while the camera stalls.
func (a *Archive) mayGrow(f file, now time.Time) bool {
	if !a.IsAtMediaMTX(f.camera) {
		return false
	}
	newest, err := a.filesBetween(f.camera, now, now)
	return err != nil || slices.Contains(newest, f)
}

func (a *Archive) seal(ctx context.Context, f file) error {
	read, err := a.read(f)
	if err != nil {
		return err
	}
	seal := Seal{Path: f.path(), From: f.start, To: f.start, Bytes: read.size, SHA256: read.sha256}
	if len(read.Frames) > 0 {
		seal.To = read.Frames[len(read.Frames)-1].At
	}
	return a.store.Write(ctx, func(tx *store.Tx) error { return addSeal(tx, f.camera, seal) })
}

// prune deletes the oldest files that no hold covers, for as long as they are past their time or the archive is past its size.
func (a *Archive) prune(ctx context.Context, now time.Time) error {
	for {
		doomed, err := store.Get(ctx, a.store, func(tx *store.Tx) ([]Seal, error) { return a.nextToDelete(tx, now) })
		if err != nil || len(doomed) == 0 {
			return err
		}
		if err := a.delete(ctx, doomed, now); err != nil {
			return err
		}
	}
}

// nextToDelete reads the size and the files in one transaction. Nodes that prune at the same time therefore choose the same files,
// and do not each delete the excess.
func (a *Archive) nextToDelete(tx *store.Tx, now time.Time) ([]Seal, error) {
	usage, usageErr := usageOf(tx)
	oldest, err := oldestUnheld(tx, deletionsAtOnce)
	if err := errors.Join(usageErr, err); err != nil {
		return nil, err
	}
	excess, expiry := usage.Bytes-a.settings.MaxBytes(), now.Add(-a.settings.Keep.Duration)
	a.isOverCap.Store(excess > 0 && len(oldest) == 0)
	for i, seal := range oldest {
		if excess <= 0 && !seal.To.Before(expiry) {
			return oldest[:i], nil
		}
		excess -= seal.Bytes
	}
	return oldest, nil
}

// delete checks the holds again as it notes each deletion, so a new hold either saves a file or finds it gone.
func (a *Archive) delete(ctx context.Context, doomed []Seal, now time.Time) error {
	var noted []Seal
	err := a.store.Write(ctx, func(tx *store.Tx) error {
		noted = nil
		for _, seal := range doomed {
			switch err := markDeleted(tx, seal, now); {
			case err == nil:
				noted = append(noted, seal)
			case !errors.Is(err, store.ErrNotFound):
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, seal := range noted {
		err = errors.Join(err, a.remove(seal))
	}
	return err
}

// remove also removes the day's folder, if that is empty and nothing more will be written to it.
func (a *Archive) remove(seal Seal) error {
	if err := os.Remove(a.onDisk(seal.Path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if time.Since(seal.From) > 48*time.Hour {
		_ = os.Remove(a.onDisk(path.Dir(seal.Path))) // It fails for as long as the folder has files.
	}
	return nil
}
