package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"strings"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/cluster"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/transport/api"
)

type serveCommand struct {
	dataFlags

	Listen string `help:"The address to listen on (default: ${default})." default:"127.0.0.1:8080" placeholder:"ADDR"`
	Config string `help:"A settings file in TOML. Without one, the default lobby is served." placeholder:"FILE"`

	NATS string   `name:"nats" help:"A NATS server, to run as one node of several on --database." env:"SABOT_NATS" placeholder:"URL"`
	Own  []string `help:"The only tables that this node may own (default: all)." placeholder:"ID"`

	NATSCredentials string `name:"nats-credentials" help:"A .creds file to sign in to NATS with." placeholder:"FILE"`
	NATSCertificate string `name:"nats-certificate" help:"A client certificate for NATS, in PEM." placeholder:"FILE" and:"nats-client"`
	NATSKey         string `name:"nats-key" help:"The key of that certificate." placeholder:"FILE" and:"nats-client"`
	NATSAuthority   string `name:"nats-ca" help:"The authority of NATS's own certificate (default: the system's)." placeholder:"FILE"`

	Metrics   string `help:"An address of its own for Prometheus, such as 127.0.0.1:9464 (default: none)." placeholder:"ADDR"`
	LogFormat string `help:"text or json (default: ${default})." enum:"text,json" default:"text"`
}

func (c *serveCommand) Validate() error {
	switch {
	case c.NATS != "" && c.Database == "":
		return errors.New("--nats needs --database: the nodes share one PostgreSQL database")
	case c.NATS == "" && len(c.Own) > 0:
		return errors.New("--own needs --nats: a lone server owns every table")
	case c.NATS == "" && c.broker() != cluster.Broker{}:
		return errors.New("--nats-credentials, --nats-certificate and --nats-ca need --nats")
	}
	return nil
}

func (c *serveCommand) broker() cluster.Broker {
	return cluster.Broker{
		URL: c.NATS, Credentials: c.NATSCredentials, Certificate: c.NATSCertificate, Key: c.NATSKey, Authority: c.NATSAuthority,
	}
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
	options := api.Options{Log: log, HTTPAddress: listener.Addr().String(), NATS: c.broker(), Own: c.Own, Replaced: fail}
	tables, err := api.Open(ctx, cfg, db, options)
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
	err = serveUntil(ctx, listener, webServer(tables, cfg.Network, log))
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
	go webServer(metrics, config.Network{}, log).Serve(private) //nolint:errcheck // It ends when its listener is closed.
	return nil
}
