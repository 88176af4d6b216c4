package cameras

import (
	"context"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/mediamtx"
	"github.com/sabot-games/sabot/internal/studio/video"
)

var (
	errNoMediaMTX = refusal.Conflict("no_video", "This server has its own relay, which needs no grant.")
	errBadGrant   = refusal.UnknownSender("bad_grant", "The token has expired, or is not for this.")
)

// UseMediaMTX makes MediaMTX take the place of the relay. Call it before any other method, and then call Follow on the result.
func (c *Cameras) UseMediaMTX(ctx context.Context, settings config.Video) (_ *mediamtx.Server, err error) {
	c.mediaMTX, err = mediamtx.Open(ctx, settings, c.Store, c.Log, c.Announce)
	c.Archive.IsAtMediaMTX = func(camera video.Camera) bool { return c.mediaMTX.Live(camera.Table)[camera.Name].Take != "" }
	return c.mediaMTX, err
}

func (c *Cameras) checkAtMediaMTX(camera video.Camera) error {
	if !c.isStudio(camera.Table) {
		return ErrNoVideo(camera.Table)
	}
	return game.Require(c.mediaMTX != nil, errNoMediaMTX)
}

// GrantWatching returns a token with which to watch a camera at MediaMTX.
func (c *Cameras) GrantWatching(camera video.Camera) (wire.Grant, error) {
	if err := c.checkAtMediaMTX(camera); err != nil {
		return wire.Grant{}, err
	}
	return c.grant(c.mediaMTX.WatchURL(camera), mediamtx.Claim{Action: mediamtx.Read, Camera: camera}), nil
}

// GrantPublishing returns a token with which to publish a camera at MediaMTX. The rules are those of [Cameras.Publish].
func (c *Cameras) GrantPublishing(camera video.Camera, by game.Sender) (wire.Grant, error) {
	if err := c.checkPublisher(camera, by); err != nil {
		return wire.Grant{}, err
	}
	return c.grant(c.mediaMTX.PublishURL(camera), mediamtx.Claim{Action: mediamtx.Publish, Camera: camera, By: by}), nil
}

func (c *Cameras) grant(url string, claim mediamtx.Claim) wire.Grant {
	claim.ExpiresAt = store.Now().Add(mediamtx.TokenLife)
	return wire.Grant{URL: url, Token: c.mediaMTX.Token(claim), ExpiresAt: claim.ExpiresAt}
}

func (c *Cameras) checkPublisher(camera video.Camera, by game.Sender) error {
	if err := c.checkAtMediaMTX(camera); err != nil {
		return err
	}
	if live, isLive := c.mediaMTX.Live(camera.Table)[camera.Name]; isLive && live.By != by.Name && !c.mayTakeOver(camera, by) {
		return video.ErrCameraTaken(live.By)
	}
	return nil
}

// Attempt is what MediaMTX asks about before it lets a client in.
type Attempt struct {
	Action string `json:"action"`
	Path   string `json:"path"`
	Token  string `json:"token"`
	// Session is MediaMTX's id for the client.
	Session string `json:"id"`
}

// Admit refuses an attempt whose token does not allow it. To publish, a dealer's own API token will do in place of a grant, because a
// program such as OBS cannot fetch one.
func (c *Cameras) Admit(ctx context.Context, attempt Attempt) error {
	if c.mediaMTX == nil {
		return errBadGrant
	}
	camera, isCamera := mediamtx.CameraAt(attempt.Path)
	claim, isValid := c.mediaMTX.ClaimOf(attempt.Token, store.Now())
	isGranted := isValid && claim.Action == attempt.Action && (claim.Action == mediamtx.UseAPI || claim.Camera == camera)
	if attempt.Action != mediamtx.Publish || !isCamera {
		return game.Require(isGranted, errBadGrant)
	}
	by := claim.By
	if !isGranted {
		holder, err := tokens.Identify(ctx, c.Store, attempt.Token)
		if err != nil && !tokens.IsUnknown(err) {
			return err
		}
		by = holder.Sender
	}
	if !by.Role.Covers(game.RoleDealer) {
		return errBadGrant
	}
	if err := c.checkPublisher(camera, by); err != nil {
		return err
	}
	c.Log.Info("a camera is published", "table", camera.Table, "camera", camera.Name, "by", by.Name)
	return c.mediaMTX.NotePublisher(ctx, camera, attempt.Session, by.Name)
}
