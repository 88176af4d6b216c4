package servers

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
)

// The names of the subtests that [OnBothEngines] runs. `go test -skip /postgres` leaves the second out.
const (
	onSQLite   = "sqlite"
	onPostgres = "postgres"
)

// shared is the PostgreSQL server of all tests in this process. The first test that needs it starts it.
var shared struct {
	sync.Mutex

	server *Postgres
}

// Main runs a package's tests, and then removes the PostgreSQL server that they shared. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if shared.server != nil {
		shared.server.remove()
	}
}

// OnBothEngines runs a test as two subtests, in parallel with other tests. [Database] gives each its own engine.
func OnBothEngines(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	t.Parallel()
	for _, engine := range []string{onSQLite, onPostgres} {
		t.Run(engine, test)
	}
}

// Database returns a new place for a test's data. That is a PostgreSQL database in the second subtest of [OnBothEngines],
// and a data folder anywhere else.
func Database(t testing.TB) store.Where {
	t.Helper()
	if slices.Contains(strings.Split(t.Name(), "/"), onPostgres) {
		return store.Where{URL: PostgresDatabase(t)}
	}
	return store.Where{Folder: t.TempDir()}
}

// PostgresDatabase returns the URL of a new, empty database on the shared server.
func PostgresDatabase(t testing.TB) string {
	t.Helper()
	return sharedPostgres(t).NewDatabase(t)
}

func sharedPostgres(t testing.TB) *Postgres {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.server == nil {
		// No test crashes this server, so it need not wait for the disk.
		server := preparePostgres(t, "", "fsync=off")
		server.Start()
		shared.server = server
	}
	return shared.server
}
