// Package cameras knows which cameras each table has on air, announces changes, and decides who may publish one.
//
// A camera is on this node's relay, on another node's, on MediaMTX, or on an outside server that the settings name. The package
// video moves the pictures themselves.
package cameras

import (
	"log/slog"
	"maps"
	"sync"
	"sync/atomic"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/mediamtx"
	"github.com/sabot-games/sabot/internal/studio/recordings"
	"github.com/sabot-games/sabot/internal/studio/video"
)

// Tables is what the cameras need to know about the tables.
type Tables interface {
	// Studio returns the settings of a table at which a person deals. For any other id it returns false.
	Studio(id string) (config.Table, bool)
	// Dealer returns the name of the member of staff who holds a table, or "".
	Dealer(id string) string
}

// Peers is the other nodes of a cluster.
type Peers interface {
	// ShareCameras tells them which of a table's cameras are live on this node.
	ShareCameras(table string, cameras map[string]wire.Camera)
	// Cameras returns a table's cameras that are live on them.
	Cameras(table string) map[string]wire.Camera
}

// Cameras is the cameras of all tables. It has no relay of its own until [Cameras.OpenRelay] has succeeded.
type Cameras struct {
	Store  *store.Store
	Hub    *feed.Hub
	Tables Tables
	// Peers is nil on a lone server.
	Peers Peers
	// WatchPath returns the path at which clients watch a camera of this server. GrantPath returns the one at which they get a
	// token for watching it at MediaMTX.
	WatchPath, GrantPath func(video.Camera) string
	Archive              *recordings.Archive
	Log                  *slog.Logger

	opening sync.Once
	relay   atomic.Pointer[video.Relay]
	// mediaMTX is nil unless it takes the place of the relay.
	mediaMTX *mediamtx.Server
	// showing takes the place of the relay's lock in [Cameras.Show], while there is no relay.
	showing sync.Mutex
}

// OpenRelay starts the relay on its UDP port. Only the first call does anything. If the port cannot be opened, that is logged, and
// play goes on with drawn cards.
func (c *Cameras) OpenRelay(settings config.Video, httpAddress string) {
	if c.mediaMTX != nil {
		return
	}
	c.opening.Do(func() {
		relay, err := video.Open(video.Options{Settings: settings, HTTPAddress: httpAddress, Changed: c.relayChanged, NewTap: c.Archive.Record})
		if err != nil {
			c.Log.Error("there will be no video: choose another UDP port with the setting video.listen", "error", err)
			return
		}
		c.relay.Store(relay)
	})
}

// Close ends every video session, and frees the relay's port.
func (c *Cameras) Close() {
	if c.relay.Load() != nil {
		c.relay.Load().Close()
	}
	c.Archive.Wait()
}

// HasVideo reports whether a table's main camera is on air and sending pictures.
func (c *Cameras) HasVideo(table string) (hasVideo bool) {
	c.Show(table, func(shown *wire.Video) {
		main, isOnAir := shown.Cameras[config.MainCamera]
		hasVideo = isOnAir && !main.Stalled
	})
	return hasVideo
}

// Still returns a recent picture from a camera, or the zero File if there is none.
func (c *Cameras) Still(camera video.Camera) (recordings.File, error) {
	if !c.isStudio(camera.Table) {
		return recordings.File{}, ErrNoVideo(camera.Table)
	}
	return c.Archive.Still(camera)
}

// Show calls see with a table's cameras, unless it is a table that cannot have any. The relay is locked during the call, so
// if see sends the list to a client, no later change can overtake it.
func (c *Cameras) Show(table string, see func(*wire.Video)) {
	if !c.isStudio(table) {
		return
	}
	if c.relay.Load() == nil {
		c.showing.Lock()
		defer c.showing.Unlock()
		see(c.allCameras(table, nil))
		return
	}
	c.relay.Load().Show(table, func(live map[string]video.Live) { see(c.allCameras(table, live)) })
}

// Announce sends a table's cameras to its clients on this node. Call it when the cameras on another node have changed.
func (c *Cameras) Announce(table string) {
	c.Show(table, func(cameras *wire.Video) { c.deliver(table, cameras) })
}

// relayChanged is called by the relay, which is locked, when one of a table's cameras comes or goes.
func (c *Cameras) relayChanged(table string, live map[string]video.Live) {
	if c.Peers != nil {
		c.Peers.ShareCameras(table, c.ownCameras(table, live))
	}
	c.deliver(table, c.allCameras(table, live))
}

func (c *Cameras) deliver(table string, cameras *wire.Video) {
	c.Hub.Deliver(feed.ToTable(table, wire.Message{Type: "video", Video: cameras}.Encode()))
}

// ownCameras describes the cameras that are live on this node's relay.
func (c *Cameras) ownCameras(table string, live map[string]video.Live) map[string]wire.Camera {
	cameras := map[string]wire.Camera{}
	for name, camera := range live {
		cameras[name] = describe(camera, c.WatchPath(video.Camera{Table: table, Name: name}))
	}
	return cameras
}

func describe(live video.Live, address string) wire.Camera {
	return wire.Camera{WHEP: address, Take: live.Take, By: live.By, Stalled: live.IsStalled}
}

// camerasAtMediaMTX describes a table's cameras that are live there.
func (c *Cameras) camerasAtMediaMTX(table string) map[string]wire.Camera {
	cameras := map[string]wire.Camera{}
	for name, live := range c.mediaMTX.Live(table) {
		camera := video.Camera{Table: table, Name: name}
		described := describe(live, c.mediaMTX.WatchURL(camera))
		described.Grants = c.GrantPath(camera)
		cameras[name] = described
	}
	return cameras
}

// allCameras adds the cameras of other nodes and of outside servers to this node's own. If two have the same name, the one
// that is added later wins.
func (c *Cameras) allCameras(table string, live map[string]video.Live) *wire.Video {
	cameras := c.ownCameras(table, live)
	if c.Peers != nil {
		maps.Copy(cameras, c.Peers.Cameras(table))
	}
	if c.mediaMTX != nil {
		cameras = c.camerasAtMediaMTX(table)
	}
	spec, _ := c.Tables.Studio(table)
	for name, address := range spec.Outside {
		cameras[name] = wire.Camera{WHEP: address}
	}
	return &wire.Video{Cameras: cameras, NeedsGrants: c.mediaMTX != nil}
}
