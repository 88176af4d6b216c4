// Package servers starts the other programs that tests need: PostgreSQL, PgBouncer, NATS, and a TCP proxy that fails on request.
// Everything listens on loopback, and stops when its test ends.
package servers

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// patience is the longest that a test waits. It is generous, because its only job is to fail a test that would hang.
const patience = 60 * time.Second

// Lacks skips a test because this machine lacks something. In CI, where nothing may be missing, it fails the test instead.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("skipped, since this test needs %s", what)
}

// findProgram looks for a program on the PATH, and then in the folders where Debian installs it. Without it, the test is skipped.
func findProgram(t testing.TB, name, debianPackage string, debianFolders string) string {
	t.Helper()
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	paths, _ := filepath.Glob(filepath.Join(debianFolders, name))
	if len(paths) == 0 {
		Lacks(t, name+", from the package "+debianPackage)
	}
	return paths[len(paths)-1]
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listen(t testing.TB) net.Listener {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	return listener
}

// Until polls a condition until it holds. Use it only for what another process does without sending any signal to wait for.
func Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	asking := time.NewTicker(20 * time.Millisecond)
	defer asking.Stop()
	for began := time.Now(); !holds(); <-asking.C {
		if time.Since(began) > patience {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}
