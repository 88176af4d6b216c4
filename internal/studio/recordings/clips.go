package recordings

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/footage"
	"github.com/sabot-games/sabot/internal/studio/video"
)

const (
	// tail is how far a clip goes on after its round, because the picture reaches the server later than the dealer's commands.
	tail = time.Second
	// longestClip is how much of a round is shown.
	longestClip = 30 * time.Minute
	// writingTime is how long a frame can take to reach its file.
	writingTime = 3 * time.Second
)

// Round is the time that a round's clips cover.
type Round struct {
	ID, Table     string
	Opened, Ended time.Time
	// HadDealer is false if the round may have been at a table that cannot have a camera.
	HadDealer bool
}

// RoundOf takes a round from history. So a round that is still in play cannot have a clip.
func RoundOf(played wire.PlayedRound) Round {
	dealing := game.DealingOf(played.Record)
	return Round{ID: played.Round, Table: played.Table, Opened: dealing.OpenedAt, Ended: played.EndedAt, HadDealer: dealing.Dealer != ""}
}

// shownUntil returns the end of the round's clips.
func (r Round) shownUntil() time.Time {
	return slices.MinFunc([]time.Time{r.Ended.Add(tail), r.Opened.Add(longestClip)}, time.Time.Compare)
}

// Clip is one camera's footage of a round, with the files that it comes from.
type Clip struct {
	wire.Clip

	Sources []Source
}

// Clips returns the clips of a round's cameras. Each part's URL is base, the camera's name and a query that [Archive.Cut] takes.
func (a *Archive) Clips(ctx context.Context, round Round, base string) (clips []Clip) {
	if !a.IsOn() || round.Opened.IsZero() {
		return nil
	}
	for _, name := range []string{config.MainCamera, config.SqueezeCamera} {
		clip := a.clipOf(ctx, round, name, base)
		if len(clip.Parts)+len(clip.Sources) > 0 || name == config.MainCamera && round.HadDealer {
			clips = append(clips, clip)
		}
	}
	return clips
}

// clipOf returns one gap if the recordings cannot be read, because the rest of a round's page must work without them.
func (a *Archive) clipOf(ctx context.Context, round Round, camera, base string) Clip {
	clip := Clip{Clip: wire.Clip{Camera: camera, Parts: []wire.ClipPart{}}}
	c := cutter{from: round.Opened, to: round.shownUntil()}
	if err := a.cut(ctx, video.Camera{Table: round.Table, Name: camera}, &c); err != nil {
		a.log.Warn("a round's recordings cannot be read", "round", round.ID, "error", err)
		clip.Gaps = []wire.ClipGap{{From: round.Opened, To: round.Ended, Cause: "unreadable"}}
		return clip
	}
	for _, p := range c.parts {
		url := fmt.Sprintf("%s/%s?from=%d&to=%d", base, camera, p.from.UnixMilli(), p.to.UnixMilli())
		clip.Parts = append(clip.Parts, wire.ClipPart{From: p.from, To: p.to, URL: url})
	}
	clip.Sources = c.sources
	clip.Gaps = clip.gapsIn(round)
	return clip
}

// gapsIn returns the times of the round for which the clip has no picture.
func (c Clip) gapsIn(round Round) []wire.ClipGap {
	gaps, covered := []wire.ClipGap{}, round.Opened
	for _, p := range append(slices.Clone(c.Parts), wire.ClipPart{From: round.Ended}) {
		gap := wire.ClipGap{From: covered, To: slices.MinFunc([]time.Time{p.From, round.Ended}, time.Time.Compare)}
		if gap.To.Sub(gap.From) > footage.LongestPause || len(c.Parts) == 0 {
			gap.Cause = c.causeOf(gap, round)
			gaps = append(gaps, gap)
		}
		covered = p.To
	}
	return gaps
}

func (c Clip) causeOf(gap wire.ClipGap, round Round) string {
	for _, source := range c.Sources {
		if source.State != Intact && source.State != Unsealed && source.From.Before(gap.To) && source.To.After(gap.From) {
			return source.State
		}
	}
	switch {
	case gap.From.Sub(round.Opened) > longestClip-footage.LongestPause:
		return "too-long"
	case time.Since(gap.From) < writingTime:
		return "being-written"
	}
	return "not-recorded"
}

// File is a video file for a browser.
type File struct {
	MediaType, Extension string
	Content              []byte
}

func fileOf(f footage.Footage) (File, error) {
	content, err := f.Clip()
	return File{MediaType: f.Codec.MediaType(), Extension: f.Codec.Extension(), Content: content}, err
}

// ErrNoClip is the refusal for footage that does not exist, or that the caller may not see.
var ErrNoClip = refusal.NotFound("no_clip", "There is no such recording of this round.")

// Cut returns one part of a round's clip. Its times are in Unix milliseconds. They cannot reach outside the round.
func (a *Archive) Cut(ctx context.Context, round Round, camera string, from, to int64) (File, error) {
	from = max(from, round.Opened.UnixMilli())
	to = min(to, round.shownUntil().UnixMilli())
	c := cutter{from: time.UnixMilli(from), to: time.UnixMilli(to), keepsFrames: true}
	isCamera := camera == config.MainCamera || camera == config.SqueezeCamera
	if !a.IsOn() || round.Opened.IsZero() || !isCamera || c.to.Before(c.from) {
		return File{}, ErrNoClip
	}
	if err := a.cut(ctx, video.Camera{Table: round.Table, Name: camera}, &c); err != nil {
		return File{}, err
	}
	if len(c.parts) == 0 {
		return File{}, ErrNoClip
	}
	return fileOf(c.parts[0].Footage)
}
