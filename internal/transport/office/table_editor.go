package office

import (
	"cmp"
	"net/http"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/engine/catalogue"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
)

const tableFormPath = Path + "/table-settings"

type tableFormPage struct {
	Form    tableForm
	Refusal string
	// Meanwhile has what someone else changed while the form was open.
	Meanwhile [][2]string
}

func (p tableFormPage) shown(status int) answer {
	title := "Settings of table " + p.Form.ID
	if p.Form.Seen == 0 {
		title = "New " + p.Form.Game + " table"
	}
	return answer{page: "table-form", title: title, data: p, status: status}
}

func (o *Office) findEntry(v visit, id string) (catalogue.Entry, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (catalogue.Entry, error) { return catalogue.Find(tx, id) })
}

// openTableForm shows the form for ?table=ID, for a new table like ?copy=ID, or for a new table of ?game=NAME.
// Without any of these it asks for the game.
func (o *Office) openTableForm(v visit) (_ answer, err error) {
	entry := catalogue.Entry{Keys: config.Keys{"game": v.FormValue("game")}}
	if id := cmp.Or(v.FormValue("table"), v.FormValue("copy")); id != "" {
		if entry, err = o.findEntry(v, id); err != nil {
			return answer{}, err
		}
	}
	if entry.Game() == "" {
		return show("table-game", "New table", games.All), nil
	}
	keys := entry.Keys
	if v.FormValue("table") == "" {
		entry = catalogue.Entry{}
	}
	form, err := tableFormOf(entry, keys)
	return tableFormPage{Form: form}.shown(http.StatusOK), err
}

// takeTableForm shows the review of a form, goes back from the review to the form, or saves what was reviewed.
func (o *Office) takeTableForm(v visit) (answer, error) {
	form, err := filledTableForm(v)
	if err != nil || v.PostFormValue("do") == "edit" {
		return tableFormPage{Form: form}.shown(http.StatusOK), err
	}
	base, wanted, err := form.keys()
	if err != nil {
		return refusedTableForm(form, err)
	}
	edit := catalogue.Edit{By: v.who.Name, ID: form.ID, Patch: config.Difference(base, wanted), Seen: form.Seen}
	done := answer{goTo: tableAddress(form.ID)}
	if v.hasConfirmed() {
		_, err = o.Catalogue.Put(v.Context(), edit)
	} else {
		var preview catalogue.Preview
		preview, err = o.Catalogue.Preview(v.Context(), edit)
		done = show("table-review", "Review table "+form.ID, tableReview{Preview: preview, Form: form})
	}
	switch {
	case refusal.CodeOf(err) == catalogue.CodeChanged:
		return o.mergeTableForm(v, edit, base)
	case err != nil:
		return refusedTableForm(form, err)
	}
	return done, nil
}

// refusedTableForm shows the form again with what was typed. A failure of the server gets the usual error page.
func refusedTableForm(form tableForm, err error) (answer, error) {
	refused, isRefusal := refusal.Of(err)
	if !isRefusal {
		return answer{}, err
	}
	problem := wire.ProblemOf(refused)
	return tableFormPage{Form: form, Refusal: problem.Detail}.shown(problem.Status), nil
}

// mergeTableForm answers a form whose table someone else has changed meanwhile. It shows the table as it is now, with the
// visitor's own changes on top, and lists the other's.
func (o *Office) mergeTableForm(v visit, edit catalogue.Edit, base config.Keys) (answer, error) {
	current, err := o.findEntry(v, edit.ID)
	if err != nil {
		return answer{}, err
	}
	page := tableFormPage{Refusal: "The table has been changed since you opened the form.", Meanwhile: config.Changes(base, current.Keys)}
	page.Form, err = tableFormOf(current, config.Patched(current.Keys, edit.Patch))
	return page.shown(http.StatusConflict), err
}

// tableReview is the page that shows what a form would change, and what each bet would then return.
type tableReview struct {
	catalogue.Preview

	Form tableForm
}

type rtpLine struct {
	// Before is empty for a bet that is new, and After for one that goes.
	Bet, Before, After string
}

// RTPs returns a line for each bet that the table has before or after the change.
func (r tableReview) RTPs() []rtpLine {
	before := map[string]string{}
	for _, rtp := range r.Before.Setup.RTPs {
		before[rtp.Bet] = percentText(odds.Float(rtp.Share))
	}
	var lines []rtpLine
	for _, rtp := range r.After.Setup.RTPs {
		lines = append(lines, rtpLine{Bet: rtp.Bet, Before: before[rtp.Bet], After: percentText(odds.Float(rtp.Share))})
		delete(before, rtp.Bet)
	}
	for _, rtp := range r.Before.Setup.RTPs {
		if share, goes := before[rtp.Bet]; goes {
			lines = append(lines, rtpLine{Bet: rtp.Bet, Before: share})
		}
	}
	return lines
}

// Confirmation returns the form that saves the table.
func (r tableReview) Confirmation() confirmation {
	form := confirmation{
		Address: tableFormPath, Fields: r.Form.Values(), Cancel: tableAddress(r.Form.ID),
		Statement: "I have checked the changes and the returns.", Button: "Save",
	}
	if r.Form.Seen == 0 {
		form.Cancel = Path + "/"
		form.Button = "Open the table"
	}
	return form
}
