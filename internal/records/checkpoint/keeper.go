package checkpoint

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/store"
)

const timeInName = "20060102T150405.000Z"

// Keeper writes checkpoints into a folder, each under a new name and each continuing the one before. It never deletes one.
type Keeper struct {
	Store    *store.Store
	Folder   string
	Key      ed25519.PrivateKey
	Interval time.Duration
	Log      *slog.Logger
}

// ending is that of the names of this key's files. Nodes with different keys can then share a folder.
func (k *Keeper) ending() string { return "-" + string(SignerOf(k.Key))[:8] + ".json" }

// Latest returns the path and the time of this key's newest file. Both are zero if there is none.
func (k *Keeper) Latest() (path string, at time.Time) {
	files, _ := os.ReadDir(k.Folder) // The next write reports a folder that cannot be used.
	for _, file := range slices.Backward(files) {
		at, err := time.Parse(timeInName, strings.TrimSuffix(file.Name(), k.ending()))
		if err == nil && !at.After(store.Now()) {
			return filepath.Join(k.Folder, file.Name()), at
		}
	}
	return "", time.Time{}
}

// Keep writes a checkpoint if the latest is older than the interval. Call it several times in each interval.
func (k *Keeper) Keep(ctx context.Context) {
	path, at := k.Latest()
	if time.Since(at) < k.Interval {
		return
	}
	if err := k.writeAfter(ctx, path); err != nil && ctx.Err() == nil {
		k.Log.Error("no checkpoint could be written", "error", err)
	}
}

func (k *Keeper) writeAfter(ctx context.Context, latest string) error {
	c, err := Make(ctx, k.Store, k.Key, k.earlier(latest))
	if errors.Is(err, ErrOtherEra) || errors.Is(err, ErrOtherDatabase) {
		k.Log.Warn("the checkpoints begin anew, so keep the last one for what came before", "last", latest, "why", err)
		c, err = Make(ctx, k.Store, k.Key, nil)
	}
	if err != nil {
		return err
	}
	return c.Write(filepath.Join(k.Folder, c.MadeAt.Format(timeInName)+k.ending()), k.Key)
}

// earlier returns nil if there is no file to continue.
func (k *Keeper) earlier(path string) *Checkpoint {
	if path == "" {
		if files, _ := os.ReadDir(k.Folder); len(files) > 0 {
			k.Log.Warn("this key has signed nothing in the folder, so its checkpoints begin anew: check the database against the last one before",
				"folder", k.Folder, "signer", SignerOf(k.Key))
		}
		return nil
	}
	c, err := ReadOwn(path, k.Key)
	if err != nil {
		k.Log.Error("the last checkpoint cannot be continued, so the checkpoints begin anew", "error", err)
	}
	return c
}

// ErrOtherKey is the error for a checkpoint that another key has signed.
var ErrOtherKey = errors.New("another key has signed it")

// ReadOwn is [Read] for a checkpoint that is to be continued, which only the key that has signed it may do.
func ReadOwn(path string, key ed25519.PrivateKey) (*Checkpoint, error) {
	c, err := Read(path)
	if err == nil && c.Signer != SignerOf(key) {
		return nil, fmt.Errorf("%s: %w", path, ErrOtherKey)
	}
	return c, err
}
