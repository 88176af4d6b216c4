package app

import (
	"context"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/cluster"
	"github.com/sabot-games/sabot/internal/engine/registry"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// startTables fills the registry and opens the video relay, as a lone server or as a node of a cluster.
func (a *App) startTables(ctx context.Context, options Options, host Host) error {
	tableOptions := table.Options{
		Hub:          a.hub,
		Log:          a.log,
		Reminder:     a.config.Protection.Reminder.Duration,
		Restores:     a.installation.Restores,
		LargestBatch: a.config.Limits.CommandsPerCommit,
	}
	if options.NATS.URL == "" {
		return a.startAlone(ctx, tableOptions, host)
	}
	return a.startInCluster(ctx, tableOptions, options, host)
}

// startAlone runs every table in this process.
func (a *App) startAlone(ctx context.Context, tableOptions table.Options, host Host) error {
	tableOptions.Replaced = host.Replaced
	lease := func(id string) (table.Lease, error) { return a.store.LeaseToLoneServer(ctx, id) }
	if err := a.tables.Open(a.config.Tables, lease, tableOptions); err != nil {
		return err
	}
	a.openRelay(host)
	return nil
}

// startInCluster joins the other nodes, which share the tables out among them.
func (a *App) startInCluster(ctx context.Context, tableOptions table.Options, options Options, host Host) error {
	node, err := cluster.Connect(cluster.Options{
		Options:        tableOptions,
		Broker:         options.NATS,
		Own:            options.Own,
		Store:          a.store,
		Installation:   a.installation,
		Registry:       a.tables,
		RetellBalances: a.cashier.Retell,
		CamerasChanged: a.cameras.Announce,
	}, a.config.Tables)
	if err != nil {
		return err
	}
	a.node = node
	// The cameras must be ready before the node starts, because it then announces the other nodes' cameras.
	a.cameras.Peers = node
	a.openRelay(host)
	return node.Start(ctx)
}

// openRelay leaves the UDP port alone unless a person deals at some table.
func (a *App) openRelay(host Host) {
	if a.tables.HasStudio() {
		a.cameras.OpenRelay(a.config.Video, host.HTTPAddress)
	}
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
