package checkpoint

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/sabot-games/sabot/internal/store"
)

// list is rows that never change once they are written, in the order of a number that only rises: their position.
type list struct {
	// name is the list's key in a checkpoint. title and item are for findings: "the audit log" and "line".
	name, title, item string
	// from is the SQL for the rows, position and columns are their fields, and order sorts them if several share a position.
	from, position, columns, order string
	// book selects one book's rows. It is empty for the other lists.
	book string
	// prepare, if it is set, can change a row before it is hashed.
	prepare func(row []any)
}

const transferColumns = `position, from_account, to_account, transfers.amount, transfers.reason`

var auditLog = list{
	name: "staff_log", title: "the audit log (staff_log)", item: "line",
	from: `staff_log`, position: `id`, columns: `at, actor, action, subject, detail, text_hash`,
}

// lists is all that a checkpoint covers besides the books. Checkpoints that were made earlier must still verify, so an entry here can
// never change.
var lists = []list{
	auditLog,
	{
		name: "players", title: "who the players are (players)", item: "player",
		from: `players`, position: `id`, columns: `salt, external_id, erased_at, operator_id, currency, created_at`, prepare: withIdentity,
	},
	{
		name: "protection_changes", title: "the players' protection (protection_changes)", item: "change",
		from: `protection_changes`, position: `id`, columns: `player_id, at, changed_by, guard`,
	},
	{
		name: "payments", title: "the payments", item: "payment", from: `payments`, position: `serial`,
		columns: `id, player_id, number, by_operator, reason, amount, balance, at, operator_id, currency`, prepare: withHiddenID,
	},
	{
		name: "payment_transfers", title: "the ledger (transfers) of the payments", item: "payment",
		from:     `payments LEFT JOIN transfers ON book = 'cashier:' || player_id AND entry = number`,
		position: `serial`, columns: transferColumns, order: `, position`,
	},
	{
		name: "rates", title: "the exchange rates", item: "rate",
		from: `rates`, position: `id`, columns: `currency, at, rate, multiplier, set_by`,
	},
	{
		name: "recordings", title: "the hashes of the recordings", item: "recording",
		from: `recordings`, position: `serial`, columns: `path, table_id, camera, from_at, to_at, bytes, sha256`,
	},
}

// withIdentity replaces the columns that an erasure changes by a hash that it does not change.
func withIdentity(row []any) {
	salt, _ := row[0].(string)
	externalID, _ := row[1].(string)
	row[0] = store.IdentityOf(salt, externalID, row[2] != nil)
	clear(row[1:3])
}

// withHiddenID does the same for a payment's id.
func withHiddenID(row []any) {
	id, _ := row[0].([]byte)
	row[0] = store.HiddenPaymentID(string(id))
}

func journalOf(book string) list {
	return list{
		title: "the journal of " + book, item: "entry", book: book,
		from: `journal`, position: `entry`, columns: `version, at, sender_role, sender_id, sender_name, event, data`,
	}
}

func ledgerOf(book string) list {
	return list{
		title: "the ledger (transfers) of " + book, item: "entry", book: book,
		from: `transfers`, position: `entry`, columns: transferColumns, order: `, position`,
	}
}

// mostMarks is 0 for a solo player's book, because a checkpoint has one such book for each player.
func (l list) mostMarks() int {
	if strings.Contains(l.book, ".") {
		return 0
	}
	return 128
}

// positionsAtOnce keeps each statement short, so that none holds on to an old moment of the database for long.
const positionsAtOnce = 5000

// reader hashes rows. Each hash starts with the installation's secret, so nobody can try out a hidden card against a checkpoint.
type reader struct {
	tx     *store.Tx
	secret string
}

type digest = [sha256.Size]byte

// each calls visit with every row of a list whose position is above after and at most until. An after of 0 starts before any row.
func (r reader) each(l list, after, until int64, visit func(position int64, row digest)) error {
	for after < until {
		end, err := r.endOfPage(l, after, until)
		if err != nil {
			return err
		}
		if after == 0 {
			after = math.MinInt64
		}
		if err := r.readPage(l, after, end, visit); err != nil {
			return err
		}
		after = end
	}
	return nil
}

// between returns the end of a query for the rows after one position and up to another, and its arguments.
func (l list) between(after, until int64) (string, []any) {
	rows := fmt.Sprintf(` FROM %s WHERE %s > ? AND %[2]s <= ?`, l.from, l.position)
	if l.book == "" {
		return rows, []any{after, until}
	}
	return rows + ` AND book = ?`, []any{after, until, l.book}
}

func (r reader) endOfPage(l list, after, until int64) (end int64, _ error) {
	if until-after <= positionsAtOnce {
		return until, nil
	}
	rows, args := l.between(after, until)
	query := fmt.Sprintf(`SELECT %s %s ORDER BY %[1]s LIMIT 1 OFFSET %[3]d`, l.position, rows, positionsAtOnce)
	end = until
	err := r.tx.One(query, args, &end)
	return end, store.IgnoreNotFound(err)
}

func (r reader) readPage(l list, after, until int64, visit func(int64, digest)) error {
	var position int64
	row, columns := make([]any, strings.Count(l.columns, ",")+1), []any{&position}
	for i := range row {
		columns = append(columns, &row[i])
	}
	rows, args := l.between(after, until)
	var text []byte
	return r.tx.Each(`SELECT `+l.position+`, `+l.columns+rows+` ORDER BY `+l.position+l.order, args, columns, func() error {
		if l.prepare != nil {
			l.prepare(row)
		}
		text = appendValue(append(text[:0], r.secret...), position)
		for _, value := range row {
			text = appendValue(text, value)
		}
		visit(position, sha256.Sum256(text))
		return nil
	})
}

// appendValue writes a value in a form that is the same on both engines, and that shows where it ends.
func appendValue(text []byte, value any) []byte {
	switch value := value.(type) {
	case int64:
		return binary.AppendVarint(append(text, 'i'), value)
	case string:
		return append(binary.AppendUvarint(append(text, 't'), uint64(len(value))), value...)
	case []byte:
		return appendValue(text, string(value))
	}
	return append(text, 'n')
}
