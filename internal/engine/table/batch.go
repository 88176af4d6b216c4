package table

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// batch is a group of requests that share one transaction, and what the stages have made of them so far.
type batch struct {
	requests []request

	// book is the table's own book. It is set by the load.
	book *step.Book
	// ready is the step's result. It is zero if the batch failed before the step had ended.
	ready step.Ready
	// winners is nil unless the batch has paid a round of the table's own book, and someone has won in it.
	winners *wire.Winners
	// notSaved is set if a write failed before the commit was attempted, so that certainly nothing is stored.
	notSaved bool
}

// unsavedReceipts returns the commands that a failed batch accepted and that are certainly not stored.
func (b *batch) unsavedReceipts() map[store.ReceiptKey]bool {
	unsaved := map[store.ReceiptKey]bool{}
	if b.notSaved {
		for _, receipt := range b.ready.Store.Receipts {
			unsaved[receipt.ReceiptKey] = true
		}
	}
	return unsaved
}

// runBatch takes a batch through the four stages. If it fails, it has told and answered nobody, and the table must be loaded again.
func (l *loop) runBatch(b *batch) error {
	began := time.Now()
	defer l.runner.endBatch()
	var encoded *encodedBatch
	err := safely(func() (err error) {
		if err := l.commit(b); err != nil {
			return err
		}
		// Encoding comes after the commit so that it holds no lock, and before any telling so that telling cannot fail halfway.
		encoded, err = encodeBatch(b, l.published.committed.Load())
		return err
	})
	if err != nil {
		l.noteFailure(err, time.Since(began))
		return err
	}
	l.book = b.book
	l.recent.keep(&b.ready)
	l.noteSuccess(b)
	l.publish(b, encoded)
	return nil
}

// commit loads, steps and stores a batch. If the load meets books that have no usable snapshot, it rebuilds them outside the
// transaction and starts again.
func (l *loop) commit(b *batch) error {
	places := make([]game.Place, len(b.requests))
	rebuilt := map[game.Place]rebuiltBook{}
	for i, r := range b.requests {
		places[i] = l.runner.placeOf(r)
		if q, isQuery := r.(query); isQuery && q.brought() != nil {
			rebuilt[places[i]] = *q.brought()
		}
	}
	l.runner.beginBatch(places)
	for {
		err := l.lease.Write(context.Background(), func(tx *store.Tx) error {
			reader := l.newLoader(tx, l.stepTable(l.isSetAside()), l.book, rebuilt)
			reader.recent = &l.recent
			loaded, err := reader.load(b.requests, places)
			if err != nil {
				return err
			}
			loaded.AskerAt = l.askerAt
			if l.Wallets != nil {
				loaded.WalletIsDown = l.Wallets.IsDown
			}
			b.book = reader.books[l.ownPlace()]
			b.ready, err = step.Run(loaded, l.clock, rand.Reader)
			if err != nil {
				return err
			}
			if b.winners, err = readWinners(tx, l.id, b.ready.Store.Rounds); err == nil {
				err = tx.Save(b.ready.Store)
			}
			b.notSaved = err != nil
			return err
		})
		lacking, mustRebuild := errors.AsType[*noSnapshotError](err)
		if !mustRebuild {
			return err
		}
		for _, book := range lacking.books {
			rebuilt[book.Place] = l.rebuild(book, l.isSetAside())
		}
	}
}

func (l *loop) stepTable(setAside bool) step.Table {
	return step.Table{Table: l.Spec(), Policy: l.Policy, Restores: l.Restores, SetAside: setAside}
}

// safely turns a panic into an error, so that a bug in one game does not take the other tables with it.
func safely(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
