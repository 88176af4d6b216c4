package main

import (
	"context"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
)

func metricsAddressIn(t *testing.T, log *tabletest.Log) (address string) {
	servers.Until(t, "the log has the metrics' address", func() bool {
		address = regexp.MustCompile(`http://\S+/metrics`).FindString(log.String())
		return address != ""
	})
	return address
}

func TestTheMetricsFollowAWalletThroughAnOutage(t *testing.T) {
	t.Parallel()
	in, log := install(t, walletStudio+`accept_time = "10s"`), &tabletest.Log{}
	in.log = io.MultiWriter(in.log, log)
	admin := in.serve("--metrics", "127.0.0.1:0").As(in.run("staff", "add", "Ada", "--role", "admin"))
	address := metricsAddressIn(t, log)
	await := func(wanted ...string) {
		t.Helper()
		servers.Until(t, "the metrics have "+strings.Join(wanted, " and "), func() bool {
			lines := strings.Split(fetch(t, http.DefaultClient, address), "\n")
			return !slices.ContainsFunc(wanted, func(line string) bool { return !slices.Contains(lines, line) })
		})
	}
	lucky := wallettest.AddOperator(admin, "lucky", &wallettest.Wallet{Form: operators.Hub88}, nil)
	wallettest.AddOperator(admin, "idle", &wallettest.Wallet{Form: operators.Hub88}, nil)
	admin.Do("studio", "new-shoe")
	admin.Do("studio", "open")
	for _, user := range []string{"ann", "bob", "spent"} {
		lucky.Deposit(user, 10_00)
		lucky.Launch(user, "studio").Do("studio", "bet", "bets", apitest.Fields{"player": "10.00"})
	}
	lucky.Deposit("spent", -10_00)
	admin.Do("studio", "close")
	await(
		`sabot_wallet_calls_total{call="bet",operator="lucky",result="ok"} 2`,
		`sabot_wallet_calls_total{call="bet",operator="lucky",result="refused"} 1`,
		`sabot_wallet_down{operator="lucky"} 0`,
	)

	// Both wins are held up at first. Then they fail, and are retried until they count as stuck.
	holding, release := context.WithCancel(t.Context())
	defer release()
	lucky.SetFaults(func(call wallettest.Request) wallettest.Fault {
		if call.Kind == "win" {
			<-holding.Done()
		}
		return wallettest.Error500
	})
	admin.Deal("studio", "9S 2H KD 5C")
	admin.Do("studio", "confirm")
	await(`sabot_wallet_open_calls{operator="lucky"} 2`, `sabot_wallet_stuck_calls{operator="lucky"} 0`)
	release()
	await(
		`sabot_wallet_down{operator="lucky"} 1`, `sabot_wallet_stuck_calls{operator="lucky"} 2`,
		`sabot_wallet_down{operator="idle"} 0`, `sabot_wallet_open_calls{operator="idle"} 0`, `sabot_wallet_stuck_calls{operator="idle"} 0`,
	)

	lucky.SetFaults(nil)
	await(
		`sabot_wallet_calls_total{call="win",operator="lucky",result="ok"} 2`,
		`sabot_wallet_down{operator="lucky"} 0`, `sabot_wallet_open_calls{operator="lucky"} 0`, `sabot_wallet_stuck_calls{operator="lucky"} 0`,
	)
	metrics := fetch(t, http.DefaultClient, address)
	for _, series := range []string{
		`sabot_wallet_calls_total{call="win",operator="lucky",result="no_answer"}`, `sabot_wallet_call_seconds_count{operator="lucky"}`,
	} {
		if !strings.Contains(metrics, series) {
			t.Errorf("the metrics lack %s", series)
		}
	}
}
