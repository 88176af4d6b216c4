package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/base/textfile"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

const (
	largestFile = 1 << 20
	mostTables  = 200
	longestName = 40
)

var tableID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$`)

// Load reads a settings file. With an empty path, it returns the defaults.
func Load(path string) (*Config, error) { return fromFile(path, Parse) }

func fromFile[Read any](path string, parse func([]byte) (Read, error)) (read Read, err error) {
	if path == "" {
		return parse(nil)
	}
	text, err := textfile.Read(path, largestFile)
	if err != nil {
		return read, fmt.Errorf("cannot read the settings: %w", err)
	}
	if read, err = parse(text); err != nil {
		return read, fmt.Errorf("%s, %w", path, err)
	}
	return read, nil
}

// Parse reads settings from TOML. An error starts with the line that it is about.
func Parse(text []byte) (*Config, error) {
	config, drafts, err := parseDrafts(text)
	if err != nil {
		return nil, err
	}
	for _, draft := range drafts {
		table := draft.Table
		if table.Setup, err = draft.Settings.Setup(); err == nil {
			table.Outside, err = outsideOf(draft.listing, table.Setup)
		}
		if err != nil {
			return nil, draft.locate(err)
		}
		config.Tables = append(config.Tables, table)
	}
	config.Written = writtenIn(text)
	return config, nil
}

// Draft is a table whose settings have been read, but not yet checked.
type Draft struct {
	Table

	Settings game.Settings

	listing   game.Listing
	top, part *section
}

func (d Draft) locate(err error) error {
	if faulty, ok := errors.AsType[*game.SettingError](err); ok && faulty.Key == "jackpot" {
		return d.top.locate(err)
	}
	return d.part.locate(err)
}

func parseDrafts(text []byte) (_ *Config, drafts []Draft, _ error) {
	top, tables, err := split(text)
	if err != nil {
		return nil, nil, err
	}
	config := defaults()
	if err := top.decode(&config); err != nil {
		return nil, nil, err
	}
	pools, jackpotErr := config.Jackpot.Terms()
	if err := cmp.Or(config.check(), jackpotErr); err != nil {
		return nil, nil, top.locate(err)
	}
	if len(tables) == 0 {
		if _, tables, err = split(games.DefaultLobby); err != nil {
			return nil, nil, err
		}
	}
	for _, part := range tables {
		draft := Draft{top: top, part: part}
		if err := draft.read(drafts, pools); err != nil {
			return nil, nil, part.locate(err)
		}
		drafts = append(drafts, draft)
	}
	return &config, drafts, nil
}

func (d *Draft) read(earlier []Draft, pools jackpot.Terms) (err error) {
	var loose struct{ Table game.Listing }
	if err := toml.Unmarshal(d.part.text, &loose); err != nil {
		return d.part.explain(err, &loose)
	}
	if d.Table, err = listed(loose.Table, earlier); err != nil {
		return err
	}
	// Each game has settings of its own type, so the struct around them is made here.
	d.listing, d.Settings = loose.Table, d.Game.Settings()
	document := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Table", Type: reflect.TypeOf(d.Settings)}}))
	document.Elem().Field(0).Set(reflect.ValueOf(d.Settings))
	if feeder, feeds := d.Settings.(jackpot.Feeder); feeds {
		feeder.Feed(pools)
	}
	return d.part.decode(document.Interface())
}

func listed(listing game.Listing, earlier []Draft) (table Table, err error) {
	switch {
	case !tableID.MatchString(listing.ID):
		return table, game.BadSetting("id", "must be given, as up to 40 letters, digits, dashes and underscores")
	case slices.ContainsFunc(earlier, func(d Draft) bool { return d.ID == listing.ID }):
		return table, game.BadSetting("id", "%q is used by an earlier table", listing.ID)
	}
	if table.ID, table.MaxExposure = listing.ID, listing.MaxExposure.Amount; table.MaxExposure < 0 {
		return table, game.BadSetting("max_exposure", "cannot be negative")
	}
	var known bool
	if table.Game, known = games.Named(listing.Game); !known {
		return table, game.BadSetting("game", "must be one of %s, not %+.40q", games.Names(), listing.Game)
	}
	if listing.Name != "" {
		if table.Name, err = plaintext.Line(listing.Name, longestName); err != nil {
			return table, game.BadSetting("name", "%s", err)
		}
	}
	return table, nil
}
