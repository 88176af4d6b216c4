package office

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/history"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
	"github.com/sabot-games/sabot/money"
)

// remedy is a command that amends a round which has ended. Its form is made from the command's own fields.
type remedy struct {
	game.MoveType

	Fields []field
}

type field struct {
	Name, Doc, Value string
	kind             reflect.Kind
}

// remediesOf returns the commands that name a past round in their field "of".
func remediesOf(g *game.Game) (remedies []remedy) {
	for _, move := range g.Moves {
		r, namesARound := remedy{MoveType: move}, false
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

// asJSON returns what was typed as the command wants it. What does not fit is left for the table to refuse.
func (f field) asJSON() any {
	if f.kind == reflect.Slice {
		return strings.Fields(strings.ReplaceAll(f.Value, ",", " "))
	}
	if number, err := strconv.ParseInt(f.Value, 10, 64); f.kind == reflect.Int64 && err == nil {
		return number
	}
	return f.Value
}

// remedy asks first. The page that it asks with holds the command's id, so sending that twice does it once.
func (o *Office) remedy(v visit) (answer, error) {
	round, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (wire.PlayedRound, error) {
		return history.Round(tx, v.PathValue("id"), 0, true)
	})
	if err != nil {
		return answer{}, err
	}
	t, err := o.Lobby.Table(round.Table)
	if err != nil {
		return answer{}, err
	}
	remedies := remediesOf(t.Spec().Game)
	i := slices.IndexFunc(remedies, func(r remedy) bool { return r.Name == v.FormValue("do") })
	if i < 0 {
		return answer{}, refusal.Invalid("unknown_command", "This game has no such way to amend a round.")
	}
	page := remedyPage{Round: round.Round, Remedy: remedies[i], ID: v.FormValue("id")}
	command, err := page.read(v)
	switch {
	case err != nil:
	case page.ID == "":
		page.ID = rand.Text()
		return show("confirm", "Confirm", page), nil
	default:
		command["id"], command["type"], command["round"] = page.ID, page.Remedy.Name, round.Round
		err = send(v, t, command)
	}
	if err != nil {
		return page.after(o.problemOf(err)), nil
	}
	return answer{goTo: Path + "/rounds/" + round.Round}, nil
}

type remedyPage struct {
	Round, ID string
	Remedy    remedy
	// Review is what the command would make of the round, if it can say.
	Review, Refusal string
}

// after returns the form to be put right or, if the command may have been done, the confirmation again with the same id.
func (p *remedyPage) after(problem *wire.Problem) answer {
	p.Refusal = problem.Detail
	if problem.Status >= http.StatusInternalServerError {
		return answer{page: "confirm", title: "Confirm again", data: p, status: problem.Status}
	}
	return answer{page: "remedy", title: "Round " + p.Round, data: p, status: problem.Status}
}

// read takes the form's values into the page, and returns the command's own fields if they are well formed.
func (p *remedyPage) read(v visit) (map[string]any, error) {
	command := map[string]any{"of": p.Round}
	for i, f := range p.Remedy.Fields {
		p.Remedy.Fields[i].Value = strings.TrimSpace(v.FormValue(f.Name))
		command[f.Name] = p.Remedy.Fields[i].asJSON()
	}
	text, _ := json.Marshal(command) // It has only text and numbers.
	move, err := p.Remedy.Decode(text)
	if reviewed, hasReview := move.(game.Reviewed); hasReview && err == nil {
		p.Review, err = reviewed.Review()
	}
	return command, err
}
