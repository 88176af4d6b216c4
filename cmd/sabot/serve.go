package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/sabot-games/sabot/internal/app"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/engine/cluster"
	"github.com/sabot-games/sabot/internal/store"
)

type serveCommand struct {
	dataFlags

	Listen string `help:"The address to listen on (default: ${default})." default:"127.0.0.1:8080" placeholder:"ADDR"`
	Config string `help:"A settings file in TOML. Without one, the default lobby is served." placeholder:"FILE"`
	Check  bool   `help:"Check the settings against the database, and exit. Works beside a running server."`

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
	if c.Check {
		return c.check(ctx, cfg)
	}
	reloads := make(chan os.Signal, 1)
	// Without a file to read, SIGHUP keeps its usual meaning, so that closing the terminal stops the server.
	if c.Config != "" {
		signal.Notify(reloads, syscall.SIGHUP)
	}
	server := app.Server{
		Options: app.Options{
			Log: c.logger(), NATS: c.broker(), Own: c.Own, Folder: c.folder(), ConfigPath: c.Config, Version: releaseName(),
		},
		Config:   cfg,
		Reloads:  reloads,
		Database: c.where(),
		Listen:   c.Listen,
		Metrics:  c.Metrics,
		Ready:    greet,
	}
	return server.Run(ctx)
}

// check prints what a start with these settings would do to the tables.
func (c *serveCommand) check(ctx context.Context, cfg *config.Config) error {
	var changes []string
	err := c.withStore(ctx, func(db *store.Store) (err error) {
		changes, err = app.Check(ctx, cfg, db)
		return err
	})
	if errors.Is(err, store.ErrNoDatabase) {
		fmt.Println("The settings are valid. There is no database yet to check them against.")
		return nil
	}
	if err != nil {
		return err
	}
	fmt.Println("The settings are valid, and suit the database.")
	for _, change := range changes {
		fmt.Println(" ", change)
	}
	return nil
}
