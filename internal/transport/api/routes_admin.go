package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/engine/watchdog"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// adminRoutes make, change and close tables while the server runs, and have the server check itself.
type adminRoutes struct {
	catalogue *catalogue.Catalogue
	selfCheck *watchdog.SelfCheck
}

func (g adminRoutes) addTo(rt *router) {
	handle(rt, route{"GET /admin/tables", "list-table-settings", forAdmins, "Every table's settings"}, g.list)
	handle(rt, route{"GET /admin/tables/{id}", "get-table-settings", forAdmins, "One table's settings"}, g.get)
	handle(rt, route{"POST /admin/tables/{id}/close", "close-table", forAdmins, "Finish what is in play, and close"}, g.setOpen(false))
	handle(rt, route{"POST /admin/tables/{id}/reopen", "reopen-table", forAdmins, "Open a closed table again"}, g.setOpen(true))

	handle(rt, route{"POST /admin/self-check", "run-self-check", forAdmins, "Check this node's program and settings"}, g.checkSelf)
	put := route{"PUT /admin/tables/{id}", "put-table", forAdmins, "Make a table, or change the keys of its [[table]] that are named"}
	handlePatch[config.Keys](rt, put, config.LargestKeys, g.put)
}

func (g adminRoutes) checkSelf(ctx context.Context, c caller, _ *struct{}) (watchdog.SelfCheckResult, error) {
	return g.selfCheck.Run(ctx, c.Name)
}

func (g adminRoutes) settingsOf(entry catalogue.Entry) wire.TableSettings {
	settings := wire.TableSettings{
		ID: entry.ID, Closed: entry.IsClosed(), InFile: entry.IsInFile, Version: entry.Version, Settings: entry.Keys, RTPs: []wire.BetRTP{},
	}
	table, _ := entry.Table(g.catalogue.Config) // A closed table whose settings no longer hold has no returns.
	for _, rtp := range table.Setup.RTPs {
		settings.RTPs = append(settings.RTPs, wire.BetRTP{Bet: rtp.Bet, RTP: odds.Float(rtp.Share)})
	}
	return settings
}

func (g adminRoutes) list(ctx context.Context, _ caller, _ *struct{}) (wire.AllTableSettings, error) {
	entries, err := store.Get(ctx, g.catalogue.Store, catalogue.Entries)
	all := wire.AllTableSettings{Tables: make([]wire.TableSettings, len(entries))}
	for i, entry := range entries {
		all.Tables[i] = g.settingsOf(entry)
	}
	return all, err
}

func (g adminRoutes) get(ctx context.Context, _ caller, in *AtTable) (wire.TableSettings, error) {
	entry, err := store.Get(ctx, g.catalogue.Store, func(tx *store.Tx) (catalogue.Entry, error) { return catalogue.Find(tx, in.Table) })
	return g.settingsOf(entry), err
}

func (g adminRoutes) setOpen(isOpen bool) func(context.Context, caller, *AtTable) (wire.TableSettings, error) {
	return func(ctx context.Context, c caller, in *AtTable) (wire.TableSettings, error) {
		entry, err := g.catalogue.SetOpen(ctx, c.Name, in.Table, isOpen)
		return g.settingsOf(entry), err
	}
}

func (g adminRoutes) put(ctx context.Context, c caller, in patch) (_ wire.TableSettings, err error) {
	edit := catalogue.Edit{By: c.Name, ID: in.id, Seen: in.seen}
	if edit.Patch, err = config.PatchOf(in.body); err != nil {
		return wire.TableSettings{}, refusal.Invalid("malformed", "The request cannot be read: %s.", err)
	}
	entry, err := g.catalogue.Put(ctx, edit)
	return g.settingsOf(entry), err
}
