package app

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

// shutdownGrace is how long requests in progress get to finish when the server stops.
const shutdownGrace = 5 * time.Second

// listen opens a TCP listener. Its error names the flag with which to choose another address.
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

// serveUntil serves until ctx ends, and then shuts the web server down.
func serveUntil(ctx context.Context, listener net.Listener, web *http.Server) error {
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if web.Shutdown(grace) != nil {
		// Whatever was acknowledged is durable, so nothing is lost by cutting off the rest.
		return web.Close()
	}
	return nil
}

// hostOf returns the host and port at which a browser on this machine reaches a listener.
func hostOf(listener net.Listener) string {
	if tcp, ok := listener.Addr().(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		return "localhost:" + strconv.Itoa(tcp.Port)
	}
	return listener.Addr().String()
}
