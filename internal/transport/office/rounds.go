package office

import (
	"net/url"
	"strings"

	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

func (o *Office) findRound(v visit) (answer, error) {
	if id := strings.TrimPrefix(strings.TrimSpace(v.FormValue("id")), "#"); id != "" {
		return answer{goTo: Path + "/rounds/" + url.PathEscape(id)}, nil
	}
	return show("rounds", "Rounds", o.Lobby.Listing().Tables), nil
}

type roundPage struct {
	rounds.Detail

	// Stakes and Payouts are the sums over all players, as the round was first paid.
	Stakes, Payouts money.Amount
	Parts           paged[rounds.Part]
	AmendForms      []amendForm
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
	// The first release forgot a table that had left the settings. Its rounds cannot be amended.
	if t, err := o.Lobby.Table(page.Table); err == nil && mayAmend && page.CanBeAmended() {
		page.AmendForms = amendFormsOf(t.Spec().Game, page.Round)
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
	return roundPage{Detail: detail, Stakes: parts.Stakes, Payouts: parts.Payouts, Parts: page}, nil
}
