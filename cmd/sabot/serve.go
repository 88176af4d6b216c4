package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/people"
	"github.com/sabot-games/sabot/internal/server"
	"github.com/sabot-games/sabot/internal/store"
)

// farewell is how long requests in progress get when the server is told to stop.
const farewell = 5 * time.Second

type serveCommand struct {
	dataFlags

	Listen string `help:"The address to listen on (default: ${default})." default:"127.0.0.1:8080" placeholder:"ADDR"`
	Config string `help:"A settings file in TOML. Without one, the default lobby is served." placeholder:"FILE"`

	NATS string   `name:"nats" help:"A NATS server, to run as one node of several on --database." env:"SABOT_NATS" placeholder:"URL"`
	Own  []string `help:"The only tables that this node may own (default: all)." placeholder:"ID"`

	Metrics   string `help:"An address of its own for Prometheus, such as 127.0.0.1:9464 (default: none)." placeholder:"ADDR"`
	LogFormat string `help:"text or json (default: ${default})." enum:"text,json" default:"text"`
}

func (c *serveCommand) Validate() error {
	switch {
	case c.NATS != "" && c.Database == "":
		return errors.New("--nats needs --database: the nodes share one PostgreSQL database")
	case c.NATS == "" && len(c.Own) > 0:
		return errors.New("--own needs --nats: a lone server owns every table")
	}
	return nil
}

func (c *serveCommand) logger() *slog.Logger {
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, nil))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, nil))
}

func (c *serveCommand) Run(ctx context.Context) error {
	cfg, err := config.Load(c.Config)
	if err != nil {
		return err
	}
	purpose := store.ToServe
	if c.NATS != "" {
		purpose = store.ToJoin
	}
	db, err := c.open(ctx, purpose)
	if err != nil {
		return err
	}
	defer db.Close()
	log := c.logger()
	listener, err := listen(ctx, "--listen", c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	address := addressOf(listener)
	if cfg.Network.TLSKey != "" {
		if listener, err = withTLS(listener, cfg.Network, log); err != nil {
			return err
		}
		address = strings.Replace(address, "http", "https", 1)
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	options := server.Options{Log: log, HTTPAddress: listener.Addr().String(), NATS: c.NATS, Own: c.Own, Replaced: fail}
	tables, err := server.Open(ctx, cfg, db, options)
	if err != nil {
		return err
	}
	defer tables.Close()
	if err := c.serveMetrics(ctx, tables.Metrics(), log); err != nil {
		return err
	}
	if err := greet(ctx, db, cmp.Or(cfg.Network.PublicURL, address)); err != nil {
		return err
	}
	defer log.Info("the server stops")
	err = serveUntil(ctx, listener, webServer(tables, log))
	if cause := context.Cause(ctx); errors.Is(cause, store.ErrFenced) {
		return cause
	}
	return err
}

// serveMetrics does so in the background, until ctx ends.
func (c *serveCommand) serveMetrics(ctx context.Context, metrics http.Handler, log *slog.Logger) error {
	if c.Metrics == "" {
		return nil
	}
	private, err := listen(ctx, "--metrics", c.Metrics)
	if err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { _ = private.Close() })
	log.Info("metrics are served", "address", addressOf(private)+"/metrics")
	go webServer(metrics, log).Serve(private) //nolint:errcheck // It ends when its listener is closed.
	return nil
}

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s (choose another address with %s): %w", address, flag, err)
	}
	return listener, nil
}

func greet(ctx context.Context, db *store.Store, address string) error {
	invitation, err := people.InviteFirstAdmin(ctx, db)
	if err != nil {
		return err
	}
	// One write, so that whoever reads only the first line does not break the pipe.
	greeting := fmt.Sprintf("Sabot is dealing at %s\n", address)
	if invitation != "" {
		greeting += fmt.Sprintf("To deal or supervise, create the admin with this one-time link: %s\n", address+people.FirstAdminPath+invitation)
	}
	fmt.Print(greeting)
	return nil
}

func webServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
	}
}

func serveUntil(ctx context.Context, listener net.Listener, web *http.Server) error {
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewell)
	defer cancel()
	if web.Shutdown(last) != nil {
		// Whatever was acknowledged is durable, so nothing is lost by cutting off the rest.
		return web.Close()
	}
	return nil
}

// addressOf returns an address that a browser on this machine can open.
func addressOf(listener net.Listener) string {
	if tcp, ok := listener.Addr().(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(tcp.Port)
	}
	return "http://" + listener.Addr().String()
}
