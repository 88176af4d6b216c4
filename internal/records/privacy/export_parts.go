package privacy

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/core/protection"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/inplay"
	"github.com/sabot-games/sabot/internal/records/reports"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

const rowsAtOnce = 500

func (e Export) parts() []part {
	parts := []part{
		{name: "account", value: e.account},
		{name: "statement", value: func(tx *store.Tx) (any, error) { return e.statement(tx) }},
		{name: "transactions", page: e.transactions},
		{name: "rounds", page: e.rounds},
		{name: "protection_changes", value: e.protectionChanges},
		{name: "sessions", value: func(tx *store.Tx) (any, error) { return history.Sessions(tx, e.Player, math.MaxInt32) }},
		e.listed("sign_ins", `tokens WHERE player_id = ?1`, "created_at", "used_at", "expires_at"),
		e.paged("chat", `chat WHERE sender_id = ?1 AND sender_role = 'player'`, "at", "table_id", "name", "text"),
		e.listed("refusals", `refusals WHERE player_id = ?1`, "arrived_at", "table_id", "round", "command", "code", "sentence"),
		e.paged("wallet_calls", `wallet_calls WHERE player_id = ?1`, "at", "id", "kind", "book", "round", "amount", "state"),
	}
	if !e.IsForStudio {
		return append(parts,
			e.listed("audit_log", `staff_log WHERE `+isAboutPlayer,
				"at", "action", "subject"),
			part{name: "kept_by_the_studio", value: e.withheld},
		)
	}
	return append(parts,
		e.listed("audit_log", `staff_log LEFT JOIN log_texts ON line = id WHERE `+isAboutPlayer,
			"at", "actor", "action", "subject", "detail", "text"),
		e.listed("notes", `notes WHERE player_id = ?1`, "at", "author", "text"),
		part{name: "alerts", value: e.alerts},
	)
}

// isAboutPlayer finds the subjects "player 7", "player 7 at table studio" and "round dice.4, player 7".
const isAboutPlayer = `' ' || subject || ' ' LIKE '% player ' || CAST(CAST(?1 AS BIGINT) AS TEXT) || ' %'`

func (e Export) account(tx *store.Tx) (any, error) {
	a, err := reports.AccountOf(tx, e.Player)
	return struct {
		ExternalID string                `json:"player,omitempty"`
		ID         ledger.PlayerID       `json:"player_id"`
		Nickname   string                `json:"nickname"`
		Tag        string                `json:"tag"`
		Operator   string                `json:"operator"`
		Currency   string                `json:"currency"`
		Group      string                `json:"group,omitempty"`
		CreatedAt  time.Time             `json:"created_at"`
		ErasedAt   time.Time             `json:"erased_at,omitzero"`
		Balance    money.Amount          `json:"balance"`
		Debt       money.Amount          `json:"debt"`
		HasWallet  bool                  `json:"wallet"`
		IsMuted    bool                  `json:"muted"`
		Protection protection.Safeguards `json:"protection"`
	}{
		a.ExternalID, a.ID, a.Nickname, a.ID.Tag(), a.Operator, a.Currency.CodeOr(e.Currency), a.Group, a.CreatedAt, a.ErasedAt,
		a.Balance, a.Debt, a.HasWallet, a.Muted, a.Guard.Safeguards(store.Now()),
	}, err
}

func (e Export) statement(tx *store.Tx) (wire.AccountStatement, error) {
	player, err := tx.Player(e.Player)
	if err != nil {
		return wire.AccountStatement{}, err
	}
	return inplay.Statement(tx, e.Player, player.CreatedAt)
}

func pageAt(cursor string) history.Page {
	page := history.Page{Limit: rowsAtOnce}
	_ = page.Cursor.UnmarshalText([]byte(cursor)) // The empty cursor leaves it at the first page.
	return page
}

func (e Export) transactions(tx *store.Tx, cursor string) (rows []any, next string, _ error) {
	page, err := history.Transactions(tx, e.Player, pageAt(cursor))
	for _, transaction := range page.Transactions {
		rows = append(rows, transaction)
	}
	return rows, page.Next, err
}

// rounds adds each round's detail, such as the player's actions with their times, which the history leaves out.
func (e Export) rounds(tx *store.Tx, cursor string) (rows []any, next string, _ error) {
	page, err := history.Rounds(tx, e.Player, pageAt(cursor))
	for _, round := range page.Rounds {
		if round.Correction == nil {
			result, resultErr := tx.ResultOf(store.ParseRoundID(round.Round), 0, e.Player)
			round.Detail = result.Detail
			err = errors.Join(err, resultErr)
		}
		rows = append(rows, round)
	}
	return rows, page.Next, err
}

func (e Export) protectionChanges(tx *store.Tx) (any, error) {
	type change struct {
		At time.Time `json:"at"`
		By string    `json:"by"`
		protection.Safeguards
		guard protection.Guard
	}
	const query = `SELECT at, changed_by, guard FROM protection_changes WHERE player_id = ? ORDER BY id`
	changes, err := store.List(tx, query, []any{e.Player}, func(c *change) []any {
		return []any{store.TimeColumn(&c.At), &c.By, store.JSONColumn(&c.guard)}
	})
	for i, c := range changes {
		changes[i].Safeguards = c.guard.Safeguards(c.At)
	}
	return changes, err
}

func (e Export) alerts(tx *store.Tx) (any, error) {
	type notedAlert struct {
		risk.Alert
		Notes []risk.Note `json:"notes"`
	}
	alerts, err := risk.Alerts(tx, risk.Filter{Player: e.Player}, 0, math.MaxInt32)
	noted := make([]notedAlert, len(alerts))
	for i := 0; i < len(alerts) && err == nil; i++ {
		noted[i].Alert = alerts[i]
		noted[i].Notes, err = risk.NotesOn(tx, alerts[i].ID)
	}
	return noted, err
}

func (e Export) withheld(tx *store.Tx) (any, error) {
	const query = `
		SELECT (SELECT count(*) FROM notes WHERE player_id = ?1) + (SELECT count(*) FROM log_texts WHERE player_id = ?1),
			(SELECT count(*) FROM alerts WHERE ?1 IN (player_id, partner_id))`
	var notes, alerts int64
	err := tx.One(query, []any{e.Player}, &notes, &alerts)
	return map[string]int64{"notes": notes, "alerts": alerts}, err
}

// listed is a part with some columns of the rows that the SQL after FROM selects for the player ?1, in the order of the first column.
func (e Export) listed(name, from string, columns ...string) part {
	return part{name: name, value: func(tx *store.Tx) (any, error) { return readColumns(tx, columns, from+` ORDER BY 1`, e.Player) }}
}

// paged is [Export.listed] for rows that can be many. Their first column must be the time "at".
func (e Export) paged(name, from string, columns ...string) part {
	return part{name: name, page: func(tx *store.Tx, cursor string) ([]any, string, error) {
		after, _ := strconv.ParseInt(cursor, 10, 64)
		until, next := int64(math.MaxInt64), ""
		// Every page scans a table, so it is a long one.
		err := tx.One(`SELECT at FROM `+from+` AND at > ?2 ORDER BY at LIMIT 1 OFFSET ?3`, []any{e.Player, after, 100 * rowsAtOnce}, &until)
		if err == nil {
			next = fmt.Sprint(until)
		} else if !errors.Is(err, store.ErrNotFound) {
			return nil, "", err
		}
		rows, err := readColumns(tx, columns, from+` AND at > ?2 AND at <= ?3 ORDER BY at`, e.Player, after, until)
		return rows, next, err
	}}
}

// readColumns returns each row as an object. Times and amounts, which it knows by the column's name, are written as in the API.
func readColumns(tx *store.Tx, names []string, from string, args ...any) ([]any, error) {
	rows, values := []any{}, make([]any, len(names))
	columns := make([]any, len(names))
	for i := range values {
		columns[i] = &values[i]
	}
	err := tx.Each(`SELECT `+strings.Join(names, ", ")+` FROM `+from, args, columns, func() error {
		row := map[string]any{}
		for i, name := range names {
			switch number, isNumber := values[i].(int64); {
			case isNumber && strings.HasSuffix("_"+name, "_at"):
				row[name] = time.UnixMilli(number).UTC()
			case isNumber && name == "amount":
				row[name] = money.Amount(number)
			case values[i] != nil:
				row[name] = values[i]
			}
		}
		rows = append(rows, row)
		return nil
	})
	return rows, err
}
