package table

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
)

// record adds a step that has been applied to what the batch writes.
func (b *batch) record(book *book, step game.Step, outcome game.Outcome) error {
	name, data, err := b.table.spec.Game.EncodeEvent(step.Event)
	if err != nil {
		return err
	}
	book.entries++
	entry := store.Entry{
		Book: book.name, Number: book.entries, At: step.At, By: step.By, Event: name, Data: data, Transfers: outcome.Transfers,
	}
	b.writes.Entries = append(b.writes.Entries, entry)
	b.writes.Turnover.Add(book.place.Table, step.At, outcome.Turnover)
	for _, player := range outcome.Concerns(step.By) {
		b.concerned[seat{book, player}] = true
	}
	if outcome.Disclosure.Text != "" {
		b.writes.Disclosures = append(b.writes.Disclosures, store.Disclosure{Disclosure: outcome.Disclosure, Book: book.name})
	}
	if outcome.Prize.Player != 0 {
		b.writes.Prizes = append(b.writes.Prizes, store.Prize{Prize: outcome.Prize, Book: book.name, Entry: book.entries, At: step.At})
	}
	if outcome.Incident.Kind != "" {
		b.writes.Incidents = append(b.writes.Incidents, store.NewIncident(entry, outcome.Incident))
	}
	return errors.Join(b.recordRound(book, step.At, outcome.Ended), b.recordCorrection(entry, outcome.Correction))
}

func (b *batch) recordRound(book *book, at time.Time, ended *game.EndedRound) error {
	if ended == nil {
		return nil
	}
	round, err := store.NewRound(book.name, at, ended, b.balance)
	b.writes.Rounds = append(b.writes.Rounds, round)
	for _, result := range round.Results {
		if len(result.Bets) > 0 {
			b.lastBets[store.Seat{Book: book.name, Player: result.Player}] = result.Bets
		}
	}
	return err
}

func (b *batch) recordCorrection(entry store.Entry, made *game.Correction) error {
	if made == nil {
		return nil
	}
	correction, err := store.NewCorrection(entry, made, b.balance)
	b.writes.Corrections = append(b.writes.Corrections, correction)
	return err
}

// closeBooks takes a snapshot when a round has begun, so that a recovery never replays more than one round. The state is
// smallest then, and nobody is waiting to be paid. A private state is read for every look, so it gets one after every change.
func (b *batch) closeBooks() error {
	for book, roundBegan := range b.changed {
		b.writes.Books = append(b.writes.Books, store.Book{
			Place: book.place, Game: b.table.spec.Game.Name, Entries: book.entries, Busy: book.state.Status().Busy,
		})
		if !roundBegan && book.place.Player == 0 {
			continue
		}
		state, err := json.Marshal(book.state)
		if err != nil {
			return err
		}
		b.writes.Snapshots = append(b.writes.Snapshots, store.Snapshot{Book: book.name, Entry: book.entries, State: state})
	}
	return nil
}
