package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// everyRow returns all that an SQLite file holds, but for the tables that note a backup.
func everyRow(t *testing.T, folder string) (lines []string) {
	db := servers.SQL(t, store.Where{Folder: folder})
	var tables string
	const query = `SELECT group_concat(name) FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'goose%' AND name <> 'installation'`
	gametest.Must(t, db.QueryRowContext(t.Context(), query).Scan(&tables))
	for table := range strings.SplitSeq(tables, ",") {
		var columns, rows string
		const quoted = `SELECT group_concat('quote(' || name || ')', ' || ') FROM pragma_table_info(?)`
		gametest.Must(t, db.QueryRowContext(t.Context(), quoted, table).Scan(&columns))
		all := fmt.Sprintf(`SELECT coalesce(group_concat(%s, char(10)), '') FROM %s`, columns, table)
		gametest.Must(t, db.QueryRowContext(t.Context(), all).Scan(&rows))
		for row := range strings.Lines(rows) {
			lines = append(lines, table+" "+strings.TrimSpace(row))
		}
	}
	return slices.DeleteFunc(slices.Sorted(slices.Values(lines)), func(line string) bool { return strings.HasPrefix(line, "sqlite_sequence") })
}

func TestAFolderMovesIntoPostgresInMidRoundAndComesBackAsABackup(t *testing.T) {
	postgres := servers.StartPostgres(t)
	database := postgres.NewDatabase(t)
	h := &hall{installation: install(t, unthrottled+studioTable+soloTable)}
	h.fill(h.serve())
	h.run("key", "add", "site")
	h.playThrough(func() {})
	player := h.door.As(h.door.Guest().Token)
	player.Do("solo", "deal", "bets", apitest.Fields{"tie": "5.00"})
	player.Do("solo", "shuffle")
	player.Post("/tables/t/chat", apitest.Fields{"text": "Țuică 🂡"})
	h.betThrough(func() {})

	h.fails("another server is already using", "move", "--database", database)
	h.door.kill()
	h.run("move", "--database", database)
	h.fails("has been moved", "serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml")
	h.fails("has been moved", "key", "revoke", "site")
	h.fails("has been moved", "move", "--database", postgres.NewDatabase(t))

	h.installation = h.on("--database", database)
	restored := filepath.Join(h.folder, "restored")
	gametest.Must(t, os.Mkdir(restored, 0o700))
	h.run("backup", filepath.Join(restored, store.FileName))
	if before, after := everyRow(t, filepath.Join(h.folder, "sabot-data")), everyRow(t, restored); !slices.Equal(before, after) {
		t.Errorf("%d rows went into PostgreSQL, and %d came back, or other ones", len(before), len(after))
	}
	h.fails("has been used already", "move", "--data", restored, "--database", database)

	h.door = h.serve()
	h.deal()
	h.payOnce()
	h.door.Guest().Post("/tables/t/chat", apitest.Fields{"text": "Numbers go on"})
	h.run("staff", "add", "Another", "--role", "admin")
	h.playThrough(func() {})

	again := h.on("--database", postgres.NewDatabase(t))
	h.run("move", "--data", restored, "--database", again.data[1])
	if back := again.serve().As(h.players[0]); back.Balance() != "10020.00" || back.Look(table).Phase != "void" {
		t.Errorf("the restored table is %s, and a player has %s", back.Look(table).Phase, back.Balance())
	}
	again.run("audit")
}

func TestWrongAddressesOfPostgresAndNATSAreExplainedWithoutTheirPasswords(t *testing.T) {
	in, postgres, nats := install(t, ""), servers.StartPostgres(t), servers.StartNATS(t)
	database := postgres.NewDatabase(t)
	nats.Crash()
	for cause, args := range map[string][]string{
		"--nats needs --database":  {"serve", "--nats", nats.URL()},
		"--own needs --nats":       {"serve", "--own", "t"},
		"URL cannot be read":       {"audit", "--database", "postgres://a:hush%zz@127.0.0.1:port/"},
		`"missing" does not exist`: {"audit", "--database", "postgres://sabot:hush@" + postgres.Address() + "/missing"},
		"no Sabot has used it":     {"audit", "--database", postgres.NewDatabase(t)},
		"cannot connect to NATS":   {"serve", "--listen", "127.0.0.1:0", "--database", database, "--nats", "a:hush@" + nats.Address()},
		"NATS cannot be read":      {"serve", "--listen", "127.0.0.1:0", "--database", database, "--nats", "nats://a:hush%zz@127.0.0.1:port"},
	} {
		if said, err := in.command(args...).CombinedOutput(); err == nil || !strings.Contains(string(said), cause) ||
			strings.Contains(string(said), "hush") {
			t.Errorf("%v: %v, %s", args, err, said)
		}
	}
}
