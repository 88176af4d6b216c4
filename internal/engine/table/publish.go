package table

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/step"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// publish is the last stage, for a batch that is durable. It shows the new state and sends the news before it answers, so that
// a sender who has their answer finds the command in every later look.
func (l *loop) publish(b *batch, encoded *encodedBatch) {
	l.logIncidents(&b.ready.Store)
	l.crowd.requests += len(b.requests)
	own := &encoded.own
	own.status = l.status()
	l.noteUnsent(b, own.view)
	l.unsent.isRelisted = l.relist()
	l.show(own, l.notesOf(b, encoded))
	l.forgetDecided(b.requests)
	l.callWallets(&b.ready)
	l.published.isBetweenRounds.Store(!l.book.State.Status().InPlay && len(l.asking) == 0)
	for i, r := range b.requests {
		l.answerRequest(r, b, b.ready.Answers[i], encoded)
	}
}

// notesOf returns a batch's news. The updates come first, so that nobody's balance moves before they can see the cards.
func (l *loop) notesOf(b *batch, encoded *encodedBatch) []feed.Note {
	tell, status := &b.ready.Tell, encoded.own.status
	notes := make([]feed.Note, 0, 1+len(tell.Changes)+len(tell.Protections)+len(tell.Seats))
	if tell.Urgent || l.unsent.isRelisted {
		notes = append(notes, l.takeUnsent(status)...)
	}
	for _, change := range tell.Changes {
		if change.Book == b.book {
			continue
		}
		// A player's last view is not kept between batches, so its update has every field. It has no rules, because new settings make
		// every reader begin again with the whole table.
		update := wire.Update{
			Status: atTable(statusOf(change.Book), status),
			Seq:    change.Book.Entries, After: change.After, Changes: encoded.changedFields[change.Book],
		}
		notes = append(notes, feed.Note{Player: change.Book.Place.Player, Here: wire.Message{Type: "update", Update: &update}.Encode()})
	}
	for _, changed := range tell.Protections {
		message := wire.Message{Type: "protection", Protection: changed.Shown}.Encode()
		notes = append(notes, feed.Note{Player: changed.Player, Here: message, Elsewhere: message})
	}
	for _, seat := range tell.Seats {
		standing := standingOf(seat, b, encoded)
		standing.DebtCollected = tell.Collected[seat.Player]
		note := feed.Note{Player: seat.Player, Here: wire.Message{Type: "standing", Standing: &standing}.Encode()}
		if standing.Balance.Version != 0 {
			note.Elsewhere = standing.Balance.News()
		}
		notes = append(notes, note)
	}
	for _, player := range tell.Restarted {
		notes = append(notes, feed.Note{Player: player, Drop: true})
	}
	return notes
}

// standingOf leaves the balance out if the batch did not read the account. The batch cannot have changed it then.
func standingOf(seat step.Seat, b *batch, encoded *encodedBatch) wire.Standing {
	return wire.Standing{
		Round: seat.Book.Round().String(), Phase: seat.Book.State.Status().Phase, Seq: seat.Book.Entries,
		You: encoded.playerViews[seat], Balance: wire.BalanceOf(b.ready.Store.Sheet.Balance(ledger.Player(seat.Player))),
		Debit: seat.Book.State.Debits().ByPlayer[seat.Player].Verdict,
	}
}

func (l *loop) answerRequest(r request, b *batch, answer step.Answer, encoded *encodedBatch) {
	if answer.Refusal != nil {
		r.answer(answer.Refusal)
		return
	}
	if answer.Waits {
		l.park(r, answer)
		return
	}
	switch r := r.(type) {
	case *commandRequest:
		r.standing = standingOf(answer.Seat, b, encoded)
	case query:
		// Only this goroutine sends the table's news, so a stream that starts here needs no lock.
		if book := answer.Seat.Book; book == b.book {
			r.finish(l.tableOf(encoded.own.status, encoded.own.view))
		} else {
			r.finish(l.tableOf(atTable(statusOf(book), encoded.own.status), encoded.queried[book]))
		}
	}
	r.answer(nil)
}

// status returns the status of the table's own book, which must be in memory.
func (l *loop) status() wire.Status {
	status := statusOf(l.book)
	status.ClosesAt = l.clock.closesAt(l.book.State)
	status.SetAside = l.isSetAside()
	return status
}

// show makes a commit the one that queries see, and sends its news. No stream can start between the two.
func (l *loop) show(own *committed, notes []feed.Note) {
	listing := *l.published.listing.Load()
	listing.Status = own.status
	listing.LobbySummary = own.view.summary

	l.published.order.Lock()
	defer l.published.order.Unlock()
	l.published.committed.Store(own)
	l.published.listing.Store(&listing)
	l.Hub.Send(l.newsOf(notes))
}

// republish shows a status that has changed without a commit, as it does when the table is set aside or the clock jumps.
func (l *loop) republish(notes ...feed.Note) {
	if l.book != nil {
		own := *l.published.committed.Load()
		own.status = l.status()
		l.show(&own, notes)
		return
	}
	listing := *l.published.listing.Load()
	listing.SetAside = l.isSetAside()
	l.published.listing.Store(&listing)
	l.send(notes...)
}

// send sends news that comes with no new commit.
func (l *loop) send(notes ...feed.Note) { l.sendNews(l.newsOf(notes)) }

func (l *loop) sendNews(news feed.News) {
	l.published.order.Lock()
	defer l.published.order.Unlock()
	l.Hub.Send(news)
}

func (l *loop) newsOf(notes []feed.Note) feed.News {
	return feed.News{Table: l.id, Fence: l.lease.Fence(), Notes: notes}
}

func (l *loop) logIncidents(written *store.Batch) {
	for _, i := range written.Incidents {
		line := l.Log.With("round", store.RoundID{Book: i.Book, Number: i.Round}, "by", i.Staff, "reason", i.Reason, "debts", i.Debts)
		for _, c := range written.Corrections {
			// A correction without a record is an adjustment, which concerns one player.
			if c.Round.Book == i.Book && c.Entry == i.Entry && !c.HasRecord() {
				line = line.With("player", c.Results[0].Player)
			}
		}
		line.Info(i.Kind)
	}
}
