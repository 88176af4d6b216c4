package main

import (
	"bytes"
	"crypto/ed25519"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/checkpoint"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

const recorded = unthrottled + `[jackpot]
stake_per_bonus = "999999999999"
[[table]]
id = "t"
game = "baccarat"
dealer = "human"
burn = false
betting_time = "1h"
[[table]]
id = "solo"
game = "solo-baccarat"
`

// playedServer is a server on which three players of an operator have paid in, played and set limits.
type playedServer struct {
	installation
	server     process
	key, admin apitest.Client
	players    []apitest.Client
}

func playAtServer(t *testing.T, settings string) *playedServer {
	e := &playedServer{installation: install(t, settings+recorded)}
	e.server = e.serve()
	e.key, e.admin = e.server.As(e.run("key", "add", "site")), e.server.As(e.run("staff", "add", "Admin", "--role", "admin"))
	e.admin.Do("t", "new-shoe")
	for i, id := range []string{"ana", "ben", "cleo"} {
		player := launch(e.key, id)
		deposit := fields{"id": fmt.Sprint("in", i), "player": id, "type": "deposit", "amount": "100.00"}
		apitest.Into[any](e.key.Post("/operator/transactions", deposit))
		apitest.Into[any](player.Post("/me/protection", fields{"daily_loss_limit": "90.00"}))
		apitest.Into[any](e.admin.Send("PUT", "/admin/currencies/USD", fields{"rate": fmt.Sprint(2 + i)}))
		e.players = append(e.players, player)
	}
	e.playRound()
	return e
}

// launch creates an operator's player, or finds them, and signs them in.
func launch(key apitest.Client, id string) apitest.Client {
	apitest.Into[any](key.Post("/operator/players", fields{"player": id}))
	_, code, _ := strings.Cut(apitest.Into[wire.Launch](key.Post("/operator/players/"+id+"/launches", fields{})).URL, "#launch=")
	return key.As(apitest.Into[wire.Pass](key.As("").Post("/passes", fields{"launch": code})).Token)
}

func (e *playedServer) playRound() {
	e.admin.Do("t", "open")
	for _, player := range e.players {
		player.Do("t", "bet", "bets", fields{"player": "1.00"})
		player.Do("solo", "deal", "bets", fields{"banker": "1.00"})
	}
	e.admin.Do("t", "close")
	e.admin.Deal("t", "9S 2H KD 5C")
	e.admin.Do("t", "confirm")
}

// intruder has the database without Sabot, and with its triggers and foreign keys out of the way.
type intruder struct {
	t    *testing.T
	conn *sql.Conn
}

func intrude(t *testing.T, where store.Where) intruder {
	conn, err := servers.SQL(t, where).Conn(t.Context())
	gametest.Must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	i := intruder{t, conn}
	if where.URL != "" {
		i.run(`SET session_replication_role = replica`)
		return i
	}
	for _, table := range []string{"journal", "transfers", "staff_log"} {
		i.run(`DROP TRIGGER `+table+`_no_update`, `DROP TRIGGER `+table+`_no_delete`)
	}
	return i
}

func (i intruder) run(statements ...string) {
	i.t.Helper()
	for _, statement := range statements {
		if _, err := i.conn.ExecContext(i.t.Context(), statement); err != nil {
			i.t.Fatalf("%s: %v", statement, err)
		}
	}
}

// try damages a table, calls check, and puts the table's rows back.
func (i intruder) try(table, damage string, check func()) {
	i.run(`CREATE TABLE kept AS SELECT * FROM `+table, damage)
	check()
	i.run(`DELETE FROM `+table, `INSERT INTO `+table+` SELECT * FROM kept`, `DROP TABLE kept`)
}

// coveredTables has, for each table, an edit and the rows that it applies to, a later row, and how the audit names the two.
var coveredTables = []struct{ table, edit, row, lastRows, title, item, cutAfter string }{
	{"journal", `at = at + 1`, `book = 't' AND entry = 4`, `book = 't' AND entry > 8`, "the journal of t", "entry 4", "entry 8"},
	{
		"journal", `sender_name = 'x'`, `book = 'solo.2' AND entry = 1`, `book = 'solo.2' AND entry > 1`,
		"the journal of solo.2", "entry 1", "entry 1",
	},
	{"transfers", `amount = 2`, `book = 't' AND entry = 5`, `book = 't' AND entry > 5`, "the ledger (transfers) of t", "entry 5", "entry 5"},
	{"payments", `at = at + 1`, `serial = 2`, `serial > 1`, "the payments", "payment 2", "payment 1"},
	{"players", `external_id = 'mallory'`, `id = 2`, `id > 1`, "who the players are (players)", "player 2", "player 1"},
	{"protection_changes", `guard = '{}'`, `id = 2`, `id > 1`, "the players' protection (protection_changes)", "change 2", "change 1"},
	{"staff_log", `actor = 'nobody'`, `id = 3`, `id > 4`, "the audit log (staff_log)", "line 3", "line 4"},
	{"rates", `rate = '9'`, `id = 2`, `id > 1`, "the exchange rates", "rate 2", "rate 1"},
	{"recordings", `sha256 = 'x'`, `serial = 2`, `serial > 1`, "the hashes of the recordings", "recording 2", "recording 1"},
}

func TestEachCoveredTableIsNamedWhenItIsEditedDeletedFromOrCutOff(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		e := playAtServer(t, "")
		e.admin.Form("/office/players/1", "do", "mute", "reason", "rude")
		e.server.kill()
		i := intrude(t, e.where())
		for serial := 1; serial <= 3; serial++ {
			i.run(fmt.Sprintf(`INSERT INTO recordings VALUES ('file%d', 't', 'main', 1, 2, 3, 'hash', NULL, %[1]d)`, serial))
		}
		e.run("checkpoint", "before.json")
		named := func(table, damage, want string) {
			i.try(table, damage, func() { e.fails(want, "audit", "--checkpoint", "before.json") })
		}
		for _, c := range coveredTables {
			named(c.table, `UPDATE `+c.table+` SET `+c.edit+` WHERE `+c.row, c.title+": "+c.item+" was changed")
			named(c.table, `DELETE FROM `+c.table+` WHERE `+c.row, c.title+": "+c.item+" was removed")
			named(c.table, `DELETE FROM `+c.table+` WHERE `+c.lastRows, c.title+": it was cut off after "+c.cutAfter+",")
			if !strings.Contains(c.row, "book") {
				named(c.table, `DELETE FROM `+c.table, c.title+": everything up to")
			}
		}
		named("journal", `DELETE FROM journal`, "the journal of solo: everything up to")
		named("transfers", `DELETE FROM transfers`, "the ledger (transfers) of the payments: payment 1 was changed")
		named("transfers", `UPDATE transfers SET to_account = 'player:1' WHERE book = 'cashier:3'`, "of the payments: payment 3 was changed")
		named("staff_log", `UPDATE staff_log SET at = 1 WHERE id > 2`, "(staff_log): line 3 was changed")
		named("staff_log", `INSERT INTO staff_log VALUES (0, 1, 'a', 'b', 'c', 'd', '')`, "the audit log (staff_log): ")
		named("players", `UPDATE players SET operator_id = 'other' WHERE id = 3`, "player 3 was changed")
		named("players", `UPDATE players SET external_id = NULL, erased_at = 1 WHERE id = 3`, "player 3 was changed")
		named("players", `UPDATE players SET guard = '{}' WHERE id = 3`, "player 3's protection is not what")
		named("log_texts", `UPDATE log_texts SET text = 'kind'`, "the audit log (log_texts): the text of line")
		named("log_texts", `DELETE FROM log_texts`, "was changed or removed")
		named("installation", `UPDATE installation SET secret = 'x'`, "of another database")
		e.run("audit", "--checkpoint", "before.json")
	})
}

func TestAnHonestDatabasePassesAfterPlayABackupAMoveAndAnErasure(t *testing.T) {
	e := playAtServer(t, "")
	e.admin.Form("/office/players/1", "do", "mute", "reason", "rude")
	_, signer, _ := strings.Cut(e.run("checkpoint", "first.json"), "Signer: ")
	passes := func(in installation) {
		t.Helper()
		in.run("audit", "--checkpoint", "first.json", "--signer", signer)
		in.run("audit", "--from", "first.json")
	}
	e.playRound()
	passes(e.installation)

	balance := apitest.Into[wire.Me](e.key.Get("/operator/players/ana")).Balance
	apitest.Into[any](e.key.Post("/operator/transactions", fields{"id": "ana-out", "player": "ana", "type": "withdrawal", "amount": balance}))
	e.run("checkpoint", "first.json")
	apitest.Into[any](e.key.Post("/operator/players/ana/erasure", nil))
	passes(e.installation)

	gametest.Must(t, os.Mkdir(filepath.Join(e.folder, "restored"), 0o700))
	e.run("backup", filepath.Join("restored", store.FileName))
	restored := e.on("--data", "restored")
	passes(restored)
	restored.serve().kill()
	passes(restored)
	restored.fails("give --key the key that has signed", "checkpoint", "first.json")
	restored.fails("has been restored since", "checkpoint", "first.json", "--key", "sabot-data/checkpoint.key")

	e.server.kill()
	database := servers.PostgresDatabase(t)
	e.run("move", "--database", database)
	moved := e.on("--database", database)
	passes(moved)
	moved.run("checkpoint", "first.json")
	passes(moved)
}

func TestAnAuditFromACheckpointReplaysOnlyWhatIsNewAndFindsDamageInIt(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		e := playAtServer(t, "")
		correct := func(banker ...string) {
			e.admin.Do("t", "correct", "of", "t.1", "player", []string{"8S", "KD"}, "banker", banker, "reason", "misread")
		}
		correct("4H", "5C")
		e.admin.Do("t", "open")
		e.players[0].Do("t", "bet", "bets", fields{"tie": "2.00"})
		e.run("checkpoint", "c.json")
		if report := e.run("audit", "--from", "c.json"); !strings.Contains(report, "Replayed 0 journal entries and 0 rounds") {
			t.Error(report)
		}
		e.admin.Do("t", "void", "reason", "a card fell")
		correct("3H", "5C")
		e.playRound()
		if report := e.run("audit", "--from", "c.json", "--checkpoint", "c.json"); !strings.Contains(report, "entries and 5 rounds") {
			t.Error(report)
		}
		e.server.kill()
		i := intrude(t, e.where())
		for _, c := range [][3]string{
			{"accounts", `UPDATE accounts SET balance = balance + 1 WHERE name = 'player:1'`, "account player:1 holds"},
			{"rounds", `UPDATE rounds SET void = 1 WHERE book = 't' AND number = 3`, "round t.3: its record differs"},
			{"books", `DELETE FROM books WHERE name = 'solo.1'`, "the journal of solo.1 had"},
		} {
			i.try(c[0], c[1], func() { e.fails(c[2], "audit", "--from", "c.json") })
		}
	})
}

func TestTheServersCheckpointsDoNotSignAChangeThatWasMadeBetweenThem(t *testing.T) {
	e := playAtServer(t, "[checkpoints]\nfolder = \"proof\"\ninterval = \"1s\"\n")
	awaitTwoMore := func() string {
		before, _ := filepath.Glob(filepath.Join(e.folder, "proof", "*.json"))
		var files []string
		servers.Until(t, "two more checkpoints are written", func() bool {
			files, _ = filepath.Glob(filepath.Join(e.folder, "proof", "*.json"))
			return len(files) >= len(before)+2
		})
		return files[len(files)-1]
	}
	if report := e.run("audit", "--checkpoint", awaitTwoMore()); !strings.Contains(report, "It continues every checkpoint since") {
		t.Error(report)
	}
	e.server.kill()
	intrude(t, e.where()).run(`UPDATE players SET external_id = 'mallory' WHERE id = 2`)
	e.serve()
	e.fails("player 2 was changed", "audit", "--checkpoint", awaitTwoMore())
}

func TestACheckpointThatWasChangedOrForgedIsRefusedAndOneThatWasOnlyReformattedIsNot(t *testing.T) {
	in, other := install(t, recorded), install(t, recorded)
	in.fails("there is no database", "checkpoint", "c.json")
	in.run("staff", "add", "Admin", "--role", "admin")
	in.fails("start one", "checkpoint", "c.json")
	in.serve().kill()
	other.serve().kill()
	in.run("backup", "before.db")
	in.run("checkpoint", "c.json")
	other.run("checkpoint", filepath.Join(in.folder, "other.json"))
	text, err := os.ReadFile(filepath.Join(in.folder, "c.json"))
	gametest.Must(t, err)
	write := func(content []byte) string {
		gametest.Must(t, os.WriteFile(filepath.Join(in.folder, "copy.json"), content, 0o600)) //nolint:gosec // The path is the test's own.
		return "copy.json"
	}
	var indented bytes.Buffer
	gametest.Must(t, json.Indent(&indented, text, "", "  "))
	in.run("audit", "--checkpoint", write([]byte("\ufeff"+strings.ReplaceAll(indented.String(), "\n", "\r\n"))))
	in.fails("signature", "audit", "--checkpoint", write(bytes.Replace(text, []byte(`"until":`), []byte(`"until":1`), 1)))
	in.fails("cut short", "audit", "--checkpoint", write(text[:len(text)/2]))
	in.fails("of another database", "audit", "--checkpoint", "other.json")
	in.fails("not by the key of --signer", "audit", "--checkpoint", "c.json", "--signer", strings.Repeat("0", 64))
	in.fails("64 hexadecimal digits", "audit", "--checkpoint", "c.json", "--signer", "abc")
	in.fails("--checkpoint is empty", "audit", "--checkpoint", "")
	in.fails("choose a new name", "checkpoint", "before.db")

	// Whoever can change only the files signs with a key of their own, which the audit log does not name.
	forged, err := checkpoint.Read(filepath.Join(in.folder, "c.json"))
	_, key, keyErr := ed25519.GenerateKey(nil)
	gametest.Must(t, errors.Join(err, keyErr, forged.Write(filepath.Join(in.folder, "forged.json"), key)))
	in.fails("does not name the key", "audit", "--checkpoint", "forged.json")
}
