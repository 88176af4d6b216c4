package recordings

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// checkRoom returns why nothing more may be written. Recording stops before the disk is full, because the database may share it.
func (a *Archive) checkRoom() error {
	free, err := freeBytes(a.settings.Folder)
	switch {
	case err != nil:
		return err
	case free < a.settings.KeepFreeBytes():
		return errors.New("the disk has less room left than recording.keep_free_gigabytes")
	case a.isOverCap.Load():
		return errors.New("the recordings that are held take up all of recording.max_gigabytes")
	}
	return nil
}

// noteTrouble logs when a camera's recording stops, and when it goes on. The error is nil while all is well.
func (a *Archive) noteTrouble(camera video.Camera, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, wasStopped := a.troubles[camera]
	switch {
	case !a.IsOn():
	case err != nil && !wasStopped:
		a.troubles[camera] = err.Error()
		a.log.Error("a camera is not being recorded", "table", camera.Table, "camera", camera.Name, "cause", err)
	case err == nil && wasStopped:
		delete(a.troubles, camera)
		a.log.Info("a camera is being recorded again", "table", camera.Table, "camera", camera.Name)
	}
}

// Usage is how much the archive holds.
type Usage struct {
	Files, Bytes int64
	// Oldest is the start of the oldest file that is left.
	Oldest time.Time
	// Troubles has a sentence for each camera that this node could not record when it last tried.
	Troubles []string
}

// Usage counts the files that have been sealed.
func (a *Archive) Usage(ctx context.Context) (Usage, error) {
	usage, err := store.Get(ctx, a.store, usageOf)
	a.mu.Lock()
	defer a.mu.Unlock()
	for camera, cause := range a.troubles {
		usage.Troubles = append(usage.Troubles, fmt.Sprintf("The %s camera of %s is not being recorded: %s.", camera.Name, camera.Table, cause))
	}
	slices.Sort(usage.Troubles)
	return usage, err
}
