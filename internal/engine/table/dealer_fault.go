package table

import (
	"reflect"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// dealerFault is a dealer's command that could not be stored. One such failure may pass, so the dealer is told to send the command
// again. If that fails too, the table is set aside, just as it is when the automatic dealer's move keeps failing.
type dealerFault struct {
	receipt store.ReceiptKey
	move    game.Move
	// round and phase are where the table stood.
	round, phase string
	repeated     bool
}

func (l *loop) isDealerStuck() bool { return l.dealerFault != nil && l.dealerFault.repeated }

// noteDealerFault looks for a dealer's command in a batch that has failed. The status is the table's from before that batch.
func (l *loop) noteDealerFault(failed *batch, status wire.Status, err error) {
	unsaved := failed.unsavedReceipts()
	if len(unsaved) == 0 || l.isDealerStuck() {
		return
	}
	for i, r := range failed.requests {
		command, isCommand := r.(*commandRequest)
		receipt := failed.ready.Answers[i].Receipt
		if !isCommand || !command.isDealers || !unsaved[receipt] {
			continue
		}
		repeated := l.dealerFault != nil && l.dealerFault.receipt == receipt
		l.dealerFault = &dealerFault{receipt: receipt, move: command.move, round: status.Round, phase: status.Phase, repeated: repeated}
		if repeated {
			l.setAside(err)
		}
		return
	}
}

// isOverAfter reports whether a batch that has been committed made that kind of move after all, or made it needless, as a void does.
func (f *dealerFault) isOverAfter(b *batch) bool {
	if status := statusOf(b.book); status.Round != f.round || status.Phase != f.phase {
		return true
	}
	for i, r := range b.requests {
		command, isCommand := r.(*commandRequest)
		if !isCommand || reflect.TypeOf(command.move) != reflect.TypeOf(f.move) {
			continue
		}
		isReceipt := func(stored store.Receipt) bool { return stored.ReceiptKey == b.ready.Answers[i].Receipt }
		if slices.ContainsFunc(b.ready.Store.Receipts, isReceipt) {
			return true
		}
	}
	return false
}
