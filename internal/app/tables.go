package app

import (
	"context"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/cluster"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// tableHost is the [catalogue.Host] of a lone server or of a node.
type tableHost struct {
	app     *App
	options table.Options
	// httpAddress is [Host.HTTPAddress].
	httpAddress string
}

// Prepare leaves the video relay's UDP port alone until a person deals at some table.
func (h tableHost) Prepare(spec config.Table) {
	if spec.Setup.Studio {
		h.app.cameras.OpenRelay(h.app.config.Video, h.httpAddress)
	}
}

func (h tableHost) Add(ctx context.Context, spec config.Table) error {
	if h.app.node != nil {
		return h.app.node.Add(spec)
	}
	lease := func(id string) (table.Lease, error) { return h.app.store.LeaseToLoneServer(ctx, id) }
	return h.app.tables.Open([]config.Table{spec}, lease, h.options)
}

func (h tableHost) Share(ctx context.Context) {
	if h.app.node != nil {
		h.app.node.ShareCatalogue(ctx)
	}
}

// startTables fills the registry, as a lone server or as a node of a cluster.
func (a *App) startTables(ctx context.Context, options Options, process Host) error {
	specs, err := a.catalogue.Load(ctx)
	if err != nil {
		return err
	}
	host := tableHost{app: a, httpAddress: process.HTTPAddress, options: table.Options{
		Hub:          a.hub,
		Log:          a.log,
		Directory:    a.directory,
		Wallets:      a.wallets,
		Policy:       step.PolicyOf(a.config),
		Restores:     a.installation.Restores,
		LargestBatch: a.config.Limits.CommandsPerCommit,
	}}
	if options.NATS.URL == "" {
		host.options.Replaced = process.Replaced
		err = host.startAlone(ctx, specs)
	} else {
		err = host.startInCluster(ctx, specs, options)
	}
	if err == nil {
		a.catalogue.RunOn(host)
		a.directory.Share = host.Share
	}
	return err
}

// startAlone runs every table in this process.
func (h tableHost) startAlone(ctx context.Context, specs []config.Table) error {
	for _, spec := range specs {
		h.Prepare(spec)
		if err := h.Add(ctx, spec); err != nil {
			return err
		}
	}
	return nil
}

// startInCluster joins the other nodes, which share the tables out among them.
func (h tableHost) startInCluster(ctx context.Context, specs []config.Table, options Options) error {
	a := h.app
	node, err := cluster.Connect(cluster.Options{
		Options:         h.options,
		Broker:          options.NATS,
		Own:             options.Own,
		Store:           a.store,
		Installation:    a.installation,
		Registry:        a.tables,
		RetellBalances:  a.cashier.Retell,
		CamerasChanged:  a.cameras.Announce,
		FollowCatalogue: a.followSettings,
	}, specs)
	if err != nil {
		return err
	}
	a.node = node
	// The cameras must be ready before the node starts, because it then announces the other nodes' cameras.
	a.cameras.Peers = node
	for _, spec := range specs {
		h.Prepare(spec)
	}
	return node.Start(ctx)
}

// refreshLobby fetches the listings of the tables that other nodes run. A lone server's listings are always current.
func (a *App) refreshLobby(ctx context.Context) {
	if a.node != nil {
		a.node.CatchUp(ctx)
	}
}

func (a *App) lookAtLobby(ctx context.Context) wire.Lobby {
	a.refreshLobby(ctx)
	return a.tables.Listing()
}

// studioTables presents the registry as [cameras.Tables]. The studio's packages cannot import the engine's.
type studioTables struct{ registry *registry.Registry }

func (s studioTables) Studio(id string) (config.Table, bool) {
	t, err := s.registry.Table(id)
	if err != nil || !t.Spec().Setup.Studio {
		return config.Table{}, false
	}
	return t.Spec(), true
}

func (s studioTables) Dealer(id string) string {
	t, err := s.registry.Table(id)
	if err != nil {
		return ""
	}
	return t.Listing().Dealer
}
