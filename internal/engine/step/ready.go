package step

import (
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// Ready is the result of a step. The caller must commit Store before it tells or answers anyone.
type Ready struct {
	// Store is what to write, in the transaction that the batch was loaded in.
	Store store.Batch
	// Tell is whom to tell once that is durable.
	Tell Audience
	// Answers has one answer for each action, in the same order.
	Answers []Answer
	// Asking has the debits to send, by their book.
	Asking map[*Book]*Asking
}

// ChangesBooks reports whether there is anything to store.
func (r *Ready) ChangesBooks() bool { return len(r.Store.Books) > 0 }

// Audience is who must hear of a step.
type Audience struct {
	// Changes has the books with new entries. Everyone who watches one of them gets an update.
	Changes []Change
	// Urgent is false if players only changed their stakes. The update of a shared table can then wait for the next crowd interval.
	Urgent bool
	// Seats has the players whose own view or balance has changed, each once.
	Seats []Seat
	// Protections has the players whose limits or session have changed.
	Protections []Protection
	// Restarted has the players who must get the whole table again, because their limits have changed.
	Restarted []ledger.PlayerID
	// Collected has what was taken off players' wins for their debts.
	Collected map[ledger.PlayerID]money.Amount
}

// Change is a book that has new entries after the one numbered After.
type Change struct {
	Book  *Book
	After int64
}

// Seat is someone at a book. Player is 0 for staff and onlookers.
type Seat struct {
	Book   *Book
	Player ledger.PlayerID
}

// Protection is a player's protection as they are shown it.
type Protection struct {
	Player ledger.PlayerID
	Shown  *protection.Protection
}

// Answer is what became of one action.
type Answer struct {
	// Refusal is nil if the action was carried out, in this batch or in an earlier one.
	Refusal error
	// Waits is true of a command that must be carried out again, once its book's debits are decided.
	Waits bool
	// IsOvertaken is true of such a command if they were decided later in this batch. It must not wait for the book's next debits.
	IsOvertaken bool
	// Seat is whose view the answer shows. It is zero for a [Refused].
	Seat Seat
	// Receipt is the key of a [Command], and zero for any other action.
	Receipt store.ReceiptKey
}
