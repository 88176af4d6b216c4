package history

import (
	"errors"
	"strconv"
	"strings"
)

// Page asks for a part of a list that runs from the newest to the oldest.
type Page struct {
	Cursor Cursor `query:"cursor" doc:"The \"next\" of the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"20"`
}

// cutToPage takes rows that were read with a limit one higher than the page's. It returns the page's rows, and the cursor of
// the next page, which is empty if there was no extra row.
func cutToPage[Row any](page Page, rows []Row, positionOf func(Row) int64) ([]Row, string) {
	if len(rows) <= page.Limit {
		return rows, ""
	}
	return rows[:page.Limit], Cursor{position: positionOf(rows[page.Limit])}.String()
}

// Cursor is a place in a list. Clients treat its text as opaque. The zero value is the start of the list.
type Cursor struct {
	position int64
	// era is set only in a feed's cursor, which the operator may keep across a restore. See [store.Installation.Era].
	era string
}

func (c Cursor) String() string {
	return strings.TrimSuffix(strconv.FormatInt(c.position, 10)+"-"+c.era, "-")
}

// UnmarshalText reads what [Cursor.String] wrote.
func (c *Cursor) UnmarshalText(text []byte) error {
	number, era, _ := strings.Cut(string(text), "-")
	position, err := strconv.ParseInt(number, 10, 64)
	if err != nil {
		return errors.New(`it is not the "next" of a page`)
	}
	*c = Cursor{position: position, era: era}
	return nil
}
