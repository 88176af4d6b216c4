// Package games is the list of games. The rest of the server reaches a game only through this list.
package games

import (
	"bytes"
	_ "embed"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/games/baccarat/solo"
	"github.com/sabot-games/sabot/internal/games/dice52"
)

// All is every game that a table can play.
var All = []*game.Game{
	live.Game,
	solo.Game,
	dice52.Game,
}

// SchemaPrefixes has the word that starts the OpenAPI names of a package's types, where that is not the package's name.
// Generated clients use these names, so they stay as they were released.
var SchemaPrefixes = map[string]string{"baccarat": "Punto", "dice52": "Dice"}

// TextLists has the types of list whose items are bytes that JSON shows as text. The OpenAPI library would describe them as Base64.
var TextLists = []reflect.Type{reflect.TypeFor[[]card.Card](), reflect.TypeFor[[]baccarat.Side]()}

// DefaultLobby is the tables of a server whose settings name none, as a settings file.
//
//go:embed lobby.toml
var DefaultLobby []byte

// LobbyForGLI19 is [DefaultLobby] with higher odds on the bets that would return less than 75%. It uncomments the lines of lobby.toml
// that start with "#gli_19".
func LobbyForGLI19() []byte {
	return bytes.ReplaceAll(DefaultLobby, []byte("\n#gli_19 "), []byte("\n"))
}

// Named returns the game with that name.
func Named(name string) (*game.Game, bool) {
	i := slices.IndexFunc(All, func(g *game.Game) bool { return g.Name == name })
	if i < 0 {
		return nil, false
	}
	return All[i], true
}

// Names lists the games' names, for a sentence.
func Names() string {
	names := make([]string, len(All))
	for i, g := range All {
		names[i] = strconv.Quote(g.Name)
	}
	return strings.Join(names, ", ")
}
