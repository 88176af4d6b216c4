package app

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/sabot-games/sabot/internal/core/shoereader"
	"github.com/sabot-games/sabot/internal/engine/equipment"
	"github.com/sabot-games/sabot/internal/studio/mediamtx"
	"github.com/sabot-games/sabot/internal/studio/recordings"
	"github.com/sabot-games/sabot/internal/studio/shoelink"
)

// prepareVideo must come before the tables start, because it decides whether the relay is opened. The result is nil without MediaMTX.
func (a *App) prepareVideo(ctx context.Context) (server *mediamtx.Server, _ error) {
	if folder := a.config.Recording.Folder; folder != "" {
		if err := os.MkdirAll(folder, 0o750); err != nil {
			return nil, fmt.Errorf("cannot use recording.folder: %w", err)
		}
	}
	if a.config.Video.MediaMTX == "" {
		return server, nil
	}
	return a.cameras.UseMediaMTX(ctx, a.config.Video)
}

func (a *App) startStudioJobs(server *mediamtx.Server) {
	listen := func(ctx context.Context, link shoereader.Link, t equipment.ShoeTable) {
		shoelink.Listen(ctx, link, t, a.log)
	}
	a.jobs.run((&equipment.Equipment{Tables: a.tables, Listen: listen, HasVideo: a.cameras.HasVideo, Log: a.log}).Run)
	a.jobs.every(recordings.KeepInterval, func(ctx context.Context) { a.cameras.Archive.Keep(ctx, time.Now()) })
	if server != nil {
		a.jobs.every(mediamtx.FollowInterval, server.Follow)
	}
}
