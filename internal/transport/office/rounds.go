package office

import (
	"errors"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/records/refusals"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/recordings"
	"github.com/sabot-games/sabot/money"
)

type roundPage struct {
	rounds.Detail

	// Stakes and Payouts are the sums over all players, as the round was first paid.
	Stakes, Payouts money.Amount
	Parts           paged[rounds.Part]
	AmendForms      []amendForm
	Refusals        []refusals.Refusal
	Waiting         []shownRequest

	Clips shownClips
	Hold  recordings.Hold
}

// Moments returns the round's story.
func (p roundPage) Moments() []game.Moment { return p.Story.Moments }

// HasFiles reports whether any recording is left that a hold could keep.
func (p roundPage) HasFiles() bool {
	isLeft := func(source recordings.Source) bool {
		return source.State != recordings.Deleted && source.State != recordings.Missing
	}
	return slices.ContainsFunc(p.Clips, func(clip recordings.Clip) bool { return slices.ContainsFunc(clip.Sources, isLeft) })
}

// Lateness says how a refused command's arrival stood to the close of betting, or is "" if the round had no close.
func (p roundPage) Lateness(arrived time.Time) string {
	closed := game.DealingOf(p.Record).ClosedAt
	switch {
	case closed.IsZero():
		return ""
	case arrived.Before(closed):
		return closed.Sub(arrived).String() + " before the close"
	}
	return arrived.Sub(closed).String() + " after the close"
}

// amendFormsFor returns the forms that a round's page offers. A debt is written off from its player's page, which then leads
// here. The player whom the page is narrowed down to is filled in.
func amendFormsFor(v visit, g *game.Game, round rounds.Detail) []amendForm {
	forms := slices.DeleteFunc(amendFormsOf(g, round.Round), func(form amendForm) bool {
		return form.Name == game.WriteOff || form.Name != game.Goodwill && !round.CanBeAmended()
	})
	for _, form := range forms {
		for i, f := range form.Fields {
			if f.Name == "player" && f.isNumber() {
				form.Fields[i].Value = v.FormValue("player")
			}
		}
	}
	return forms
}

func (o *Office) roundInPath(v visit) (wire.PlayedRound, error) {
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (wire.PlayedRound, error) {
		return history.Round(tx, v.PathValue("id"), 0, true)
	})
}

// round shows a round. When one of the page's forms has been filled in, it shows that form's review instead.
func (o *Office) round(v visit) (answer, error) {
	mayAmend := v.may("POST /office/rounds/{id}")
	if v.Form.Has("do") && mayAmend {
		return o.amend(v)
	}
	page, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (roundPage, error) { return readRoundPage(tx, v) })
	if err != nil {
		return answer{}, err
	}
	page.Clips = o.clipsOf(v.Request, page.PlayedRound)
	// The first release forgot a table that had left the settings. Its rounds cannot be amended.
	if t, err := o.Lobby.Table(page.Table); err == nil && mayAmend {
		page.AmendForms = amendFormsFor(v, t.Spec().Game, page.Detail)
	}
	return show("round", "Round "+page.Round, page), nil
}

// readRoundPage reads the round and a page of its players. With ?player= it reads only that player.
func readRoundPage(tx *store.Tx, v visit) (roundPage, error) {
	detail, err := rounds.Read(tx, v.PathValue("id"))
	if err != nil {
		return roundPage{}, err
	}
	selection := rounds.Selection{From: ledger.PlayerID(v.cursor()), Only: v.FormValue("player"), Limit: rowsToRead}
	parts, err := rounds.PartsOf(tx, store.ParseRoundID(detail.Round), selection)
	if err != nil {
		return roundPage{}, err
	}
	page := pageOf(v, parts.Selected, func(part rounds.Part) int64 { return int64(part.Player) })
	only := numberIn(selection.Only) // Without a number, all players' refusals are shown.
	refused, refusedErr := refusals.OfRound(tx, detail.Round, ledger.PlayerID(only))
	waiting, err := waitingFor(tx, detail.Round)
	read := roundPage{Detail: detail, Stakes: parts.Stakes, Payouts: parts.Payouts, Parts: page, Refusals: refused, Waiting: waiting}
	var holdErr error
	read.Hold, holdErr = recordings.HoldOf(tx, detail.Round)
	return read, errors.Join(refusedErr, holdErr, err)
}
