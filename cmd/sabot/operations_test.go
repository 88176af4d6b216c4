package main

import (
	"bufio"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

func TestAStopOnSIGTERMLosesNothing(t *testing.T) {
	e := newEvening(t, "baccarat", "dealer = \"human\"\nburn = false\nbetting_time = \"1h\"")
	e.server.As(e.dealer).Do(table, "new-shoe")
	acknowledged := e.betUntil(syscall.SIGTERM, e.server.As(e.dealer).Do(table, "open").Round)
	gametest.Must(t, e.server.cmd.Wait())
	e.restart()
	for i, token := range e.players {
		// Unlike after a kill, no bet is in doubt.
		if stake := e.stakeOf(token); stake != money.Amount(acknowledged[i])*1_00 {
			t.Errorf("%d bets were acknowledged, and %s is on the table", acknowledged[i], stake)
		}
	}
}

func fetch(t *testing.T, client *http.Client, address string) string {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	gametest.Must(t, err)
	response, err := client.Do(request)
	gametest.Must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	gametest.Must(t, err)
	return string(body)
}

func TestTLSWithLogsInJSONAndMetricsOnAPortOfTheirOwn(t *testing.T) {
	// The library's own test server has a certificate for loopback, and a client that trusts it.
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	in := install(t, "[network]\ntls_certificate = \"cert.pem\"\ntls_key = \"key.pem\"")
	in.fails("network.tls_certificate", "serve", "--config", "sabot.toml", "--listen", "127.0.0.1:0")
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	write := func(name, kind string, content []byte) error {
		return os.WriteFile(filepath.Join(in.folder, name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600)
	}
	gametest.Must(t, errors.Join(err, write("cert.pem", "CERTIFICATE", lender.Certificate().Raw), write("key.pem", "PRIVATE KEY", key)))

	cmd := in.command("serve", "--config", "sabot.toml", "--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--log-format", "json")
	greeting, greetingErr := cmd.StdoutPipe()
	log, logErr := cmd.StderrPipe()
	gametest.Must(t, errors.Join(greetingErr, logErr, cmd.Start()))
	defer process{cmd: cmd}.kill()
	var logged struct{ Address string }
	gametest.Must(t, json.NewDecoder(log).Decode(&logged))
	line, _ := bufio.NewReader(greeting).ReadString('\n')
	_, public, _ := strings.Cut(strings.TrimSpace(line), " at ")

	if health := fetch(t, lender.Client(), public+"/healthz"); !strings.HasPrefix(public, "https://") || health != "ok\n" {
		t.Errorf("%s answers %q", public, health)
	}
	const gauge = `sabot_players{table="baccarat"} 0`
	if !strings.Contains(fetch(t, http.DefaultClient, logged.Address), gauge) ||
		strings.Contains(fetch(t, lender.Client(), public+"/metrics"), gauge) {
		t.Error("the metrics are not on their own port alone")
	}
}
