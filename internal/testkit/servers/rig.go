// Package servers starts what tests need beside Sabot: PostgreSQL, NATS, and a link between them that can fail.
// Everything listens on loopback, and ends with its test.
package servers

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// patience only turns a test that would hang into one that fails.
const patience = 60 * time.Second

// Lacks skips a test and says why. Under CI, where nothing may be missing, it fails the test.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("skipped, since this test needs %s", what)
}

// program returns the path of one that is on the PATH, or where Debian keeps it.
func program(t testing.TB, name, debianPackage string, debianFolders string) string {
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

// Until returns once something that another process does has happened, and cannot be waited for in any other way.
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
