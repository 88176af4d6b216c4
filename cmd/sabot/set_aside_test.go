package main

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

const jammedAndOther = unthrottled + `
[[table]]
id = "t"
game = "baccarat"
betting_time = "500ms"
card_time = "0s"
result_time = "0s"
[[table]]
id = "other"
game = "baccarat"
betting_time = "50ms"
card_time = "0s"
result_time = "0s"
`

// jamRounds keeps the table "t" from storing a round in which someone has won or lost, until mend is called.
func jamRounds(t *testing.T, where store.Where) (mend func()) {
	const when = `BEFORE INSERT ON results FOR EACH ROW WHEN (NEW.book = 't')`
	create := `PRAGMA busy_timeout = 10000; CREATE TRIGGER jam ` + when + ` BEGIN SELECT RAISE(ABORT, 'jammed'); END`
	drop := `PRAGMA busy_timeout = 10000; DROP TRIGGER jam`
	if where.URL != "" {
		create = `CREATE FUNCTION jam() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'jammed'; END $$;
			CREATE TRIGGER jam ` + when + ` EXECUTE FUNCTION jam()`
		drop = `DROP TRIGGER jam ON results`
	}
	run := func(statements string) {
		_, err := servers.SQL(t, where).ExecContext(t.Context(), statements)
		gametest.Must(t, err)
	}
	run(create)
	return func() { run(drop) }
}

func TestAServerStartsAndPlaysOnWhileATableIsSetAside(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		in, log := install(t, jammedAndOther), &tabletest.Log{}
		supervisor := in.run("staff", "add", "Sam", "--role", "supervisor")
		mend := jamRounds(t, in.where())
		server := in.serve()
		token := server.Guest().Token
		servers.Until(t, "a bet is in time", func() bool {
			return server.As(token).Post(commands, betOnPlayer(server.Look(table).Round, 0)).Status == http.StatusOK
		})
		servers.Until(t, "the table is set aside", func() bool { return server.Look(table).SetAside })

		server.kill()
		in.log = io.MultiWriter(in.log, log)
		server = in.serve("--metrics", "127.0.0.1:0")
		player, before := server.As(token), server.Look("other").Round
		servers.Until(t, "the other table deals", func() bool { return server.Look("other").Round != before })
		server.As(supervisor).Do(table, "pause", "reason", "A fault")
		metrics := fetch(t, http.DefaultClient, regexp.MustCompile(`http://\S+/metrics`).FindString(log.String()))
		for _, line := range []string{`sabot_set_aside{table="t"} 1`, `sabot_set_aside{table="other"} 0`, `sabot_needs_supervisor{table="t"} 1`} {
			if !strings.Contains(metrics, line) {
				t.Errorf("the metrics lack %s", line)
			}
		}
		if strings.Contains(metrics, `sabot_failed_batches_total{table="t"} 0`) || !strings.Contains(metrics, "sabot_failed_batches_total") {
			t.Error("the metrics count no failure")
		}
		if player.Balance() != "9999.00" || server.Page("/healthz").Status != http.StatusOK {
			t.Errorf("the player has %s, and /healthz says %s", player.Balance(), server.Page("/healthz").Body)
		}

		mend()
		servers.Until(t, "the round is paid", func() bool { return len(apitest.Into[wire.History](player.Get("/me/history")).Rounds) == 1 })
		if seen := server.Look(table); seen.SetAside {
			t.Errorf("the table is at %+v", seen.Status)
		}
		in.run("audit")
	})
}
