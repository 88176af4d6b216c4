package office

import (
	"net/url"
	"slices"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
)

const (
	operatorsPath    = Path + "/operators"
	operatorFormPath = Path + "/operator-settings"
	// spareLimitRows is how many empty rows the form has for new limits.
	spareLimitRows = 2
)

func (o *Office) operators(visit) (answer, error) {
	return show("operators", "Operators", o.Directory.Roster().Operators()), nil
}

// operatorForm is the form for an operator's settings. Its fields are kept as they were typed, so that a refusal loses nothing.
type operatorForm struct {
	Typed  url.Values
	Tables []config.Table
	// Saved is the operator as it is stored, or nil for a new one. Its defaults are shown in the empty fields.
	Saved   *operators.Operator
	Refusal string
}

// IsTicked reports whether a box is ticked that has a name and a value.
func (f operatorForm) IsTicked(name, value string) bool { return slices.Contains(f.Typed[name], value) }

// LimitRows returns the rows of the groups' limits: the group, the table, the minimum and the maximum.
func (f operatorForm) LimitRows() (rows [][4]string) {
	for i := range f.Typed["group"] {
		var row [4]string
		for column, name := range []string{"group", "group_table", "group_min", "group_max"} {
			if i < len(f.Typed[name]) {
				row[column] = strings.TrimSpace(f.Typed[name][i])
			}
		}
		if row != [4]string{} {
			rows = append(rows, row)
		}
	}
	return rows
}

// SpareRows returns the empty rows that follow those.
func (operatorForm) SpareRows() [][4]string { return make([][4]string, spareLimitRows) }

func (o *Office) showOperatorForm(typed url.Values, refused string) answer {
	form := operatorForm{Typed: typed, Refusal: refused}
	for _, t := range o.Lobby.All() {
		form.Tables = append(form.Tables, t.Spec())
	}
	if typed.Get("is_new") != "" {
		return show("operator-form", "New operator", form)
	}
	form.Saved, _ = o.Directory.Roster().Operator(typed.Get("id"))
	return show("operator-form", "Operator "+typed.Get("id"), form)
}

func (o *Office) openOperatorForm(v visit) (answer, error) {
	operator := &operators.Operator{}
	if id := v.FormValue("operator"); id != "" {
		var err error
		if operator, err = o.Directory.Roster().Operator(id); err != nil {
			return answer{}, err
		}
	}
	return o.showOperatorForm(typedFrom(operator, o.Lobby.All()), ""), nil
}

func (o *Office) takeOperatorForm(v visit) (answer, error) {
	edit := operators.Edit{By: v.who.Name, ID: strings.TrimSpace(v.FormValue("id")), Seen: v.seen(), HasTable: o.Lobby.Has}
	var err error
	if edit.Patch, err = patchIn(v); err == nil {
		_, err = o.Directory.Put(v.Context(), edit)
	}
	if refused, isRefusal := refusal.Of(err); isRefusal {
		return o.showOperatorForm(v.PostForm, refused.Sentence).withStatus(wire.ProblemOf(refused).Status), nil
	}
	return answer{goTo: operatorsPath}, err
}
