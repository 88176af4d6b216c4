package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/jackpot"
	"github.com/sabot-games/sabot/internal/plaintext"
	"github.com/sabot-games/sabot/internal/textfile"
)

const (
	largestFile = 1 << 20
	mostTables  = 200
	longestName = 40
)

var tableID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$`)

// Load reads a settings file. With an empty path, it returns the defaults.
func Load(path string) (*Config, error) {
	if path == "" {
		return Parse(nil)
	}
	text, err := textfile.Read(path, largestFile)
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	config, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s, %w", path, err)
	}
	return config, nil
}

// Parse reads settings from TOML. An error starts with the line that it is about.
func Parse(text []byte) (*Config, error) {
	top, tables, err := split(text)
	if err != nil {
		return nil, err
	}
	config := defaults()
	if err := top.decode(&config); err != nil {
		return nil, err
	}
	pools, jackpotErr := config.Jackpot.Terms()
	if err := cmp.Or(config.check(), jackpotErr); err != nil {
		return nil, top.locate(err)
	}
	if len(tables) == 0 {
		if _, tables, err = split(games.DefaultLobby); err != nil {
			return nil, err
		}
	}
	for _, part := range tables {
		table, err := readTable(part, config.Tables, pools)
		if faulty, ok := errors.AsType[*game.SettingError](err); ok && faulty.Key == "jackpot" {
			return nil, top.locate(err)
		} else if err != nil {
			return nil, part.locate(err)
		}
		config.Tables = append(config.Tables, table)
	}
	return &config, nil
}

func readTable(part *section, earlier []Table, pools jackpot.Terms) (Table, error) {
	var loose struct{ Table game.Listing }
	if err := toml.Unmarshal(part.text(), &loose); err != nil {
		return Table{}, part.explain(err)
	}
	table, err := listed(loose.Table, earlier)
	if err != nil {
		return Table{}, err
	}
	// Each game has settings of its own type, so the struct around them is made here.
	settings := table.Game.Settings()
	document := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Table", Type: reflect.TypeOf(settings)}}))
	document.Elem().Field(0).Set(reflect.ValueOf(settings))
	if err := part.decode(document.Interface()); err != nil {
		return Table{}, err
	}
	if feeder, feeds := settings.(jackpot.Feeder); feeds {
		feeder.Feed(pools)
	}
	if table.Setup, err = settings.Setup(); err != nil {
		return Table{}, err
	}
	table.Outside, err = outsideOf(loose.Table, table.Setup)
	return table, err
}

func listed(listing game.Listing, earlier []Table) (table Table, err error) {
	switch {
	case len(earlier) == mostTables:
		return table, game.BadSetting("id", "%q is one table too many: a lobby has at most %d", listing.ID, mostTables)
	case !tableID.MatchString(listing.ID):
		return table, game.BadSetting("id", "must be given, as up to 40 letters, digits, dashes and underscores")
	case slices.ContainsFunc(earlier, func(t Table) bool { return t.ID == listing.ID }):
		return table, game.BadSetting("id", "%q is used by an earlier table", listing.ID)
	}
	table.ID = listing.ID
	var known bool
	if table.Game, known = games.Named(listing.Game); !known {
		return table, game.BadSetting("game", "must be one of %s, not %q", gameNames(), listing.Game)
	}
	if listing.Name != "" {
		if table.Name, err = plaintext.Line(listing.Name, longestName); err != nil {
			return table, game.BadSetting("name", "%s", err)
		}
	}
	return table, nil
}

func gameNames() string {
	var names []string
	for _, g := range games.All {
		names = append(names, fmt.Sprintf("%q", g.Name))
	}
	return strings.Join(names, ", ")
}
