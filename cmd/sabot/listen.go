package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/transport/api"
)

// farewell is how long requests in progress get when the server is told to stop.
const farewell = 5 * time.Second

func listen(ctx context.Context, flag, address string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s (choose another address with %s): %w", address, flag, err)
	}
	return listener, nil
}

func webServer(handler http.Handler, network config.Network, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ConnState:         api.LimitConnections(network, log),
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
