package store_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/players"
	"github.com/sabot-games/sabot/internal/records/audit"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

var must = gametest.Must

func TestMain(m *testing.M) { servers.Main(m) }

func open(t *testing.T, where store.Where, purpose store.Purpose) *store.Store {
	t.Helper()
	db, err := store.Open(t.Context(), where, purpose)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func get[Value any](t *testing.T, db *store.Store, work func(*store.Tx) (Value, error)) Value {
	t.Helper()
	value, err := store.Get(t.Context(), db, work)
	must(t, err)
	return value
}

// addPlayers adds some with 100.00 each, who are numbered from 1.
func addPlayers(t *testing.T, db *store.Store, nicknames ...string) {
	t.Helper()
	must(t, db.Write(t.Context(), func(tx *store.Tx) error {
		for _, nickname := range nicknames {
			id, err := players.Create(tx, store.Home{Operator: store.DefaultOperator}, nickname, "")
			must(t, err)
			must(t, cashier.Grant(tx, 100_00, id))
		}
		return nil
	}))
}

// roundFor returns a batch with one round, in which each of the players has a result.
func roundFor(table string, number int64, players ...ledger.PlayerID) store.Batch {
	round := store.Round{ID: store.RoundID{Book: table, Number: number}, EndedAt: store.Now(), Record: []byte("{}"), Terms: []byte("{}")}
	for _, player := range players {
		bets := []game.SettledBet{{Bet: "a", Stake: money.Amount(number)}}
		round.Results = append(round.Results, store.Result{Purse: ledger.Purse{Player: player}, Bets: bets, Detail: []byte("{}")})
	}
	return store.Batch{Books: []store.Book{{Place: game.Place{Table: table}}}, Rounds: []store.Round{round}, Sheet: ledger.NewSheet(nil)}
}

func TestMoneyAndCurrencyAreFixedForGood(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		db := open(t, servers.Database(t), store.ToServe)
		for i, c := range [][2]string{{"play", "EUR"}, {"play", "EUR"}, {"real", "EUR"}, {"play", "RON"}} {
			err := db.Write(t.Context(), func(tx *store.Tx) error {
				_, err := tx.Install(c[0], c[1])
				return err
			})
			if (err == nil) != (i < 2) {
				t.Errorf("%v: %v", c, err)
			}
		}
	})
}

func TestWhatCannotBeOpenedIsRefused(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		where := servers.Database(t)
		refused := func(purpose store.Purpose, cause string) {
			t.Helper()
			if _, err := store.Open(t.Context(), where, purpose); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("got %v, want %q", err, cause)
			}
		}
		refused(store.ToVisit, "no ")
		open(t, where, store.ToServe)
		refused(store.ToServe, "another server is already using")
		_, err := servers.SQL(t, where).ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
		must(t, err)
		refused(store.ToPrepare, "a newer Sabot wrote it")
	})
}

func TestSeveralCanMeetAnEmptyDatabaseAtOnce(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		where := servers.Database(t)
		var all sync.WaitGroup
		for range 3 {
			all.Go(func() {
				db, err := store.Open(t.Context(), where, store.ToPrepare)
				if err != nil || db.Close() != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
	})
}

func TestTheJournalTheLedgerAndTheLogAreAppendOnly(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		where := servers.Database(t)
		db := open(t, where, store.ToServe)
		addPlayers(t, db, "a")
		must(t, db.Write(t.Context(), func(tx *store.Tx) error {
			must(t, tx.Log(store.AuditEntry{}))
			return tx.Save(store.Batch{Entries: []store.Entry{{Book: "t", Number: 1}}, Sheet: ledger.NewSheet(nil)})
		}))
		for table, change := range map[string]string{"journal": "at = 0", "transfers": "amount = 1", "staff_log": "at = 0"} {
			for _, statement := range []string{"DELETE FROM " + table, "UPDATE " + table + " SET " + change} {
				if _, err := servers.SQL(t, where).ExecContext(t.Context(), statement); err == nil || !strings.Contains(err.Error(), "append-only") {
					t.Errorf("%s: %v", statement, err)
				}
			}
		}
	})
}

func TestEveryRowOfABatchIsStoredWhateverTheirNumber(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		db := open(t, servers.Database(t), store.ToServe)
		addPlayers(t, db, slices.Repeat([]string{"a"}, 150)...)
		sizes := []int{1, 7, 8, 9, 63, 64, 65, 150}
		for i, size := range sizes {
			var players []ledger.PlayerID
			for n := range size {
				players = append(players, ledger.PlayerID(n+1))
			}
			// With two rounds in one batch, a player's second result must follow their first.
			batch := roundFor("t", int64(2*i+1), players...)
			batch.Rounds = append(batch.Rounds, roundFor("t", int64(2*i+2), players...).Rounds...)
			must(t, db.Write(t.Context(), func(tx *store.Tx) error { return tx.Save(batch) }))
			if found := get(t, db, func(tx *store.Tx) (map[ledger.PlayerID]store.Player, error) { return tx.Players(players) }); len(found) != size {
				t.Errorf("%d of %d players were read", len(found), size)
			}
		}
		for player, want := range map[ledger.PlayerID]int{1: 16, 9: 10, 65: 4, 150: 2} {
			lines := get(t, db, func(tx *store.Tx) (wire.History, error) { return history.Rounds(tx, player, history.Page{Limit: 100}) }).Rounds
			if len(lines) != want {
				t.Errorf("player %d has %d lines, want %d", player, len(lines), want)
			}
		}
		if broken := get(t, db, audit.BrokenHistories); len(broken) > 0 {
			t.Errorf("the histories of %v are broken", broken)
		}
	})
}

func TestIDsAreKeptByteForByte(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		db := open(t, servers.Database(t), store.ToServe)
		ids := []string{"a", "A", "a ", "a\x00", "a\x00b", "a\uFFFD", "ä", `'"\?`}
		batch := store.Batch{Sheet: ledger.NewSheet(nil)}
		keys := []store.ReceiptKey{{Book: "no\x00such\xff", ID: "a"}}
		for i, id := range ids {
			keys = append(keys, store.ReceiptKey{Book: "t", Round: 1 << 40, Sender: "player:1", ID: id})
			batch.Receipts = append(batch.Receipts, store.Receipt{ReceiptKey: keys[i+1], Digest: []byte{byte(i)}})
		}
		must(t, db.Write(t.Context(), func(tx *store.Tx) error { return tx.Save(batch) }))
		digests := get(t, db, func(tx *store.Tx) (map[store.ReceiptKey][]byte, error) { return tx.Receipts(keys) })
		for i, id := range ids {
			if digest := digests[keys[i+1]]; len(digests) != len(ids) || digest[0] != byte(i) {
				t.Errorf("%q has the receipt %v", id, digest)
			}
		}
	})
}

func TestASearchTakesItsTextAsText(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		db := open(t, servers.Database(t), store.ToServe)
		addPlayers(t, db, "100%", "a_b", "AxB", `a\b`, "Ärger")
		for text, want := range map[string]string{
			"%": "100%", "_": "a_b", `\`: `a\b`, "axb": "AxB", "äRGER": "Ärger", "3": "AxB", "\x00": "", "\xff": "", "?": "",
		} {
			var found string
			find := func(tx *store.Tx) ([]reports.Account, error) { return reports.FindAccounts(tx, "", text, 0, 10) }
			for _, player := range get(t, db, find) {
				found += player.Nickname
			}
			if found != want {
				t.Errorf("%q finds %q, want %q", text, found, want)
			}
		}
	})
}

// stakeOne moves 1.00 from each player, to a table and to a pool in turn.
func stakeOne(tx *store.Tx, table string, players []ledger.PlayerID) error {
	accounts := []ledger.Account{ledger.Stakes(table), ledger.Pool("shared")}
	var transfers []ledger.Transfer
	for _, player := range players {
		accounts = append(accounts, ledger.Player(player))
		transfers = append(transfers, ledger.Transfer{From: ledger.Player(player), To: accounts[len(transfers)%2], Amount: 1_00})
	}
	sheet, err := tx.Sheet(accounts...)
	if err == nil {
		err = sheet.Post(transfers...)
	}
	if err != nil {
		return err
	}
	return tx.Save(store.Batch{Sheet: sheet})
}

func TestTablesThatShareAccountsNeitherDeadlockNorOverdraw(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		db := open(t, servers.Database(t), store.ToServe)
		addPlayers(t, db, "a", "b", "c", "d")
		var all sync.WaitGroup
		for i, players := range [][]ledger.PlayerID{{1, 2, 3, 4}, {4, 3, 2, 1}, {3, 1, 4, 2}, {2, 4, 1, 3}} {
			lease, err := db.LeaseToLoneServer(t.Context(), fmt.Sprint(i))
			must(t, err)
			all.Go(func() {
				for err == nil {
					err = lease.Write(t.Context(), func(tx *store.Tx) error { return stakeOne(tx, fmt.Sprint(i), players) })
				}
				if refusal.CodeOf(err) != "insufficient_funds" {
					t.Error(err)
				}
			})
		}
		all.Wait()
		var sum money.Amount
		balances := get(t, db, audit.Balances)
		for _, amount := range balances {
			sum += amount
		}
		if sum != 0 || balances[ledger.Pool("shared")] != 200_00 || balances[ledger.Player(1)] != 0 {
			t.Errorf("the accounts are %v", balances)
		}
	})
}
