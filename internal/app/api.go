package app

import (
	"net/http"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/approvals"
	"github.com/sabot-games/sabot/internal/engine/lobby"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/people/chat"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/records/privacy"
	"github.com/sabot-games/sabot/internal/transport/api"
	"github.com/sabot-games/sabot/internal/transport/office"
)

func (a *App) newAPI(site http.Handler, lobbyFeed *lobby.Feed, version string) *api.API {
	talk := chat.New(a.store, a.hub, a.directory)
	protection := playerprotection.Service{Store: a.store, Hub: a.hub, Config: a.config, Directory: a.directory, Register: a.register}
	eraser := privacy.Eraser{Store: a.store, Hub: a.hub}
	requests := approvals.Approvals{Store: a.store, Tables: a.tables}
	backOffice := &office.Office{
		Store: a.store, Config: a.config, Lobby: a.tables, Catalogue: a.catalogue, Chat: talk, Protection: protection,
		Dealers: a.dealers, Approvals: requests, Log: a.log, Visitor: api.Visitor, TokenOf: api.TokenOf,
		Directory: a.directory, Statements: a.statements, Wallets: a.wallets, Archive: a.cameras.Archive,
		Eraser: eraser, Scanner: a.scanner, SelfCheck: a.selfCheck, Checkpoints: a.checkpoints, Version: version,
	}
	health := &health{store: a.store, node: a.node, log: a.log}
	return api.New(a.jobs.running, api.Features{
		Config:       a.config,
		Installation: a.installation,
		Store:        a.store,
		Log:          a.log,
		Hub:          a.hub,
		Tables:       a.tables,
		Catalogue:    a.catalogue,
		Directory:    a.directory,
		Statements:   a.statements,
		RefreshLobby: a.refreshLobby,
		Lobby:        lobbyFeed,
		Meters:       a.meters,
		Cameras:      a.cameras,
		Cashier:      a.cashier,
		Wallets:      a.wallets,
		Protection:   protection,
		Chat:         talk,
		Guests:       cashier.NewGuests(a.store, a.config, ledger.Denomination{IsWhole: a.installation.IsWhole}),
		Gate:         staff.NewGate(a.store, a.config.Staff.RequireSecondFactor, a.log),
		Approvals:    requests,
		Refusals:     a.refusals,
		Dealers:      a.dealers,
		Metrics:      a.metrics,
		Sessions:     a.sessions,
		Eraser:       eraser,
		SelfCheck:    a.selfCheck,
		Version:      version,
		Health:       health.check,
		Office:       backOffice.Handler(),
		Pages:        site,
	})
}
