package history

import (
	"errors"
	"strconv"
	"strings"
)

// Cursor is a place in a list. To callers it is a text without meaning.
type Cursor struct {
	line int64
	// era is [store.Installation.Era], in a cursor that its reader keeps for long.
	era string
}

func (c Cursor) String() string {
	return strings.TrimSuffix(strconv.FormatInt(c.line, 10)+"-"+c.era, "-")
}

// UnmarshalText reads what [Cursor.String] wrote.
func (c *Cursor) UnmarshalText(text []byte) error {
	number, era, _ := strings.Cut(string(text), "-")
	line, err := strconv.ParseInt(number, 10, 64)
	if err != nil {
		return errors.New(`it is not the "next" of a page`)
	}
	*c = Cursor{line, era}
	return nil
}
