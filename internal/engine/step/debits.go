package step

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// lapsed is the verdict on a debit whose attempts nobody remembers, as after a restart.
var lapsed = store.Verdict{Code: game.DebitUnavailable, Answer: "the table was restarted before an answer was stored"}

// Decision brings a book the verdicts on its open debits. In a private game, the command that has waited for it comes next.
type Decision struct {
	Book     *Book
	Verdicts map[ledger.PlayerID]store.Verdict
}

// Nudge makes debts of a player's declined charges. Like any action, it also has its book opened, which decides a lapsed debit.
type Nudge struct {
	Book    *Book
	Charges []store.DeclinedCharge
}

func (Decision) isAction() {}
func (Nudge) isAction()    {}

// Asking is a book whose debits the table must send once they are stored.
type Asking struct {
	Book   *Book
	Debits []game.Debit
	// Asker is the command that waits for them. It is zero if the countdown has closed betting.
	Asker store.ReceiptKey
}

// errWaits ends a command that must be carried out again when its book's debits are decided.
var errWaits = errors.New("the command waits for wallets")

// askerAt returns [Asking.Asker] for the open debits of a book. It reports false if nobody is sending them.
func (s *step) askerAt(book *Book) (store.ReceiptKey, bool) {
	if asking := s.ready.Asking[book]; asking != nil {
		return asking.Asker, true
	}
	if s.AskerAt == nil {
		return store.ReceiptKey{}, false
	}
	return s.AskerAt(book.Name)
}

// mustWait is true of a retry of the command that has asked for the open debits, and of a dealer's close that came just too late.
func (s *step) mustWait(c *Command, key store.ReceiptKey) bool {
	if !c.Book.State.Debits().AreOpen {
		return false
	}
	asker, _ := s.askerAt(c.Book)
	return key == asker || c.Sender.Role.IsStaff() && c.Book.State.Closes(c.Move)
}

// decideLapsed refuses the open debits of a book that has just been read, unless this table is still sending them.
func (s *step) decideLapsed(book *Book) error {
	if _, isSending := s.askerAt(book); isSending || !book.State.Debits().AreOpen {
		return nil
	}
	return s.decide(book, nil)
}

// takeDecision closes a shared table's betting. For a private game it leaves the verdict to the command that follows.
func (s *step) takeDecision(decision Decision) error {
	book := decision.Book
	for i, earlier := range s.ready.Answers {
		if earlier.Waits && earlier.Seat.Book == book {
			s.ready.Answers[i].IsOvertaken = true
		}
	}
	switch {
	case !book.State.Debits().AreOpen:
		return nil
	case book.Place.Player != 0:
		s.verdicts[book] = cmp.Or(decision.Verdicts[book.Place.Player], lapsed)
		return nil
	}
	if err := s.decide(book, decision.Verdicts); err != nil {
		return err
	}
	return s.carryOut(book, game.Command{Sender: game.TheTable, Move: book.State.Due().Move}, nil)
}

// playDebited carries out a private game's command whose debit has a verdict. If the table refuses it now, as it does when it has
// been paused meanwhile, the debit is rolled back.
func (s *step) playDebited(c *Command, verdict store.Verdict) error {
	player, book := c.Book.Place.Player, c.Book
	refused := game.DebitRefusal(verdict.Code)
	if verdict.Code == game.DebitAccepted {
		// The wallet has paid, whatever has become of its last known balance.
		if stake := book.State.Debits().ByPlayer[player].Amount; s.balance(ledger.Player(player)) < stake {
			s.Sheet.Learn(player, stake)
		}
		refused = s.carryOut(book, c.Command, nil)
		if _, isRefusal := refusal.Of(refused); !isRefusal {
			delete(s.verdicts, book)
			return refused
		}
		verdict.Code = game.DebitUnavailable
	}
	delete(s.verdicts, book)
	return cmp.Or(s.decide(book, map[ledger.PlayerID]store.Verdict{player: verdict}), refused)
}

// decide ends a book's open debits, and rolls back those that do not stand and may have been taken.
func (s *step) decide(book *Book, verdicts map[ledger.PlayerID]store.Verdict) error {
	debits := book.State.Debits().ByPlayer
	event := game.DebitsDecided{Refused: map[ledger.PlayerID]string{}}
	for _, player := range slices.Sorted(maps.Keys(debits)) {
		verdict := cmp.Or(verdicts[player], lapsed)
		if verdict.Code == game.DebitAccepted {
			s.noteStanding(debits[player], verdict, book.Entries+1, 0)
			continue
		}
		event.Refused[player] = verdict.Code
		s.noteBet(store.DecidedBet{ID: debits[player].ID, State: store.CallRefused, Attempts: verdict.Attempts, Answer: verdict.Answer})
		if !verdict.IsUntouched {
			s.addFollowing(s.betOf(book, debits[player]), store.RollbackCall, 0)
		}
	}
	return s.carryOut(book, game.Command{Sender: game.TheTable, Move: event}, nil)
}

func (s *step) takeNudge(nudge Nudge) error {
	for _, charge := range nudge.Charges {
		if err := s.carryOut(nudge.Book, game.Command{Sender: game.TheTable, Move: charge.LeaveOwing}, nil); err != nil {
			return err
		}
		s.noteBet(store.DecidedBet{ID: charge.ID, State: store.CallRefused, Undone: nudge.Book.Entries})
	}
	return nil
}

// admitWalletStake refuses a stake at once if its player's wallet is known to be down. It also refuses one that was on its way when
// its player was erased, which only a wallet player can have the money for.
func (s *step) admitWalletStake(player store.Player) error {
	if !player.ErasedAt.IsZero() {
		return game.DebitRefusal(game.DebitNoSession)
	}
	if s.hasWallet(player.ID) && s.WalletIsDown != nil && s.WalletIsDown(player.Operator) {
		return game.DebitRefusal(game.DebitUnavailable)
	}
	return nil
}

// admitPrivateDebit makes the checks that the stake will meet when it is played, so that no wallet is asked in vain.
func (s *step) admitPrivateDebit(book *Book, asked game.DebitsAsked) error {
	player, stake := s.Players[book.Place.Player], asked.Debits[0].Amount
	_, guardErr := player.Guard.Stake(s.momentOf(player, s.clock.Now()), stake)
	hasFunds := game.Require(stake <= s.balance(ledger.Player(player.ID)), game.DebitRefusal(game.DebitNoFunds))
	return cmp.Or(s.admitWalletStake(player), guardErr, s.checkExposure(book.State, asked), hasFunds)
}

func (s *step) hasWallet(player ledger.PlayerID) bool {
	return s.Sheet.Balance(ledger.Player(player)).HasWallet
}
