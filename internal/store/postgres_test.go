package store_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestWhatOnlyPostgresNeeds(t *testing.T) {
	t.Parallel()
	server := servers.StartPostgresIn(t, "", "synchronous_commit=off")
	for name, test := range map[string]func(*testing.T, store.Where){
		"both schemas have the same tables and columns": testSchemasAgree,
		"a lease keeps others out until it is released": testLease,
		"a lease outlasts no term when the clock jumps": testLeaseAfterClockJump,
		"a takeover waits for a commit in progress":     testTakeoverWaits,
		"a claim ends the last owner's transactions":    testEviction,
		"a cursor waits for lines with lower numbers":   testCursorWaits,
		"a crowd's writes wait only for their turn":     testWritesBeside,
		"a lone server and nodes keep each other out":   testClaims,
		"commits wait for the disk all the same":        testDurability,
	} {
		t.Run(name, func(t *testing.T) { test(t, store.Where{URL: server.NewDatabase(t)}) })
	}
}

func texts(t *testing.T, where store.Where, query string) (all []string) {
	t.Helper()
	rows, err := servers.SQL(t, where).QueryContext(t.Context(), query)
	must(t, err)
	defer rows.Close()
	for rows.Next() {
		all = append(all, "")
		must(t, rows.Scan(&all[len(all)-1]))
	}
	must(t, rows.Err())
	return slices.Sorted(slices.Values(all))
}

func testSchemasAgree(t *testing.T, where store.Where) {
	folder := store.Where{Folder: t.TempDir()}
	open(t, folder, store.ToPrepare)
	open(t, where, store.ToPrepare)
	inFile := texts(t, folder, `
		SELECT t.name || '.' || c.name || ' ' || replace(replace(lower(c.type), 'integer', 'bigint'), 'blob', 'bytea')
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.name NOT IN ('goose_db_version', 'sqlite_sequence')`)
	inPostgres := texts(t, where, `
		SELECT table_name || '.' || column_name || ' ' || data_type FROM information_schema.columns
		WHERE table_schema = 'public' AND table_name NOT IN ('goose_db_version', 'leases')`)
	if !slices.Equal(inFile, inPostgres) {
		t.Errorf("SQLite has\n%v\nand PostgreSQL\n%v", inFile, inPostgres)
	}
	for _, column := range inFile {
		if table, _, _ := strings.Cut(column, "."); !slices.Contains(store.Tables, table) {
			t.Errorf("a move would leave %s behind", column)
		}
	}
}

func nothing(*store.Tx) error { return nil }

func testLease(t *testing.T, where store.Where) {
	a, b := open(t, where, store.ToJoin), open(t, where, store.ToJoin)
	first, err := a.LeaseToNode(t.Context(), "t")
	must(t, errors.Join(err, first.Write(t.Context(), nothing), first.Renew(t.Context())))
	if _, err := b.LeaseToNode(t.Context(), "t"); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("claiming a table that has an owner: %v", err)
	}
	must(t, first.Release(t.Context()))
	second, err := b.LeaseToNode(t.Context(), "t")
	must(t, errors.Join(err, second.Write(t.Context(), nothing)))
	for _, err := range []error{first.Write(t.Context(), nothing), first.Renew(t.Context()), first.Release(t.Context())} {
		if !errors.Is(err, store.ErrFenced) {
			t.Errorf("the last owner got %v", err)
		}
	}
	holders, err := a.Holders(t.Context())
	if err != nil || holders["t"].Node != b.Node() || holders["t"].Left <= 0 || second.Fence() <= first.Fence() {
		t.Errorf("the holders are %+v with fence %d, %v", holders, second.Fence(), err)
	}
}

// testLeaseAfterClockJump moves a lease an hour ahead, which is how it looks once the database's clock is set back.
func testLeaseAfterClockJump(t *testing.T, where store.Where) {
	db := open(t, where, store.ToServe)
	setClockBack := func() {
		must(t, db.Write(t.Context(), func(tx *store.Tx) error { return tx.Exec(`UPDATE leases SET expires_at = expires_at + 3600000`) }))
	}
	_, err := db.LeaseToLoneServer(t.Context(), "t")
	must(t, err)
	setClockBack()
	_, err = db.LeaseToLoneServer(t.Context(), "t")
	must(t, err)

	setClockBack()
	_, firstErr := db.Holders(t.Context())
	holders, err := db.Holders(t.Context())
	if must(t, errors.Join(firstErr, err)); holders["t"].Left > store.LeaseTerm {
		t.Errorf("a node sees that the lease has %s left", holders["t"].Left)
	}
}

// behind starts work, and returns once the database has it waiting for a lock.
func behind(t *testing.T, where store.Where, work func() error) <-chan error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	servers.Until(t, "it waits for a lock", func() bool {
		if len(done) > 0 {
			t.Fatalf("it did not wait, and gave %v", <-done)
		}
		return len(texts(t, where, `SELECT locktype FROM pg_locks WHERE NOT granted`)) > 0
	})
	return done
}

// readAsABatchDoes starts a table's transaction, which reaches the database only with its first read.
func readAsABatchDoes(t *testing.T, tx *store.Tx) {
	must(t, tx.One(`SELECT count(*) FROM books`, nil, new(int64)))
}

func testTakeoverWaits(t *testing.T, where store.Where) {
	a, b := open(t, where, store.ToJoin), open(t, where, store.ToJoin)
	lease, err := a.LeaseToLoneServer(t.Context(), "t")
	must(t, err)
	var takeover <-chan error
	must(t, lease.Write(t.Context(), func(tx *store.Tx) error {
		readAsABatchDoes(t, tx)
		takeover = behind(t, where, func() error {
			_, err := b.LeaseToLoneServer(t.Context(), "t")
			return err
		})
		return nil
	}))
	must(t, <-takeover)
}

func testEviction(t *testing.T, where store.Where) {
	a, b := open(t, where, store.ToJoin), open(t, where, store.ToJoin)
	lease, err := a.LeaseToLoneServer(t.Context(), "t")
	must(t, err)
	err = lease.Write(t.Context(), func(tx *store.Tx) error {
		// Only a transaction that is not idle outlasts the timeout.
		must(t, tx.Exec(`SET LOCAL idle_in_transaction_session_timeout = 0`))
		readAsABatchDoes(t, tx)
		_, err := b.LeaseToNode(t.Context(), "t")
		must(t, err)
		return nil
	})
	if !errors.Is(err, store.ErrOutcomeUnknown) {
		t.Errorf("the last owner's commit gave %v", err)
	}
}

func testCursorWaits(t *testing.T, where store.Where) {
	db := open(t, where, store.ToServe)
	addPlayers(t, db, "a", "b")
	slow, slowErr := db.LeaseToLoneServer(t.Context(), "slow")
	quick, err := db.LeaseToLoneServer(t.Context(), "quick")
	must(t, errors.Join(slowErr, err, db.Write(t.Context(), func(tx *store.Tx) error { return tx.Save(roundFor("terms", 1)) })))
	var last int64
	var settled <-chan error
	must(t, slow.Write(t.Context(), func(tx *store.Tx) error {
		must(t, tx.Save(roundFor("slow", 1, 1)))
		must(t, quick.Write(t.Context(), func(tx *store.Tx) error { return tx.Save(roundFor("quick", 1, 2)) }))
		settled = behind(t, where, func() (err error) {
			last, err = db.LastFinalResult(t.Context())
			return err
		})
		return slow.Renew(t.Context())
	}))
	must(t, errors.Join(<-settled, quick.Write(t.Context(), func(tx *store.Tx) error { return tx.Save(roundFor("quick", 2, 2)) })))
	lines := get(t, db, func(tx *store.Tx) (wire.AllRounds, error) {
		return history.Feeds{Operator: store.DefaultOperator}.Rounds(tx, history.RoundsPage{FeedPage: history.FeedPage{Limit: 10}}, last)
	}).Rounds
	if len(lines) != 2 || lines[0].Table != "slow" {
		t.Errorf("up to %d the lines are %+v", last, lines)
	}
}

func testWritesBeside(t *testing.T, where store.Where) {
	db := open(t, where, store.ToServe)
	signUp := func(tx *store.Tx) error {
		_, err := players.CreateGuests(tx, 1)
		return err
	}
	for name, c := range map[string]struct {
		first  func(*store.Tx) error
		second func(context.Context, func(*store.Tx) error) error
	}{
		"a sign-up after another that has its number": {signUp, db.WriteBeside},
		"a sign-up after an operator's new player": {func(tx *store.Tx) error {
			_, err := players.Create(tx, store.Home{Operator: store.DefaultOperator}, "b", "")
			return err
		}, db.WriteBeside},
		"a sign-up after a payment": {func(tx *store.Tx) error { return cashier.Grant(tx, 1_00, 1) }, db.WriteBeside},
		"an ordinary write":         {func(*store.Tx) error { return nil }, db.Write},
	} {
		var second <-chan error
		must(t, db.WriteBeside(t.Context(), func(tx *store.Tx) error {
			readAsABatchDoes(t, tx)
			// This one runs beside it.
			must(t, db.WriteBeside(t.Context(), signUp))
			must(t, c.first(tx))
			second = behind(t, where, func() error { return c.second(t.Context(), signUp) })
			return nil
		}))
		if err := <-second; err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func testClaims(t *testing.T, where store.Where) {
	node := open(t, where, store.ToJoin)
	if _, err := store.Open(t.Context(), where, store.ToServe); err == nil || !strings.Contains(err.Error(), "--nats") {
		t.Errorf("a lone server beside a node: %v", err)
	}
	must(t, node.Close())
	open(t, where, store.ToServe)
	if _, err := store.Open(t.Context(), where, store.ToJoin); err == nil {
		t.Error("a node started beside a lone server")
	}
}

func testDurability(t *testing.T, where store.Where) {
	must(t, open(t, where, store.ToServe).Write(t.Context(), func(tx *store.Tx) error {
		return tx.Exec(`DO $$ BEGIN ASSERT current_setting('synchronous_commit') = 'on'; END $$`)
	}))
}
