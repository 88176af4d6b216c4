// Package operators knows the casino brands that send players to the studio's tables: their settings, their currencies and rates,
// their API keys, their own ids for players, and the links that they hand out.
package operators

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/store"
)

// Settings is what an admin sets for an operator. Its JSON is both the API's document and what is stored.
//
//nolint:lll // A struct tag cannot be wrapped.
type Settings struct {
	Name         string   `json:"name,omitempty" doc:"Up to 40 characters. Players see it."`
	Currencies   []string `json:"currencies,omitempty" doc:"ISO 4217 codes. A new player gets the first, unless another is asked for."`
	TimeZone     string   `json:"time_zone,omitempty" doc:"Where the statements' months begin, such as Europe/Bucharest."`
	RevenueShare string   `json:"revenue_share,omitempty" doc:"The studio's part of the GGR, such as 12%."`
	FrameOrigins []string `json:"frame_origins,omitempty" doc:"The sites that may show the players' pages in a frame."`

	Wallet *Wallet `json:"wallet,omitempty"`

	ExclusiveTables []string     `json:"exclusive_tables,omitempty" doc:"The exclusive tables that the operator has."`
	WithheldTables  []string     `json:"withheld_tables,omitempty" doc:"The other tables that it does not have."`
	Limits          []GroupLimit `json:"limits,omitempty"`
	SharedChat      *bool        `json:"shared_chat,omitempty" doc:"Whether its players chat with those of other operators who share too. The default is true."`

	Logo         string `json:"logo,omitempty" doc:"A PNG or JPEG of up to 64 KiB, as a data: URL."`
	AccentColour string `json:"accent_colour,omitempty" doc:"A light colour such as #e6c377, for buttons and headings."`
	FeltColour   string `json:"felt_colour,omitempty" doc:"A dark colour such as #0c4d39."`
	MinimumAge   int    `json:"minimum_age,omitempty"`
	HelpURL      string `json:"help_url,omitempty" doc:"Where players find help with gambling problems."`
}

// GroupLimit narrows the tables' limits for a group of an operator's players.
type GroupLimit struct {
	Group string `json:"group,omitempty" doc:"Without one, it is for the players who are in no group."`
	Table string `json:"table,omitempty" doc:"Without one, it is for each table that the group has no other line for."`
	game.Bounds
}

// Defaults is what the server's own settings say. They hold for an operator whose settings say nothing else.
type Defaults struct {
	TimeZone   string
	MinimumAge int
	HelpURL    string
	// FrameOrigins are for [store.DefaultOperator] alone.
	FrameOrigins []string
}

// Operator is an operator with every default filled in. It is never changed, so goroutines can share it.
type Operator struct {
	Settings
	ID string
	// Version grows with every change.
	Version int64
	// Written is the settings without the defaults.
	Written Settings
	// LogoHash is empty if there is no logo.
	LogoHash string

	// offer stands for the tables and limits, so that a change of either can be noticed.
	offer    string
	heaviest ledger.Denomination
}

func newOperator(id string, version int64, written Settings, base string, defaults Defaults) *Operator {
	o := &Operator{Settings: written, ID: id, Version: version, Written: written}
	o.TimeZone = cmp.Or(o.TimeZone, defaults.TimeZone, "UTC")
	o.RevenueShare = cmp.Or(o.RevenueShare, "0%")
	o.MinimumAge = cmp.Or(o.MinimumAge, defaults.MinimumAge)
	o.HelpURL = cmp.Or(o.HelpURL, defaults.HelpURL)
	o.SharedChat = cmp.Or(o.SharedChat, new(true))
	if len(o.Currencies) == 0 {
		o.Currencies = []string{base}
	}
	if len(o.FrameOrigins) == 0 && id == store.DefaultOperator {
		o.FrameOrigins = defaults.FrameOrigins
	}
	if o.Logo != "" {
		o.LogoHash = fmt.Sprintf("%.16x", sha256.Sum256([]byte(o.Logo)))
	}
	o.offer = fmt.Sprintf("%q %q %v", o.ExclusiveTables, o.WithheldTables, o.Limits)
	return o
}

// Title returns the operator's name, or its id if it has none.
func (o *Operator) Title() string { return cmp.Or(o.Name, o.ID) }

// Has reports whether the operator's players can see a table and play at it.
func (o *Operator) Has(table string, isExclusive bool) bool {
	if isExclusive && !slices.Contains(o.ExclusiveTables, table) {
		return false
	}
	return !slices.Contains(o.WithheldTables, table)
}

// Offer returns a text that changes whenever the operator's tables or limits do.
func (o *Operator) Offer() string { return o.offer }

// Bounds returns the limits of a group at a table. A group that has no line for the table gets those of the players without a group.
func (o *Operator) Bounds(group, table string) game.Bounds {
	for _, wanted := range [...][2]string{{group, table}, {group, ""}, {"", table}, {"", ""}} {
		for _, limit := range o.Limits {
			if wanted == [2]string{limit.Group, limit.Table} {
				return limit.Bounds
			}
		}
	}
	return game.Bounds{}
}

func (o *Operator) admitGroup(group string) error {
	if group != "" && !slices.ContainsFunc(o.Limits, func(limit GroupLimit) bool { return limit.Group == group }) {
		return refusal.Invalid("unknown_group", "The studio has set no limits for a group %.40q.", group)
	}
	return nil
}
