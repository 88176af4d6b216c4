package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func formatOf(t *testing.T, where store.Where) (format int) {
	t.Helper()
	gametest.Must(t, servers.SQL(t, where).QueryRowContext(t.Context(), `SELECT max(version_id) FROM goose_db_version`).Scan(&format))
	return format
}

func execute(t *testing.T, where store.Where, statement string) {
	t.Helper()
	_, err := servers.SQL(t, where).ExecContext(t.Context(), statement)
	gametest.Must(t, err)
}

// wantUpgraded opens the database as a server does, and checks its report and its audit.
func wantUpgraded(t *testing.T, in installation, where store.Where) {
	t.Helper()
	db, err := store.Open(t.Context(), where, store.ToServe)
	gametest.Must(t, err)
	defer db.Close()
	wantTwoDaysReport(t, db)
	in.run("audit")
}

func TestTheUpgradeMendsTheStoredDays(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		in := install(t, "")
		where := in.layPacked(t, twoDaysOfFormat1)
		if where.URL != "" {
			// Days are in UTC, whatever the database's own time zone is.
			execute(t, where, `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET timezone = ''Asia/Tokyo''', current_database()); END $$`)
		}
		wantUpgraded(t, in, where)
	})
}

func TestAnUpgradeThatFailsHalfwayChangesNothingAndStartsAgain(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		in := install(t, "")
		where := in.layPacked(t, twoDaysOfFormat1)
		// The migration reads the corrections after it has changed the table and mended the standing stakes.
		execute(t, where, `UPDATE results SET detail = 'x' || detail WHERE correction > 0`)
		in.fails("the upgrade from format 1 to 2 failed", "serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml")

		var stakes int
		const query = `SELECT sum(stakes) FROM takings WHERE bet = 'white-6'`
		gametest.Must(t, servers.SQL(t, where).QueryRowContext(t.Context(), query).Scan(&stakes))
		if format := formatOf(t, where); format != 1 || stakes != 400_00 {
			t.Errorf("the database has format %d, and %d cents staked on white-6", format, stakes)
		}
		execute(t, where, `UPDATE results SET detail = substr(detail, 2) WHERE correction > 0`)
		wantUpgraded(t, in, where)
	})
}

func TestOnlyAServerUpgradesAndTheOtherCommandsWorkWithoutIt(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		in := install(t, "")
		where := in.layPacked(t, twoDaysOfFormat1)
		restored := store.Where{Folder: t.TempDir()}
		for _, command := range []string{
			"staff add Ada --role admin", "staff invite Ada", "staff revoke Ada", "key add site", "key list", "key revoke site",
		} {
			in.run(strings.Fields(command)...)
		}
		in.run("backup", filepath.Join(restored.Folder, store.FileName))

		temporary := t.TempDir()
		for _, audited := range []installation{in, in.on("--data", restored.Folder)} {
			audit := audited.command("audit")
			audit.Env = append(audit.Env, "TMPDIR="+temporary)
			if said, err := audit.CombinedOutput(); err != nil || !strings.Contains(string(said), "Everything agrees") {
				t.Errorf("the audit: %v, %s", err, said)
			}
		}
		if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
			t.Errorf("the audit has left %v behind: %v", left, err)
		}
		// The older Sabot can still serve both.
		if formats := []int{formatOf(t, where), formatOf(t, restored)}; !slices.Equal(formats, []int{1, 1}) {
			t.Errorf("the database and its backup have the formats %v", formats)
		}
		wantUpgraded(t, in.on("--data", restored.Folder), restored)
	})
}

func TestTheUpgradeHidesNoDamageFromTheAudit(t *testing.T) {
	t.Parallel()
	in := install(t, "")
	execute(t, in.layPacked(t, twoDaysOfFormat1), `UPDATE takings SET stakes = stakes + 1, payouts = payouts + 1 WHERE bet = 'white-6'`)
	in.fails("the sums for the reports differ", "audit")
}

func TestNoNodeUpgradesTheDatabaseUnderAnOlderOne(t *testing.T) {
	t.Parallel()
	for sign, statements := range map[string]string{
		"its claim": `SELECT pg_advisory_lock_shared(hashtextextended(current_schema() || ' server', 0))`,
		"its lease": `SET application_name = 'sabot old'; INSERT INTO leases VALUES ('cards', 'old', 1, 0)`,
	} {
		t.Run(sign+"/postgres", func(t *testing.T) {
			where := install(t, "").layPacked(t, twoDaysOfFormat1)
			older, err := servers.SQL(t, where).Conn(t.Context())
			gametest.Must(t, err)
			defer older.Close()
			_, err = older.ExecContext(t.Context(), statements)
			gametest.Must(t, err)

			_, err = store.Open(t.Context(), where, store.ToJoin)
			if err == nil || !strings.Contains(err.Error(), "stop every node") || formatOf(t, where) != 1 {
				t.Errorf("a new node got %v, and the database has format %d", err, formatOf(t, where))
			}
		})
	}
}

func TestNewNodesThatStartTogetherUpgradeOnce(t *testing.T) {
	t.Parallel()
	t.Run("postgres", func(t *testing.T) {
		where := install(t, "").layPacked(t, twoDaysOfFormat1)
		nodes, errs := make([]*store.Store, 3), make([]error, 3)
		var starting sync.WaitGroup
		for i := range nodes {
			starting.Go(func() { nodes[i], errs[i] = store.Open(t.Context(), where, store.ToJoin) })
		}
		starting.Wait()
		for i, node := range nodes {
			gametest.Must(t, errs[i])
			wantTwoDaysReport(t, node)
			gametest.Must(t, node.Close())
		}
	})
}
