package audit

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/turnover"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/records/statements"
	"github.com/sabot-games/sabot/internal/store"
)

// booksAtOnce bounds the snapshots that are in memory together.
const booksAtOnce = 500

// moment holds everything that play can still change, as it was when the audit began. It is read in one short transaction.
// All other rows that the audit reads never change once they are written, so the long replay needs no transaction.
type moment struct {
	books       []bookAtMoment
	lastPayment int64
	accounts    map[ledger.Account]accountRow
	hasWallet   map[ledger.PlayerID]bool
	turnover    turnover.Daily
	calendar    turnover.Calendar
	holdings    map[ledger.Currency]reports.Holdings
	statements  statements.Stored
	inventory   Inventory
}

type bookAtMoment struct {
	store.Book

	game *game.Game
	// snapshotEntry is the entry after which the book's snapshot was taken, and snapshotDigest stands for its state.
	snapshotEntry  int64
	snapshotDigest [sha256.Size]byte
	// damage says why the book cannot be replayed, or is nil.
	damage error
}

func readMoment(tx *store.Tx, games []*game.Game) (m moment, err error) {
	for _, read := range []func(){
		func() { err = tx.CheckSeedKey() },
		func() { m.books, err = readBooks(tx, games) },
		func() { m.lastPayment, err = lastPaymentSerial(tx) },
		func() { m.accounts, err = readAccounts(tx) },
		func() { m.turnover, err = reports.Turnover(tx) },
		func() { m.calendar, err = tx.ReadCalendar() },
		func() { m.holdings, err = reports.ReadHoldings(tx) },
		func() { m.statements, err = statements.ReadStored(tx) },
		func() { m.inventory, err = countRows(tx) },
	} {
		read()
		if err != nil {
			return m, err
		}
	}
	m.hasWallet = map[ledger.PlayerID]bool{}
	for account, row := range m.accounts {
		if player, isPlayers := account.Player(); isPlayers && row.hasWallet {
			m.hasWallet[player] = true
		}
	}
	return m, nil
}

func readBooks(tx *store.Tx, games []*game.Game) (read []bookAtMoment, _ error) {
	all, err := bookNames(tx)
	if err != nil {
		return nil, err
	}
	for names := range slices.Chunk(all, booksAtOnce) {
		marks, err := tx.Bookmarks(names...)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			noted := bookAtMoment{Book: marks[name].Book}
			noted.damage = noted.noteSnapshot(marks[name], games)
			read = append(read, noted)
		}
	}
	return read, nil
}

func (b *bookAtMoment) noteSnapshot(mark store.Bookmark, games []*game.Game) error {
	i := slices.IndexFunc(games, func(g *game.Game) bool { return g.Name == b.Game })
	switch {
	case i < 0:
		return fmt.Errorf("this Sabot has no game %q", b.Game)
	case mark.Damage != nil:
		return mark.Damage
	case mark.Snapshot.Entry > b.Entries:
		return errors.New("its snapshot is ahead of its journal")
	}
	b.game = games[i]
	state, err := b.game.Load(b.Place, mark.Snapshot.State)
	if errors.Is(err, game.ErrStaleSnapshot) {
		// No table will use it, so there is nothing to check.
		return nil
	}
	if err != nil {
		return err
	}
	b.snapshotEntry = mark.Snapshot.Entry
	b.snapshotDigest, err = digestOf(state)
	return err
}

func digestOf(state game.State) ([sha256.Size]byte, error) {
	text, err := json.Marshal(state)
	return sha256.Sum256(text), err
}
