package privacy

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// Export is a request for all that is kept of a player.
type Export struct {
	Store  *store.Store
	Player ledger.PlayerID
	// Currency is the code of the base currency.
	Currency string
	// IsForStudio adds what the studio's staff have written, and the alerts. Those can name the players of other operators, so an
	// operator is told only how many there are.
	IsForStudio bool
}

// part is one field of the export's JSON object.
type part struct {
	name string
	// value reads a field that is no list, and page reads a list. The first page has the cursor "", and the last returns it.
	value func(tx *store.Tx) (any, error)
	page  func(tx *store.Tx, cursor string) (rows []any, next string, err error)
}

// Note writes into the audit log who has asked for the export.
func (e Export) Note(ctx context.Context, by string) error {
	return e.Store.Write(ctx, func(tx *store.Tx) error {
		return tx.Log(store.AuditEntry{Actor: by, Action: "export", Subject: store.PlayerSubject(e.Player)})
	})
}

// Send writes the export as one JSON object. It reads a page at a time, and holds no transaction while it writes. If it fails, what
// it has written is not valid JSON.
func (e Export) Send(ctx context.Context, to io.Writer) error {
	out := bufio.NewWriter(to)
	separator := "{"
	for _, p := range e.parts() {
		fmt.Fprintf(out, "%s\n%q: ", separator, p.name)
		separator = ","
		if err := e.sendPart(ctx, out, p); err != nil {
			return err
		}
	}
	fmt.Fprint(out, "\n}\n")
	return out.Flush()
}

func (e Export) sendPart(ctx context.Context, out *bufio.Writer, p part) error {
	if p.value != nil {
		value, err := store.Get(ctx, e.Store, p.value)
		if err != nil {
			return err
		}
		return writeJSON(out, "", value)
	}
	fmt.Fprint(out, "[")
	separator := "\n"
	for cursor, hasMore := "", true; hasMore; hasMore = cursor != "" {
		var rows []any
		err := e.Store.Read(ctx, func(tx *store.Tx) (err error) {
			rows, cursor, err = p.page(tx, cursor)
			return err
		})
		for i := 0; i < len(rows) && err == nil; i++ {
			err = writeJSON(out, separator, rows[i])
			separator = ",\n"
		}
		if err != nil {
			return err
		}
	}
	fmt.Fprint(out, "]")
	return nil
}

func writeJSON(out io.Writer, before string, value any) error {
	text, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s", before, text)
	}
	return err
}
