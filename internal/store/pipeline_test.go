package store_test

import (
	"errors"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestABatchStoresNothingIfOneOfItsWritesFailsOrItsLeaseIsGone(t *testing.T) {
	where := store.Where{URL: servers.PostgresDatabase(t)}
	db := open(t, where, store.ToServe)
	lease, err := db.LeaseToLoneServer(t.Context(), "t")
	must(t, err)
	const insert = `INSERT INTO progress (job, reached) VALUES (?, 1)`
	// The work ignores every error, which must not let the commit through.
	carelessly := func(jobs ...string) error {
		return lease.Write(t.Context(), func(tx *store.Tx) error {
			for _, job := range jobs {
				_ = tx.Exec(insert, job)
			}
			_ = tx.One(`SELECT count(*) FROM books`, nil, new(int64))
			return nil
		})
	}
	if err := carelessly("twice", "twice"); err == nil || errors.Is(err, store.ErrOutcomeUnknown) {
		t.Errorf("a write that failed gave %v", err)
	}
	must(t, carelessly("kept"))
	_, err = db.LeaseToLoneServer(t.Context(), "t")
	must(t, err)
	if err := carelessly("fenced"); !errors.Is(err, store.ErrFenced) {
		t.Errorf("a write under the old lease gave %v", err)
	}
	if jobs := texts(t, where, `SELECT job FROM progress`); len(jobs) != 1 || jobs[0] != "kept" {
		t.Errorf("the database has %v", jobs)
	}
}
