package rig

import (
	"crypto/rand"
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib" // the "pgx" driver

	"github.com/sabot-games/sabot/internal/store"
)

// repeatedOn names the variable that has the address of the server on which [RepeatOnPostgres] repeats the tests.
const repeatedOn = "SABOT_TEST_POSTGRES"

// Postgres is a running PostgreSQL server.
type Postgres struct{ daemon }

// StartPostgres starts a new one.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	return StartPostgresIn(t, "")
}

// StartPostgresIn starts a new one with its data below a folder that everyone can enter, and with settings such as "a=b".
func StartPostgresIn(t testing.TB, parent string, settings ...string) *Postgres {
	t.Helper()
	initdb, err := filepath.EvalSymlinks(program(t, "initdb", "postgresql", "/usr/lib/postgresql/*/bin"))
	must(t, err)
	// Only root can enter a test's own folder, and PostgreSQL does not run as root.
	folder, err := os.MkdirTemp(parent, "postgres") //nolint:usetesting // See above.
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	owner := unprivileged(t, folder)
	prepare := tied(initdb, owner, "-D", folder, "-U", "sabot", "--auth=trust", "--no-sync", "-E", "UTF8", "--no-locale", "--wal-segsize=1")
	if said, err := prepare.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, said)
	}
	p := &Postgres{daemon{t: t, port: freePort(t), ready: "ready to accept connections", halt: syscall.SIGQUIT}}
	args := []string{"-D", folder, "-h", "127.0.0.1", "-p", strconv.Itoa(p.port), "-k", "", "-N", "300"}
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	p.command = func() *exec.Cmd { return tied(filepath.Join(filepath.Dir(initdb), "postgres"), owner, args...) }
	t.Cleanup(p.Crash)
	p.Start()
	return p
}

// NewDatabase returns the URL of an empty one.
func (p *Postgres) NewDatabase(t testing.TB) string {
	t.Helper()
	return newDatabase(t, p.Address())
}

func newDatabase(t testing.TB, address string) string {
	t.Helper()
	server, name := "postgres://sabot@"+address+"/", "test_"+strings.ToLower(rand.Text())
	_, err := SQL(t, store.Where{URL: server + "postgres"}).ExecContext(t.Context(), "CREATE DATABASE "+name)
	must(t, err)
	return server + name
}

// SQL opens a database behind the store's back.
func SQL(t testing.TB, where store.Where) *sql.DB {
	t.Helper()
	driver, address := "pgx", where.URL
	if address == "" {
		driver, address = "sqlite", filepath.Join(where.Folder, store.FileName)
	}
	db, err := sql.Open(driver, address)
	must(t, err)
	db.SetMaxIdleConns(0)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// Database returns a new place for a test's data: a folder or, within [RepeatOnPostgres], a PostgreSQL database.
func Database(t testing.TB) store.Where {
	t.Helper()
	if address := os.Getenv(repeatedOn); address != "" {
		return store.Where{URL: newDatabase(t, address)}
	}
	return store.Where{Folder: t.TempDir()}
}

// RepeatOnPostgres runs the package's tests that match a pattern again, in a process in which [Database] is PostgreSQL.
func RepeatOnPostgres(t *testing.T, pattern string) {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	again := tied(self, nil, "-test.v", "-test.run", pattern, "-test.skip", "Postgres")
	again.Env = append(os.Environ(), repeatedOn+"="+StartPostgres(t).Address())
	said, err := again.CombinedOutput()
	if err != nil || !strings.Contains(string(said), "--- PASS") {
		t.Errorf("on PostgreSQL: %v\n%s", err, said)
	}
}
