package cameras

import (
	"context"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/people/tokens"
	"github.com/sabot-games/sabot/internal/studio/video"
)

var errNoRelay = refusal.Conflict("no_video", "This server has no video.")

// ErrNoVideo is the refusal for every table whose cameras cannot be reached, whether or not the table exists.
func ErrNoVideo(table string) error {
	return refusal.Conflict("no_video", "There is no table %.40q with video.", table)
}

// isStudio reports whether a person deals at a table, which can therefore have cameras.
func (c *Cameras) isStudio(table string) bool {
	_, isStudio := c.Tables.Studio(table)
	return isStudio
}

// Check refuses a camera that this server cannot relay, because its table has no studio or the relay is not open.
func (c *Cameras) Check(camera video.Camera) error {
	if c.mediaMTX != nil && c.checkAtMediaMTX(camera) == nil {
		return refusal.Conflict("no_video", "This server's video goes through MediaMTX. Publish to %s.", c.mediaMTX.PublishURL(camera))
	}
	if !c.isStudio(camera.Table) || c.relay.Load() == nil {
		return ErrNoVideo(camera.Table)
	}
	return nil
}

// Publish puts a camera on air for a member of staff. The session ends when the token that they sent is revoked.
//
// Any dealer can start a camera that is free, so that a studio's OBS can stay on while dealers change. Only the table's own
// dealer or a supervisor can take a camera over from someone else.
func (c *Cameras) Publish(camera video.Camera, offer video.Offer, token string) (video.Session, error) {
	if err := c.Check(camera); err != nil {
		return video.Session{}, err
	}
	offer.IsRevoked = c.revocationOf(token)
	session, err := c.relay.Load().Publish(camera, offer, c.mayTakeOver(camera, offer.By))
	if err != nil {
		return video.Session{}, err
	}
	c.Log.Info("a camera is published", "table", camera.Table, "camera", camera.Name, "by", offer.By.Name)
	return session, nil
}

func (c *Cameras) mayTakeOver(camera video.Camera, by game.Sender) bool {
	return by.Role.Covers(game.RoleSupervisor) || c.Tables.Dealer(camera.Table) == by.Name
}

// Watch sends a camera's picture to a player or a member of staff, for as long as their token is valid and hasTable is true.
func (c *Cameras) Watch(camera video.Camera, offer video.Offer, token string, hasTable func() bool) (video.Session, error) {
	if err := c.Check(camera); err != nil {
		return video.Session{}, err
	}
	isTokenRevoked := c.revocationOf(token)
	offer.IsRevoked = func(ctx context.Context) bool { return !hasTable() || isTokenRevoked(ctx) }
	return c.relay.Load().Watch(camera, offer)
}

// revocationOf returns the check that the relay repeats during a session. Only a definite refusal of the token counts, so
// that a database outage does not take the cameras off air too.
func (c *Cameras) revocationOf(token string) func(context.Context) bool {
	return func(ctx context.Context) bool {
		_, err := tokens.Identify(ctx, c.Store, token)
		return tokens.IsUnknown(err)
	}
}

// Relay returns the relay, for requests about a session that exists. It refuses if this server has none.
func (c *Cameras) Relay() (*video.Relay, error) {
	if c.relay.Load() == nil {
		return nil, errNoRelay
	}
	return c.relay.Load(), nil
}
