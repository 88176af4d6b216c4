package app

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"os"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/store"
)

// Server is a whole server process: its settings, its database and the addresses that it listens on.
type Server struct {
	Options

	Config *config.Config
	// Each value from Reloads makes the server read the settings file again.
	Reloads  <-chan os.Signal
	Database store.Where
	// Listen is the address of the API and the pages. Metrics is the address for Prometheus, or empty for none.
	Listen, Metrics string
	// Ready is called once the tables run, just before requests are served.
	Ready func(Greeting)
}

// Greeting is what the person who has started a server needs to know.
type Greeting struct {
	// URL is the address to open in a browser.
	URL string
	// FirstAdminLink is a one-time link that creates an admin. It is empty if there is an admin already.
	FirstAdminLink string
}

// Run serves until ctx ends, and then stops cleanly. It fails with [store.ErrFenced] if another server takes the tables over.
func (s Server) Run(ctx context.Context) error {
	db, err := store.Open(ctx, s.Database, s.purpose())
	if err != nil {
		return err
	}
	defer db.Close()
	listener, address, err := s.listenForClients(ctx)
	if err != nil {
		return err
	}
	defer listener.Close()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	app, err := Open(ctx, s.Config, db, s.Options, Host{HTTPAddress: listener.Addr().String(), Replaced: fail})
	if err != nil {
		return err
	}
	defer app.Close()
	if err := s.serveMetrics(ctx, app.metrics.Handler()); err != nil {
		return err
	}
	if err := s.greet(ctx, db, address); err != nil {
		return err
	}

	go s.reloadOnRequest(ctx, app)
	defer s.Log.Info("the server stops")
	err = serveUntil(ctx, listener, webServer(app.Handler(), s.Config.Network, s.Log))
	if cause := context.Cause(ctx); errors.Is(cause, store.ErrFenced) {
		return cause
	}
	return err
}

func (s Server) reloadOnRequest(ctx context.Context, app *App) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.Reloads:
		}
		file, err := config.Load(s.ConfigPath)
		if err == nil {
			err = app.Reload(ctx, file)
		}
		if err != nil {
			s.Log.Error("the settings file was not taken over, and nothing has changed", "error", err)
		}
	}
}

func (s Server) purpose() store.Purpose {
	if s.NATS.URL != "" {
		return store.ToJoin
	}
	return store.ToServe
}

// listenForClients opens the main listener, with TLS if the settings have a key. It also returns the server's URL.
func (s Server) listenForClients(ctx context.Context) (net.Listener, string, error) {
	listener, err := listen(ctx, "--listen", s.Listen)
	if err != nil {
		return nil, "", err
	}
	network := s.Config.Network
	if network.TLSKey == "" {
		return listener, cmp.Or(network.PublicURL, "http://"+hostOf(listener)), nil
	}
	secure, err := withTLS(listener, network, s.Log)
	if err != nil {
		_ = listener.Close()
		return nil, "", err
	}
	return secure, cmp.Or(network.PublicURL, "https://"+hostOf(listener)), nil
}

// serveMetrics serves the metrics in the background until ctx ends, if they have an address.
func (s Server) serveMetrics(ctx context.Context, handler http.Handler) error {
	if s.Metrics == "" {
		return nil
	}
	listener, err := listen(ctx, "--metrics", s.Metrics)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	s.Log.Info("metrics are served", "address", "http://"+hostOf(listener)+"/metrics")
	go webServer(handler, config.Network{}, s.Log).Serve(listener) //nolint:errcheck // It ends when its listener is closed.
	return nil
}

// greet calls Ready. Every start replaces the previous start's link for the first admin, whether or not Ready shows the new one.
func (s Server) greet(ctx context.Context, db *store.Store, address string) error {
	invitation, err := staff.InviteFirstAdmin(ctx, db)
	if err != nil {
		return err
	}
	greeting := Greeting{URL: address}
	if invitation != "" {
		greeting.FirstAdminLink = address + staff.FirstAdminPath + invitation
	}
	s.Ready(greeting)
	return nil
}
