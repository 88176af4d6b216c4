package servers

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const pgBouncerSettings = `[databases]
* = host=127.0.0.1 port=%s user=sabot
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = %d
unix_socket_dir =
auth_type = any
pool_mode = session
default_pool_size = 50
`

// ThroughPgBouncer starts a PgBouncer in session mode, and returns the URL that leads through it to a database.
func ThroughPgBouncer(t testing.TB, database string) string {
	t.Helper()
	path := findProgram(t, "pgbouncer", "pgbouncer", "/usr/sbin")
	address, err := url.Parse(database)
	must(t, err)
	folder, err := os.MkdirTemp("", "pgbouncer") //nolint:usetesting // PgBouncer's user cannot enter t.TempDir.
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	owner := giveToUnprivilegedUser(t, folder)

	bouncer := &daemon{t: t, port: freePort(t), ready: "process up", halt: os.Kill}
	file := filepath.Join(folder, "pgbouncer.ini")
	settings := fmt.Appendf(nil, pgBouncerSettings, address.Port(), bouncer.port)
	must(t, os.WriteFile(file, settings, 0o644)) //nolint:gosec // Another user reads it, and it has no secret.
	bouncer.command = func() *exec.Cmd { return childCommand(path, owner, file) }
	t.Cleanup(bouncer.Crash)
	bouncer.Start()
	address.Host = bouncer.Address()
	return address.String()
}
