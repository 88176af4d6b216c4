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

// amendForm is the form for a command that amends a round which has ended: a void, a correction or an adjustment. Its fields
// are those of the game's move, found by reflection, so a new game needs no form of its own.
type amendForm struct {
	game.MoveType

	Round string
	// FormID is random. It is made when the form is first shown, and stays with it through its review.
	FormID string
	Fields []field
}

type field struct {
	Name, Doc, Value string
	kind             reflect.Kind
	isAmount         bool
}

// amendFormsOf returns an empty form for each of a game's commands that names a past round in its field "of".
func amendFormsOf(g *game.Game, round string) (forms []amendForm) {
	for _, move := range g.Moves {
		r := amendForm{MoveType: move, Round: round, FormID: rand.Text()}
		namesARound := false
		for f := range reflect.TypeOf(move.Zero).Fields() {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			if name == "of" {
				namesARound = true
				continue
			}
			kind, isAmount := f.Type.Kind(), f.Type == reflect.TypeFor[money.Amount]()
			if isAmount {
				kind = reflect.String
			}
			r.Fields = append(r.Fields, field{Name: name, Doc: f.Tag.Get("doc"), kind: kind, isAmount: isAmount})
		}
		if namesARound {
			forms = append(forms, r)
		}
	}
	return forms
}

// filledAmendForm returns the form that a request has filled in.
func filledAmendForm(v visit, g *game.Game, round string) (amendForm, error) {
	forms := amendFormsOf(g, round)
	i := slices.IndexFunc(forms, func(r amendForm) bool { return r.Name == v.FormValue("do") })
	if i < 0 {
		return amendForm{}, refusal.Invalid("unknown_command", "This game has no such way to amend a round.")
	}
	r := forms[i]
	if id := v.FormValue("id"); id != "" {
		r.FormID = id
	}
	for i, f := range r.Fields {
		r.Fields[i].Value = strings.TrimSpace(v.FormValue(f.Name))
	}
	return r, nil
}

func (f field) isNumber() bool { return f.kind == reflect.Int64 }

// asJSON converts what was typed to the type of the move's field. Text that cannot be converted is passed on as it is.
func (f field) asJSON() any {
	if f.kind == reflect.Slice {
		return strings.Fields(strings.ReplaceAll(f.Value, ",", " "))
	}
	if number, err := strconv.ParseInt(f.Value, 10, 64); f.isNumber() && err == nil {
		return number
	}
	return f.Value
}

// check refuses text in a field that takes a number. The game would refuse it too, but in terms of JSON, which the visitor never saw.
func (f field) check() error {
	if _, err := money.Parse(f.Value); f.isAmount && err != nil {
		return refusal.Invalid("malformed", "The field %q is wrong: %s.", f.Name, err)
	}
	_, isText := f.asJSON().(string)
	if f.isNumber() && isText {
		return refusal.Invalid("malformed", "The field %q takes a whole number, and %.40q is not one.", f.Name, f.Value)
	}
	return nil
}

// moveFields returns the command's own fields.
func (r amendForm) moveFields() map[string]any {
	fields := map[string]any{"of": r.Round}
	for _, f := range r.Fields {
		fields[f.Name] = f.asJSON()
	}
	return fields
}

func (r amendForm) move() (game.Move, error) {
	for _, f := range r.Fields {
		if err := f.check(); err != nil {
			return nil, err
		}
	}
	text, _ := json.Marshal(r.moveFields()) // It has only text and numbers.
	return r.Decode(text)
}

// commandID is the command's idempotency key. The same form with the same values counts once, however often it is sent.
// If someone returns to a form with the browser's Back button and changes its values, that is a new command.
func (r amendForm) commandID() string { return digestOf(r.FormID, r.Name, r.moveFields()) }

// command returns the command as a table takes it. It names only the round that it amends, never the one in play.
func (r amendForm) command() (table.Command, error) {
	move, err := r.move()
	return table.Command{ID: r.commandID(), Round: r.Round, Move: move}, err
}
