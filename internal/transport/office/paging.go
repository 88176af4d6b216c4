package office

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/records/history"
)

const (
	pageLength = 50
	// rowsToRead is one more than a page shows. The extra row tells [pageOf] that there is a next page, and where it starts.
	rowsToRead = pageLength + 1
)

// cursor returns the id or number at which the requested page of a list starts, or 0 for the first page.
func (v visit) cursor() int64 { return max(numberIn(v.FormValue("cursor")), 0) }

// historyPage returns the page whose cursor is in the query parameter key, or the first page.
func (v visit) historyPage(key string) history.Page {
	page := history.Page{Limit: pageLength}
	_ = page.Cursor.UnmarshalText([]byte(v.FormValue(key))) // A cursor that is missing or malformed gives the first page.
	return page
}

// paged is a page of a list, and the address of the next page if there is one.
type paged[Row any] struct {
	Rows []Row
	Next string
}

// pageOf makes a page of rows that were read with the limit [rowsToRead].
func pageOf[Row any](v visit, rows []Row, cursorOf func(Row) int64) paged[Row] {
	if len(rows) <= pageLength {
		return paged[Row]{Rows: rows}
	}
	query := v.URL.Query()
	query.Set("cursor", fmt.Sprint(cursorOf(rows[pageLength])))
	return paged[Row]{Rows: rows[:pageLength], Next: v.URL.Path + "?" + query.Encode()}
}
