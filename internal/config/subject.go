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

// Choice picks a table whose odds are to be studied.
type Choice struct {
	// Path is empty for the default lobby, and Table for the game's first table. With neither, the game has its defaults.
	Path, Game, Table string
	// Change can alter the table's settings, and reports whether it did.
	Change func(game.Settings) (bool, error)
}

// Subject returns the chosen table's model, and the ids of the game's other tables.
func (c Choice) Subject() (subject odds.Subject, others []string, err error) {
	if _, known := games.Named(c.Game); !known {
		return subject, nil, fmt.Errorf("the game must be one of %s, not %.40q", games.Names(), c.Game)
	}
	drafts, err := fromFile(c.Path, func(text []byte) ([]Draft, error) {
		if c.Path == "" && c.Table == "" {
			// The game at its defaults, which need not be in the default lobby.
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
	// A value that was changed is on no line of the file.
	if err != nil && !isChanged {
		err = fmt.Errorf("%s, %w", c.Path, draft.locate(err))
	}
	return model, err
}
