package step

import (
	"bytes"
	"cmp"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

// ErrSetAside refuses a command that a table cannot carry out while it is set aside.
var ErrSetAside = refusal.Conflict("table_set_aside", "A fault has stopped this table, so it did nothing. Stakes on it stand.")

// command carries a command out at most once. It looks for a receipt before it checks the round, so that a retry succeeds however
// late it comes.
func (s *step) command(c *Command, key store.ReceiptKey) error {
	if verdict, hasWaited := s.verdicts[c.Book]; hasWaited {
		return s.keepReceipt(c, key, s.playDebited(c, verdict))
	}
	if s.mustWait(c, key) {
		return errWaits
	}
	if digest, seen := s.Receipts[key]; seen && key.Book == c.Book.Name {
		if !bytes.Equal(digest, c.Digest) {
			return wire.IDReused()
		}
		return nil
	}
	// A correction names the round that it amends, so its sender need not know which round is in play.
	if c.Past == nil && c.Round != c.Book.Round() {
		return refusal.Conflict("wrong_round", "The command is for another round: the table is at %s.", c.Book.Round())
	}
	if s.cameAfterFailingMove(c) {
		return ErrSetAside
	}
	askedBefore := s.ready.Asking[c.Book]
	err := s.carryOut(c.Book, c.Command, c.Past)
	asking := s.ready.Asking[c.Book]
	if err != nil || asking == askedBefore {
		return s.keepReceipt(c, key, err)
	}
	asking.Asker = key
	// A close has been made, whatever the wallets say. A private game's stake has not.
	if c.Book.Place.Player == 0 {
		err = s.keepReceipt(c, key, nil)
	}
	return cmp.Or(err, errWaits)
}

// keepReceipt stores a command's receipt, unless carrying it out has ended in an error. It returns that error.
func (s *step) keepReceipt(c *Command, key store.ReceiptKey, err error) error {
	if err != nil {
		return err
	}
	s.Receipts[key] = c.Digest
	s.ready.Store.Receipts = append(s.ready.Store.Receipts, store.Receipt{ReceiptKey: key, Digest: c.Digest})
	return nil
}

// cameAfterFailingMove reports whether a player sent a command after the move that keeps failing was due. Such commands are
// refused, since a close that cannot be stored would otherwise leave betting open.
func (s *step) cameAfterFailingMove(c *Command) bool {
	_, isPlayer := c.Sender.Player()
	return isPlayer && s.Table.SetAside && s.clock.DueBy(c.Book.State, c.Queued) != nil
}
