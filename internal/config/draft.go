package config

import (
	"cmp"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/games/jackpot"
)

const longestName = 40

var tableID = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,39}$`)

// Draft is a table whose game's settings have been decoded but not validated. The commands that report odds work on drafts,
// because they must be able to show a table that the server would refuse.
type Draft struct {
	Table

	Settings game.Settings

	// listing is the settings that every table has, whatever its game.
	listing game.Listing
	// top is the section outside all tables, and part is this table's own section.
	top, part *section
	// house is the settings outside the tables.
	house *Config
}

// parseDrafts decodes a settings file. It returns the validated settings outside the tables, and a draft of each table.
func parseDrafts(text []byte) (_ *Config, drafts []Draft, _ error) {
	top, tables, err := split(text)
	if err != nil {
		return nil, nil, err
	}
	config, err := decodeTop(top)
	if err != nil {
		return nil, nil, err
	}
	pools, jackpotErr := config.Jackpot.Terms()
	if err := cmp.Or(config.check(), jackpotErr); err != nil {
		return nil, nil, top.locate(err)
	}
	if len(tables) == 0 {
		_, tables, err = split(config.defaultLobby())
		if err != nil {
			return nil, nil, err
		}
	}
	for _, part := range tables {
		draft := Draft{top: top, part: part, house: config}
		if err := draft.read(drafts, pools); err != nil {
			return nil, nil, part.locate(err)
		}
		drafts = append(drafts, draft)
	}
	return config, drafts, nil
}

// decodeTop reads the settings outside the tables. Because compliance.gli_19 changes the defaults, a file that sets it is decoded a
// second time, over those defaults.
func decodeTop(top *section) (*Config, error) {
	config := new(defaults())
	if err := top.decode(config); err != nil || !config.Compliance.GLI19 {
		return config, err
	}
	config.adoptGLI19()
	return config, top.decode(config)
}

func (c *Config) defaultLobby() []byte {
	if c.Compliance.GLI19 {
		return games.LobbyForGLI19()
	}
	return games.DefaultLobby
}

// read decodes the draft's section twice: leniently to find out its game, and then strictly into that game's settings.
func (d *Draft) read(earlier []Draft, pools jackpot.Terms) (err error) {
	var loose struct{ Table game.Listing }
	loose.Table.AcceptTime.Duration = game.DefaultAcceptTime
	if err := toml.Unmarshal(d.part.text, &loose); err != nil {
		return d.part.explain(err, &loose)
	}
	d.listing = loose.Table
	d.Table, err = tableOf(d.listing, earlier)
	if err != nil {
		return err
	}
	d.Settings = d.Game.Settings()
	if feeder, feeds := d.Settings.(jackpot.Feeder); feeds {
		feeder.Feed(pools)
	}
	// The section decodes into struct{ Table *T }, where T is the game's own type of settings and is known only at run time.
	document := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "Table", Type: reflect.TypeOf(d.Settings)}}))
	document.Elem().Field(0).Set(reflect.ValueOf(d.Settings))
	return d.part.decode(document.Interface())
}

// tableOf validates the settings that every table has. earlier is the tables above it in the file.
func tableOf(listing game.Listing, earlier []Draft) (Table, error) {
	chosen, isKnown := games.Named(listing.Game)
	switch {
	case !tableID.MatchString(listing.ID):
		return Table{}, game.BadSetting("id", "must be given, as up to 40 letters, digits, dashes and underscores")
	case slices.ContainsFunc(earlier, func(d Draft) bool { return d.ID == listing.ID }):
		return Table{}, game.BadSetting("id", "%q is used by an earlier table", listing.ID)
	case listing.MaxExposure.Amount < 0:
		return Table{}, game.BadSetting("max_exposure", "cannot be negative")
	case !isKnown:
		return Table{}, game.BadSetting("game", "must be one of %s, not %+.40q", games.Names(), listing.Game)
	}
	table := Table{
		ID: listing.ID, Game: chosen, MaxExposure: listing.MaxExposure.Amount, Hidden: listing.Hidden, Exclusive: listing.Exclusive,
		AcceptTime: listing.AcceptTime.Duration,
	}
	if err := listing.AcceptTime.Within("accept_time", 10*time.Millisecond, 10*time.Second); err != nil {
		return Table{}, err
	}
	if listing.Name != "" {
		name, err := plaintext.Line(listing.Name, longestName)
		if err != nil {
			return Table{}, game.BadSetting("name", "%s", err)
		}
		table.Name = name
	}
	return table, nil
}

// setUp has the game validate its settings, and returns the finished table.
func (d Draft) setUp() (table Table, err error) {
	table = d.Table
	table.Setup, err = d.Settings.Setup()
	if err != nil {
		return Table{}, err
	}
	minReturn := game.ShareOf(max(d.house.MinReturn.Millionths(), d.listing.MinReturn.Millionths()))
	if err := cmp.Or(table.Setup.CheckEdge(), table.Setup.CheckReturns(d.ID, minReturn)); err != nil {
		return Table{}, err
	}
	var written struct{ Table Keys }
	if err := toml.Unmarshal(d.part.text, &written); err != nil {
		return Table{}, err
	}
	table.Keys = canonical(written.Table, reflect.TypeOf(d.Settings))
	table.Outside, err = outsideOf(d.listing, table.Setup)
	table.RequireVideo = d.listing.RequireVideo || d.house.Compliance.RequireVideo && table.Setup.Studio && d.listing.WHEP == ""
	return table, cmp.Or(err, checkRequireVideo(d.listing, table.Setup))
}

// locate adds a line number to an error about the table's settings. The line is outside the table's own section if the fault is in
// the jackpot's settings, or in the min_return at the top of the file.
func (d Draft) locate(err error) error {
	faulty, ok := errors.AsType[*game.SettingError](err)
	if !ok {
		return err
	}
	isFilesMinimum := faulty.Key == "min_return" && d.house.MinReturn.Millionths() > d.listing.MinReturn.Millionths()
	if faulty.Key == "jackpot" || isFilesMinimum {
		return d.top.locate(err)
	}
	return d.part.locate(err)
}
