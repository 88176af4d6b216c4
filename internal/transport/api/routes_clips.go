package api

import (
	"cmp"
	"context"
	"net/http"

	"golang.org/x/sync/semaphore"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/studio/cameras"
	"github.com/sabot-games/sabot/internal/studio/recordings"
)

// clipRoutes serve recorded pictures: the clips of rounds that have ended, and the cameras' stills.
type clipRoutes struct {
	history historyRoutes
	cameras *cameras.Cameras
	// playersSeeClips is the setting of that name.
	playersSeeClips bool
	// turn lets one request read recordings at a time, so that a crowd of players leaves the archive room for the back office.
	turn *semaphore.Weighted
}

func (g clipRoutes) addTo(rt *router) {
	const still = "A recent picture, as a video of one frame. The status is 204 if there is none"
	handle(rt, route{"GET /rounds/{id}/clips", "list-clips", forSignedIn, "The recordings of a round that has ended"}, g.list)
	handleVideo(rt, route{"GET /rounds/{id}/clips/{camera}", "get-clip", forSignedIn, "One part of a round's clip"}, http.StatusOK, g.part)
	handleVideo(rt, route{"GET " + cameraPath + "/still", "get-still", forSignedIn, still}, http.StatusOK, g.still)
}

// roundFor returns a round, and whether the caller may see its clips. A player may only if they had a part in it.
func (g clipRoutes) roundFor(ctx context.Context, c caller, id string) (_ recordings.Round, isAllowed bool, _ error) {
	played, err := g.history.round(ctx, c, &roundQuery{ID: id})
	_, isPlayer := c.Player()
	return recordings.RoundOf(played), err == nil && (c.Role.SeesAllPlayers() || isPlayer && g.playersSeeClips && played.Balance != nil), err
}

func (g clipRoutes) list(ctx context.Context, c caller, in *roundInput) (wire.Clips, error) {
	listed := wire.Clips{Clips: []wire.Clip{}}
	round, isAllowed, err := g.roundFor(ctx, c, in.ID)
	if !isAllowed {
		return listed, err
	}
	if err := g.turn.Acquire(ctx, 1); err != nil {
		return listed, err
	}
	defer g.turn.Release(1)
	for _, clip := range g.cameras.Archive.Clips(ctx, round, apiPrefix+"/rounds/"+round.ID+"/clips") {
		listed.Clips = append(listed.Clips, clip.Clip)
	}
	return listed, nil
}

type partInput struct {
	ID     string `path:"id"`
	Camera string `path:"camera" enum:"main,squeeze"`
	From   int64  `query:"from" doc:"In milliseconds since 1970. Take the whole address from the list of clips."`
	To     int64  `query:"to"`
}

type videoFile struct {
	Status      int
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (g clipRoutes) part(ctx context.Context, c caller, in *partInput) (videoFile, error) {
	round, isAllowed, err := g.roundFor(ctx, c, in.ID)
	if !isAllowed {
		return videoFile{}, cmp.Or[error](err, recordings.ErrNoClip)
	}
	if err := g.turn.Acquire(ctx, 1); err != nil {
		return videoFile{}, err
	}
	defer g.turn.Release(1)
	file, err := g.cameras.Archive.Cut(ctx, round, in.Camera, in.From, in.To)
	return videoFile{Status: http.StatusOK, ContentType: file.MediaType, Body: file.Content}, err
}

func (g clipRoutes) still(_ context.Context, _ caller, in *AtCamera) (videoFile, error) {
	file, err := g.cameras.Still(in.camera())
	if file.Content == nil {
		return videoFile{Status: http.StatusNoContent}, err
	}
	return videoFile{Status: http.StatusOK, ContentType: file.MediaType, Body: file.Content}, err
}
