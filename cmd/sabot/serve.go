package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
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
}

func (c *serveCommand) Run(ctx context.Context) error {
	cfg, err := config.Load(c.Config)
	if err != nil {
		return err
	}
	db, err := store.Serve(ctx, c.Data)
	if err != nil {
		return err
	}
	defer db.Close()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Listen)
	if err != nil {
		return fmt.Errorf("cannot listen on %s (choose another address with --listen): %w", c.Listen, err)
	}
	defer listener.Close()
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	tables, err := server.Open(ctx, cfg, db, log, listener.Addr().String())
	if err != nil {
		return err
	}
	defer tables.Close()

	invitation, err := people.InviteFirstAdmin(ctx, db)
	if err != nil {
		return err
	}
	// One write, so that whoever reads only the first line does not break the pipe.
	greeting := fmt.Sprintf("Sabot is dealing at %s\n", addressOf(listener))
	if invitation != "" {
		greeting += fmt.Sprintf("To deal or supervise, create the admin with this one-time link: %s\n",
			addressOf(listener)+firstAdminPath+invitation)
	}
	fmt.Print(greeting)
	return serveUntil(ctx, listener, &http.Server{
		Handler:           tables,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
	})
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
