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

// Postgres is a running PostgreSQL server.
type Postgres struct {
	daemon

	folder string
}

// StartPostgres starts a server for one test, which may crash it. A test that only needs a database calls [PostgresDatabase].
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	return StartPostgresIn(t, "")
}

// StartPostgresIn starts a server with its data below a folder that everyone can enter, and with settings such as "a=b".
func StartPostgresIn(t testing.TB, parent string, settings ...string) *Postgres {
	t.Helper()
	p := preparePostgres(t, parent, settings...)
	t.Cleanup(p.remove)
	p.Start()
	return p
}

// preparePostgres makes a server's data folder. The caller starts the server, and removes it in the end.
func preparePostgres(t testing.TB, parent string, settings ...string) *Postgres {
	t.Helper()
	initdb, err := filepath.EvalSymlinks(program(t, "initdb", "postgresql", "/usr/lib/postgresql/*/bin"))
	must(t, err)
	// Only root can enter a test's own folder, and PostgreSQL does not run as root.
	folder, err := os.MkdirTemp(parent, "postgres") //nolint:usetesting // See above.
	must(t, err)
	owner := unprivileged(t, folder)
	prepare := tied(initdb, owner, "-D", folder, "-U", "sabot", "--auth=trust", "--no-sync", "-E", "UTF8", "--no-locale", "--wal-segsize=1")
	if said, err := prepare.CombinedOutput(); err != nil {
		_ = os.RemoveAll(folder)
		t.Fatalf("initdb: %v\n%s", err, said)
	}
	p := &Postgres{daemon{t: t, port: freePort(t), ready: "ready to accept connections", halt: syscall.SIGQUIT}, folder}
	args := []string{"-D", folder, "-h", "127.0.0.1", "-p", strconv.Itoa(p.port), "-k", "", "-N", "300"}
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	p.command = func() *exec.Cmd { return tied(filepath.Join(filepath.Dir(initdb), "postgres"), owner, args...) }
	return p
}

func (p *Postgres) remove() {
	p.Crash()
	_ = os.RemoveAll(p.folder)
}

// NewDatabase returns the URL of a new, empty database.
func (p *Postgres) NewDatabase(t testing.TB) string {
	t.Helper()
	server, name := "postgres://sabot@"+p.Address()+"/", "test_"+strings.ToLower(rand.Text())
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
