package office

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/games"
)

// tableForm is the form that makes or changes a table. Each setting with a single value has a field, and the rest is TOML.
type tableForm struct {
	ID, Game string
	// Seen is the version of the table when the form was opened, or 0 for a new table. Base is its keys then, as TOML.
	// The form changes only the keys that differ from those.
	Seen int64
	Base string

	Fields []tableField
	// Further has the groups and lists, such as single bets' odds.
	Further string
}

type tableField struct {
	config.Field

	Typed string
}

func gameNamed(name string) (*game.Game, error) {
	g, isKnown := games.Named(name)
	if !isKnown {
		return nil, refusal.Invalid("bad_setting", "The game must be one of %s.", games.Names())
	}
	return g, nil
}

// tableFormOf returns the form for a table, filled in with keys. The entry is blank for a new table.
func tableFormOf(entry catalogue.Entry, keys config.Keys) (tableForm, error) {
	g, err := gameNamed(fmt.Sprint(keys["game"]))
	if err != nil {
		return tableForm{}, err
	}
	form := tableForm{ID: entry.ID, Game: g.Name, Seen: entry.Version}
	further := maps.Clone(keys)
	delete(further, "id")
	delete(further, "game")
	for _, field := range config.FieldsOf(g) {
		form.Fields = append(form.Fields, tableField{Field: field, Typed: typedAs(keys[field.Key])})
		delete(further, field.Key)
	}
	var baseErr error
	form.Base, baseErr = config.KeysText(entry.Keys)
	form.Further, err = config.KeysText(further)
	return form, errors.Join(baseErr, err)
}

// typedAs returns a key's value as its field shows it.
func typedAs(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// filledTableForm returns the form that a request has sent.
func filledTableForm(v visit) (tableForm, error) {
	g, err := gameNamed(v.PostFormValue("game"))
	if err != nil {
		return tableForm{}, err
	}
	form := tableForm{
		ID: strings.TrimSpace(v.PostFormValue("id")), Game: g.Name, Seen: max(v.seen(), 0),
		Base: v.PostFormValue("base"), Further: v.PostFormValue("further"),
	}
	for _, field := range config.FieldsOf(g) {
		form.Fields = append(form.Fields, tableField{Field: field, Typed: v.PostFormValue("key." + field.Key)})
	}
	return form, nil
}

type fieldGroup struct {
	Title  string
	Fields []tableField
}

// Groups returns the fields under their headings.
func (f tableForm) Groups() (groups []fieldGroup) {
	for _, title := range config.FieldGroups {
		fields := slices.DeleteFunc(slices.Clone(f.Fields), func(field tableField) bool { return field.Group != title })
		if len(fields) > 0 {
			groups = append(groups, fieldGroup{Title: title, Fields: fields})
		}
	}
	return groups
}

// Values returns the form's fields by name, for a page that carries them on hidden.
func (f tableForm) Values() map[string]string {
	values := map[string]string{"id": f.ID, "game": f.Game, "seen": fmt.Sprint(f.Seen), "base": f.Base, "further": f.Further}
	for _, field := range f.Fields {
		values["key."+field.Key] = field.Typed
	}
	return values
}

// headingInFile matches the start of a heading such as [table.board], which stands for [board] in the form.
var headingInFile = regexp.MustCompile(`(?m)^([ \t]*\[\[?)table\.`)

// keys returns the table's keys when the form was opened, and as the form has them now.
func (f tableForm) keys() (base, wanted config.Keys, err error) {
	if base, err = config.ParseKeys(f.Base); err != nil {
		return nil, nil, refusal.Invalid("malformed", "The form is damaged. Open it again.")
	}
	further, err := config.ParseKeys(headingInFile.ReplaceAllString(f.Further, "$1"))
	if err != nil {
		return nil, nil, refusal.Invalid("bad_setting", "The further settings cannot be read: %s.", err)
	}
	further = config.Canonical(further, f.Game)
	own := config.Keys{"id": f.ID, "game": f.Game}
	for _, field := range f.Fields {
		// A field that was not touched keeps its value's type, such as 5 in place of "5".
		own[field.Key] = base[field.Key]
		if field.Typed == typedAs(base[field.Key]) {
			continue
		}
		if own[field.Key], err = field.Value(field.Typed); err != nil {
			return nil, nil, catalogue.BadSetting(err)
		}
	}
	for key := range own {
		if further[key] != nil {
			return nil, nil, refusal.Invalid("bad_setting", "%s has a field of its own. Take it out of the further settings.", key)
		}
	}
	return base, config.Patched(further, own), nil
}
