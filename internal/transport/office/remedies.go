package office

import (
	"crypto/rand"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/money"
)

// remedy is the form for a command that amends a round which has ended. It is made from the command's own fields.
type remedy struct {
	game.MoveType

	Round string
	// FormID is drawn when the form is first shown, and stays with it through its review.
	FormID string
	Fields []field
}

type field struct {
	Name, Doc, Value string
	kind             reflect.Kind
}

// remediesOf returns an empty form for each of a game's commands that names a past round in its field "of".
func remediesOf(g *game.Game, round string) (remedies []remedy) {
	for _, move := range g.Moves {
		r := remedy{MoveType: move, Round: round, FormID: rand.Text()}
		namesARound := false
		for f := range reflect.TypeOf(move.Zero).Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			if name == "of" {
				namesARound = true
				continue
			}
			kind := f.Type.Kind()
			if f.Type == reflect.TypeFor[money.Amount]() {
				kind = reflect.String
			}
			r.Fields = append(r.Fields, field{Name: name, Doc: f.Tag.Get("doc"), kind: kind})
		}
		if namesARound {
			remedies = append(remedies, r)
		}
	}
	return remedies
}

// filledRemedy returns the form that a request has filled in.
func filledRemedy(v visit, g *game.Game, round string) (remedy, error) {
	remedies := remediesOf(g, round)
	i := slices.IndexFunc(remedies, func(r remedy) bool { return r.Name == v.FormValue("do") })
	if i < 0 {
		return remedy{}, refusal.Invalid("unknown_command", "This game has no such way to amend a round.")
	}
	r := remedies[i]
	if id := v.FormValue("id"); id != "" {
		r.FormID = id
	}
	for i, f := range r.Fields {
		r.Fields[i].Value = strings.TrimSpace(v.FormValue(f.Name))
	}
	return r, nil
}

// asJSON returns what was typed as the command wants it. What does not fit is left for the game to refuse.
func (f field) asJSON() any {
	if f.kind == reflect.Slice {
		return strings.Fields(strings.ReplaceAll(f.Value, ",", " "))
	}
	if number, err := strconv.ParseInt(f.Value, 10, 64); f.kind == reflect.Int64 && err == nil {
		return number
	}
	return f.Value
}

// moveFields returns the command's own fields.
func (r remedy) moveFields() map[string]any {
	fields := map[string]any{"of": r.Round}
	for _, f := range r.Fields {
		fields[f.Name] = f.asJSON()
	}
	return fields
}

func (r remedy) move() (game.Move, error) {
	text, _ := json.Marshal(r.moveFields()) // It has only text and numbers.
	return r.Decode(text)
}

// commandID is the command's idempotency key. The same form with the same values counts once, however often it is sent.
// A form that the browser's Back has brought up again, and that was then given other values, is another command.
func (r remedy) commandID() string { return digestOf(r.FormID, r.Name, r.moveFields()) }

// command returns the command as a table takes it. It names only the round that it amends, never the one in play.
func (r remedy) command() (table.Command, error) {
	move, err := r.move()
	return table.Command{ID: r.commandID(), Round: r.Round, Move: move}, err
}
