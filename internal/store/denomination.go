package store

import (
	"database/sql"
	"encoding/json"

	"github.com/sabot-games/sabot/internal/core/ledger"
)

// denominationText returns a denomination as it is stored. The zero value, which most results have, takes no space.
func denominationText(d ledger.Denomination) string {
	if d == (ledger.Denomination{}) {
		return ""
	}
	text, _ := json.Marshal(d) // It has only text and numbers.
	return string(text)
}

// DenominationColumn returns a scanner for a result's denomination.
func DenominationColumn(into *ledger.Denomination) sql.Scanner { return denominationColumn{into} }

type denominationColumn struct{ into *ledger.Denomination }

func (c denominationColumn) Scan(value any) error {
	*c.into = ledger.Denomination{}
	if value == "" {
		return nil
	}
	return jsonColumn{c.into}.Scan(value)
}
