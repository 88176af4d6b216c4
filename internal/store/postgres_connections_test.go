package store_test

import (
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// wantInSession fails unless a condition in SQL holds in a writing session.
func wantInSession(t *testing.T, db *store.Store, condition string) {
	t.Helper()
	must(t, db.Write(t.Context(), func(tx *store.Tx) error { return tx.Exec(`DO $$ BEGIN ASSERT ` + condition + `; END $$`) }))
}

func TestSessionsAreSetUpThroughPgBouncer(t *testing.T) {
	t.Parallel()
	db := open(t, store.Where{URL: servers.ThroughPgBouncer(t, servers.PostgresDatabase(t)) + "?statement_timeout=90s"}, store.ToServe)
	addPlayers(t, db, "a")
	lease, err := db.LeaseToLoneServer(t.Context(), "t")
	must(t, errors.Join(err, lease.Write(t.Context(), func(tx *store.Tx) error { return tx.Save(roundFor("t", 1, 1)) })))
	wantInSession(t, db, `current_setting('idle_in_transaction_session_timeout') = '3s'`)
	wantInSession(t, db, `current_setting('statement_timeout') = '90s'`)
	wantInSession(t, db, `current_setting('application_name') = 'sabot `+db.Node()+`'`)
}

func TestAURLTakesTheOptionsOfPsql(t *testing.T) {
	t.Parallel()
	database := servers.PostgresDatabase(t)
	for _, url := range []string{
		database + "?keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=3&tcp_user_timeout=5000",
		database + "?keepalives=0&gssencmode=disable&sslcompression=0&fallback_application_name=x&load_balance_hosts=disable",
		database + "?ssl_min_protocol_version=TLSv1.2&channel_binding=prefer&client_encoding=auto&target_session_attrs=any",
		strings.Replace(database, "127.0.0.1", "localhost", 1) + "?hostaddr=127.0.0.1",
	} {
		wantInSession(t, open(t, store.Where{URL: url}, store.ToPrepare), `current_setting('client_encoding') = 'UTF8'`)
	}
	withOptions := open(t, store.Where{URL: database + "?options=-c%20work_mem%3D7MB"}, store.ToPrepare)
	wantInSession(t, withOptions, `current_setting('work_mem') = '7MB'`)

	for option, value := range map[string]string{
		"gssencmode": "require", "sslcrl": "revoked.pem", "keepalives_idle": "soon", "ssl_min_protocol_version": "9",
		"hostaddr": "127.0.0.1,127.0.0.2", "no_such_option": "1",
	} {
		_, err := store.Open(t.Context(), store.Where{URL: database + "?" + option + "=" + value}, store.ToPrepare)
		if err == nil || !strings.Contains(err.Error(), option) {
			t.Errorf("%s=%s: %v", option, value, err)
		}
	}
}

func TestAProcessOpensAtMost25Connections(t *testing.T) {
	t.Parallel()
	where := store.Where{URL: servers.PostgresDatabase(t)}
	db := open(t, where, store.ToJoin)
	lease, err := db.LeaseToNode(t.Context(), "t")
	must(t, err)
	// Every kind of work waits for this lock, and so keeps its connection.
	blocker, err := servers.SQL(t, where).BeginTx(t.Context(), nil)
	must(t, err)
	_, err = blocker.ExecContext(t.Context(), `LOCK TABLE leases`)
	must(t, err)

	var all sync.WaitGroup
	for range 20 {
		all.Go(func() { _ = lease.Write(t.Context(), nothing) })
		all.Go(func() { _ = lease.Renew(t.Context()) })
		all.Go(func() { _ = db.Read(t.Context(), func(tx *store.Tx) error { return tx.Exec(`SELECT * FROM leases`) }) })
	}
	const ours = `SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'sabot %'`
	servers.Until(t, "the pools are full", func() bool { return len(texts(t, where, ours)) >= db.MostConnections() })
	if count := len(texts(t, where, ours)); count != 25 {
		t.Errorf("there are %d connections", count)
	}
	must(t, blocker.Rollback())
	all.Wait()
}

func TestOnlyAWritableServerIsUsedForPlay(t *testing.T) {
	t.Parallel()
	primary := servers.StartPostgres(t)
	addPlayers(t, open(t, store.Where{URL: primary.URL("postgres")}, store.ToPrepare), "a")
	standby := primary.StartStandby(t)

	onStandby := store.Where{URL: standby.URL("postgres")}
	if _, err := store.Open(t.Context(), onStandby, store.ToJoin); err == nil || !strings.Contains(err.Error(), "standby") {
		t.Errorf("a node on the standby: %v", err)
	}
	// An audit only reads.
	get(t, open(t, onStandby, store.ToVisit), func(tx *store.Tx) (store.Player, error) { return tx.Player(1) })

	both := "postgres://sabot@" + standby.Address() + "," + primary.Address() + "/postgres"
	db := open(t, store.Where{URL: both}, store.ToJoin)
	must(t, db.Health(t.Context()))
	wantInSession(t, db, `NOT pg_is_in_recovery()`)

	// A switchover starts by making the primary read-only.
	for _, statement := range []string{`ALTER SYSTEM SET default_transaction_read_only = on`, `SELECT pg_reload_conf()`} {
		_, err := servers.SQL(t, store.Where{URL: primary.URL("postgres")}).ExecContext(t.Context(), statement)
		must(t, err)
	}
	servers.Until(t, "the node is unhealthy", func() bool { return db.Health(t.Context()) != nil })
	standby.Promote(t)
	servers.Until(t, "it writes to the new primary", func() bool {
		mute := func(tx *store.Tx) error { return tx.Exec(`UPDATE players SET muted = ? WHERE id = 1`, true) }
		return db.Health(t.Context()) == nil && db.Write(t.Context(), mute) == nil
	})
}
