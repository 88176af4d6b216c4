//go:build unix

package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// serveWithFewFiles starts a server that can open only 256 files, of which one address may hold 32 as HTTP connections.
func serveWithFewFiles(t *testing.T, settings string) apitest.Client {
	cmd := install(t, settings).command("serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml")
	//nolint:gosec // The arguments are those of this test's own program.
	limited := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `ulimit -n 256 && exec "$@"`, "sh"}, cmd.Args...)...)
	limited.Dir, limited.Env = cmd.Dir, cmd.Env
	address, _, _ := strings.Cut(strings.TrimPrefix(greetingOf(t, limited, ""), "Sabot is dealing at "), "\n")
	return apitest.Client{T: t, URL: address}
}

// idleConnection returns a connection on which one request has been answered.
func idleConnection(t *testing.T, server apitest.Client) net.Conn {
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(server.URL, "http://"))
	gametest.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	gametest.Must(t, askForHealth(conn))
	return conn
}

func askForHealth(conn net.Conn) error {
	_ = conn.SetDeadline(time.Now().Add(30 * time.Second)) // It only turns a test that would hang into one that fails.
	if _, err := fmt.Fprint(conn, "HEAD /healthz HTTP/1.1\r\nHost: sabot\r\n\r\n"); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(conn), &http.Request{Method: http.MethodHead})
	if err != nil {
		return err
	}
	return response.Body.Close()
}

func TestOneAddressCannotUseUpTheOpenFiles(t *testing.T) {
	t.Parallel()
	server := serveWithFewFiles(t, "")
	var streams []*apitest.Stream
	for range 3 {
		player := server.Guest()
		for range 20 {
			streams = append(streams, player.Stream("baccarat"))
		}
	}
	for range 400 {
		idleConnection(t, server)
	}
	for range 32 {
		server.Stream("baccarat")
	}
	_, refused := server.TryStream("baccarat")
	refused.Refused(429, "too_many_connections")

	for _, signedIn := range streams {
		signedIn.Send(`{"type": "ping"}`)
		signedIn.Next("pong")
	}
}

func TestATrustedProxyKeepsAllOfItsConnections(t *testing.T) {
	t.Parallel()
	server := serveWithFewFiles(t, "[network]\ntrusted_proxies = [\"127.0.0.1\"]\n")
	var pool []net.Conn
	for range 100 {
		pool = append(pool, idleConnection(t, server))
	}
	for _, conn := range pool {
		gametest.Must(t, askForHealth(conn))
	}
}
