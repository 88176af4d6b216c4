package servers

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

	// folder is the data folder, and programs is the folder of the server and its tools.
	folder, programs string
	owner            *account
}

// StartPostgres starts a server for one test, which may crash it. A test that only needs a database calls [PostgresDatabase].
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	return StartPostgresIn(t, "")
}

// StartPostgresIn starts a server whose data folder is inside parent, which every user must be able to enter.
// The settings are written as in "fsync=off".
func StartPostgresIn(t testing.TB, parent string, settings ...string) *Postgres {
	t.Helper()
	p := preparePostgres(t, parent, settings...)
	t.Cleanup(p.remove)
	p.Start()
	return p
}

// StartStandby starts a server that follows this one, and takes no writes until it is promoted.
func (p *Postgres) StartStandby(t testing.TB) *Postgres {
	t.Helper()
	standby := newPostgres(t, "")
	standby.ready = "ready to accept read-only connections"
	t.Cleanup(standby.remove)
	standby.tool(t, "pg_basebackup", "-d", p.URL("postgres"), "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
	standby.Start()
	return standby
}

// Promote makes a standby the primary.
func (p *Postgres) Promote(t testing.TB) {
	t.Helper()
	p.tool(t, "pg_ctl", "promote")
}

// preparePostgres makes a server's data folder. The caller starts the server, and removes it in the end.
func preparePostgres(t testing.TB, parent string, settings ...string) *Postgres {
	t.Helper()
	p := newPostgres(t, parent, settings...)
	p.tool(t, "initdb", "-U", "sabot", "--auth=trust", "--no-sync", "-E", "UTF8", "--no-locale", "--wal-segsize=1")
	return p
}

// newPostgres returns a server whose data folder is still empty.
func newPostgres(t testing.TB, parent string, settings ...string) *Postgres {
	t.Helper()
	initdb, err := filepath.EvalSymlinks(findProgram(t, "initdb", "postgresql", "/usr/lib/postgresql/*/bin"))
	must(t, err)
	// Only root can enter a test's own folder, and PostgreSQL does not run as root.
	folder, err := os.MkdirTemp(parent, "postgres") //nolint:usetesting // See above.
	must(t, err)
	p := &Postgres{folder: folder, programs: filepath.Dir(initdb), owner: giveToUnprivilegedUser(t, folder)}
	p.daemon = daemon{t: t, port: freePort(t), ready: "ready to accept connections", halt: syscall.SIGQUIT}
	args := []string{"-D", folder, "-h", "127.0.0.1", "-p", strconv.Itoa(p.port), "-k", "", "-N", "300"}
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	p.command = func() *exec.Cmd { return childCommand(filepath.Join(p.programs, "postgres"), p.owner, args...) }
	return p
}

// tool runs one of PostgreSQL's programs on the data folder.
func (p *Postgres) tool(t testing.TB, name string, args ...string) {
	t.Helper()
	said, err := childCommand(filepath.Join(p.programs, name), p.owner, append(args, "-D", p.folder)...).CombinedOutput()
	if err != nil {
		p.remove()
		t.Fatalf("%s: %v\n%s", name, err, said)
	}
}

// URL returns the URL of a database on the server.
func (p *Postgres) URL(database string) string {
	return "postgres://sabot@" + p.Address() + "/" + database
}

func (p *Postgres) remove() {
	p.Crash()
	_ = os.RemoveAll(p.folder)
}

// NewDatabase returns the URL of a new, empty database.
func (p *Postgres) NewDatabase(t testing.TB) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	_, err := SQL(t, store.Where{URL: p.URL("postgres")}).ExecContext(t.Context(), "CREATE DATABASE "+name)
	must(t, err)
	return p.URL(name)
}

// SQL opens a database directly, for a test that reads or changes it without the store.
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
