package table_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
	"github.com/sabot-games/sabot/money"
)

// snapshotLosses are the ways in which the snapshots of the table "a" can become useless.
var snapshotLosses = map[string]string{
	"missing":       `DELETE FROM snapshots WHERE book LIKE 'a%'`,
	"empty":         `UPDATE snapshots SET state = '' WHERE book LIKE 'a%'`,
	"not JSON":      `UPDATE snapshots SET state = 'x' || state WHERE book LIKE 'a%'`,
	"unknown field": `UPDATE snapshots SET state = '{"unknown":1,' || substr(state, 2) WHERE book LIKE 'a%'`,
	"later version": `UPDATE snapshots SET version = 99 WHERE book LIKE 'a%'`,
}

// wantRebuiltOnce checks that the log tells of one rebuild of a book, and that its snapshot is at its last entry.
func wantRebuiltOnce(t *testing.T, room *tabletest.Room, book string) {
	t.Helper()
	if times := strings.Count(room.Log.String(), `has been rebuilt from its journal" table=a book=`+book+" "); times != 1 {
		t.Errorf("%s was rebuilt %d times:\n%s", book, times, room.Log)
	}
	marks, err := store.Get(t.Context(), room.DB, func(tx *store.Tx) (map[string]store.Bookmark, error) { return tx.Bookmarks(book) })
	gametest.Must(t, err)
	if mark := marks[book]; mark.Snapshot.Entry != mark.Entries || mark.Entries == 0 {
		t.Errorf("%s has %d entries, and its snapshot is at %d", book, mark.Entries, mark.Snapshot.Entry)
	}
}

func TestATableWithoutAUsableSnapshotIsRebuiltOnce(t *testing.T) {
	for name, loss := range snapshotLosses {
		t.Run(name, func(t *testing.T) {
			whileBetting(t, func(t *testing.T, room *tabletest.Room) {
				room.Do(0, bet(p1, "10.00"))
				playerWins(room)
				room.Do(0, dealer("open"))
				room.Do(0, bet(p1, "5.00"))
				before := gametest.JSON(t, room.Look(0, p1))
				room.Exec(loss)
				for range 2 {
					gametest.Must(t, room.Restart(studio(t, "a"), studio(t, "b")))
					wantRebuiltOnce(t, room, "a")
					if after := gametest.JSON(t, room.Look(0, p1)); after != before {
						t.Errorf("the table was\n%s\nand is\n%s", before, after)
					}
				}
				playerWins(room)
				wantBalance(t, room, ledger.Player(1), 1015_00)
			})
		})
	}
}

func TestAPlayersBookWithoutAUsableSnapshotIsRebuiltOnce(t *testing.T) {
	for name, loss := range snapshotLosses {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a"))
				room.Do(0, deal(p1))
				room.Do(0, deal(p2))
				before, second := gametest.JSON(t, room.Look(0, p1)), room.Command(0, deal(p2))
				room.Exec(loss)
				// The first player's book is rebuilt for a look, and the second player's for a command.
				for range 2 {
					if after := gametest.JSON(t, room.Look(0, p1)); after != before {
						t.Errorf("the game was\n%s\nand is\n%s", before, after)
					}
					if standing, err := room.Lobby[0].Do(t.Context(), p2, second); err != nil || standing.Round != "a.2.2" {
						t.Errorf("the second deal got %+v, %v", standing, err)
					}
					wantRebuiltOnce(t, room, "a.1")
					wantRebuiltOnce(t, room, "a.2")
				}
				room.Audit()
			})
		})
	}
}

func TestABookThatNeverHadASnapshotGetsOneWhenItIsNextLoaded(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a"))
	room.Do(0, supervisor("pause"))
	for range 2 {
		gametest.Must(t, room.Restart(soloTable(t, "a")))
		wantRebuiltOnce(t, room, "a")
	}
	if floor := room.Look(0, p1).Floor; !floor.Paused {
		t.Errorf("the floor is %+v", floor)
	}
}

func TestALongJournalIsRebuiltInSeveralReadsThatLeaveTheWriterFree(t *testing.T) {
	room := tabletest.Open(t, t.TempDir(), 100_00, wheelTable("a"))
	room.Do(0, stakeOf(p1, "0.01"))
	// This repeats the one entry behind the ledger's back, so the room cannot be audited afterwards.
	const entries = 2*table.EntriesPerRead + 5
	room.Exec(fmt.Sprintf(`
		WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < %[1]d)
		INSERT INTO journal (book, entry, version, at, sender_role, sender_id, sender_name, event, data)
		SELECT book, n, version, at, sender_role, sender_id, sender_name, event, data FROM journal, numbers WHERE book = 'a.1';
		UPDATE books SET entries = %[1]d WHERE name = 'a.1';
		DELETE FROM snapshots`, entries))
	command := []byte(`{"id": "x", "round": "a.1.0", "type": "stake", "Amount": "0.01"}`)
	reads := 0
	room.AfterRead.Store(new(func() {
		reads++
		gametest.Must(t, room.DB.Write(t.Context(), func(*store.Tx) error { return nil }))
	}))
	standing, err := room.Lobby[0].Do(t.Context(), p1, command)
	if want := gametest.JSON(t, money.Amount(entries+1)); err != nil || string(standing.You) != want || reads != 3 {
		t.Errorf("after %d reads the stake is %s, want %s: %v", reads, standing.You, want, err)
	}
}

func TestADamagedJournalCannotBeRebuiltFrom(t *testing.T) {
	for name, damage := range map[string]string{
		"an event cannot be read": `UPDATE journal SET data = 'x' WHERE book = 'a' AND entry = 1`,
		"an entry is missing":     `DELETE FROM journal WHERE book = 'a' AND entry = 2`,
		"it ends early":           `UPDATE books SET entries = entries + 1 WHERE name = 'a'`,
		"it goes on too long":     `UPDATE books SET entries = entries - 1 WHERE name = 'a'`,
	} {
		t.Run(name, func(t *testing.T) {
			room := tabletest.Open(t, t.TempDir(), 100_00, studio(t, "a"))
			room.Do(0, dealer("new-shoe"))
			room.Do(0, dealer("open"))
			room.Damage(damage + "; DELETE FROM snapshots")
			gametest.Must(t, room.Restart(studio(t, "a")))
			_, err := room.Lobby[0].Look(t.Context(), game.Sender{})
			if refusal.CodeOf(err) != "unavailable" || !room.Lobby[0].Listing().SetAside {
				t.Errorf("a look got %v, and the table is at %+v", err, room.Lobby[0].Listing().Status)
			}
		})
	}
}

func TestOtherPlayersDealOnWhileOnesBookIsRebuiltForALook(t *testing.T) {
	for name, test := range map[string]struct{ damage, wantCode string }{
		"a sound journal":   {},
		"a damaged journal": {damage: `UPDATE journal SET data = 'x' WHERE book = 'a.1' AND entry = 2`, wantCode: "unavailable"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				room := tabletest.Open(t, t.TempDir(), 100_00, soloTable(t, "a"))
				room.Do(0, deal(p1))
				othersDeal := room.Command(0, deal(p2))
				room.Damage(`DELETE FROM snapshots WHERE book = 'a.1';` + test.damage)

				// The first read finds that there is no snapshot, and the second replays the journal.
				var reads atomic.Int64
				replayed := make(chan struct{})
				room.AfterRead.Store(new(func() {
					if reads.Add(1) == 2 {
						<-replayed
					}
				}))
				looked := make(chan error, 1)
				go func() {
					_, err := room.Lobby[0].Look(t.Context(), p1)
					looked <- err
				}()
				synctest.Wait()
				dealt := enqueue(t, room, p2, othersDeal)
				if len(dealt) == 0 {
					t.Error("the other player waits for the rebuild")
				}

				close(replayed)
				gametest.Must(t, <-dealt)
				if err := <-looked; refusal.CodeOf(err) != test.wantCode || reads.Load() != 2 {
					t.Errorf("after %d reads, the look got %v", reads.Load(), err)
				}
			})
		})
	}
}
