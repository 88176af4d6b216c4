package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/games"
)

// Choice selects the table whose odds a command such as `sabot odds` reports.
type Choice struct {
	// Path is the settings file, or "" for the default lobby.
	Path string
	Game string
	// Table is the table's id, or "" for the game's first table. If Path is empty too, the game's default settings are used.
	Table string
	// Change may override the table's settings, for example from command-line flags. It reports whether it did.
	Change func(game.Settings) (bool, error)
}

// Subject returns the chosen table's model, and the ids of the other tables of the same game.
func (c Choice) Subject() (subject odds.Subject, others []string, err error) {
	if _, known := games.Named(c.Game); !known {
		return subject, nil, fmt.Errorf("the game must be one of %s, not %.40q", games.Names(), c.Game)
	}
	drafts, err := fromFile(c.Path, func(text []byte) ([]Draft, error) {
		if c.Path == "" && c.Table == "" {
			// Make up a table with the game's default settings, because the default lobby may not have one.
			text = fmt.Appendf(nil, "[[table]]\nid = %[1]q\ngame = %[1]q", c.Game)
		}
		_, drafts, err := parseDrafts(text)
		return slices.DeleteFunc(drafts, func(d Draft) bool { return d.Game.Name != c.Game }), err
	})
	if err != nil {
		return subject, nil, err
	}
	for _, draft := range drafts {
		others = append(others, draft.ID)
	}
	i := slices.IndexFunc(drafts, func(d Draft) bool { return c.Table == "" || d.ID == c.Table })
	switch {
	case len(drafts) == 0:
		return subject, nil, fmt.Errorf("%s has no table of %s", cmp.Or(c.Path, "the default lobby"), c.Game)
	case i < 0:
		return subject, nil, fmt.Errorf("there is no table %.40q of %s, only %s", c.Table, c.Game, strings.Join(others, ", "))
	}
	subject = odds.Subject{Game: c.Game}
	if c.Path != "" || c.Table != "" {
		subject.Table = drafts[i].ID
	}
	subject.Model, err = c.modelOf(drafts[i])
	return subject, slices.Delete(others, i, i+1), err
}

func (c Choice) modelOf(draft Draft) (odds.Model, error) {
	isChanged, err := c.Change(draft.Settings)
	if err != nil {
		return nil, err
	}
	model, err := draft.Settings.Model()
	// If Change overrode a setting, the fault may be in the override, so no line of the file is blamed.
	if err != nil && !isChanged {
		err = fmt.Errorf("%s, %w", c.Path, draft.locate(err))
	}
	return model, err
}
