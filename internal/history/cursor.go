package history

import (
	"errors"
	"fmt"
)

// Cursor is a place in a list. To callers it is a text without meaning.
type Cursor struct {
	Line int64
	// restores is that of the database which gave it out. After a restore, lines are numbered a second time.
	restores int
}

func (c Cursor) String() string { return fmt.Sprintf("%d-%d", c.restores, c.Line) }

// UnmarshalText reads what [Cursor.String] wrote.
func (c *Cursor) UnmarshalText(text []byte) error {
	if _, err := fmt.Sscanf(string(text), "%d-%d", &c.restores, &c.Line); err != nil || c.Line < 0 || c.String() != string(text) {
		return errors.New(`it is not the "next" of a page`)
	}
	return nil
}
