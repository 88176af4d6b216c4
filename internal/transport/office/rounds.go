package office

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/records/history"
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
	wire.PlayedRound

	Story       story
	Parts       paged[part]
	Amendments  []amendment
	Remedies    []remedy
	TermsAsText string
	// Stakes and Payouts are all players', as first paid.
	Stakes, Payouts money.Amount
}

// part is one player's in a round.
type part struct {
	store.Result

	Nickname string
	Actions  []action
	// Difference is the sum of all corrections.
	Difference money.Amount
}

// action is an accepted command, as every game's detail has them if it has any.
type action struct {
	At      time.Time
	Command string
	Bets    map[string]string
}

// round shows a round or, when one of its forms has been filled in, that form's review.
func (o *Office) round(v visit) (answer, error) {
	if v.Form.Has("do") {
		return o.amend(v)
	}
	page, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (page roundPage, err error) {
		if page.PlayedRound, err = history.Round(tx, v.PathValue("id"), 0, true); err != nil {
			return page, err
		}
		if err := page.readStory(tx); err != nil {
			return page, err
		}
		err = page.readParts(tx, v)
		return page, err
	})
	if t, notInLobby := o.Lobby.Table(page.Table); notInLobby == nil && !page.Void && !page.VoidedLater {
		page.Remedies = remediesOf(t.Spec().Game, page.Round)
	}
	return show("round", "Round "+page.Round, page), err
}

func (p *roundPage) readStory(tx *store.Tx) (err error) {
	g, known := games.Named(p.Game)
	if !known {
		return fmt.Errorf("this Sabot has no game %q", p.Game)
	}
	if p.Story, err = storyOf(tx, g, p.PlayedRound); err != nil {
		return err
	}
	if p.Amendments, err = amendmentsOf(tx, g, store.ParseRoundID(p.Round)); err != nil {
		return err
	}
	var terms bytes.Buffer
	err = json.Indent(&terms, p.Terms, "", "  ")
	p.TermsAsText = terms.String()
	return err
}

// readParts reads a page of the players, or with ?player= only that one.
func (p *roundPage) readParts(tx *store.Tx, v visit) error {
	id := store.ParseRoundID(p.Round)
	results, resultsErr := tx.Results(id, 0)
	differences, err := differencesIn(tx, id)
	var parts []part
	for _, result := range results {
		staked, returned := game.Totals(result.Bets)
		p.Stakes, p.Payouts = p.Stakes+staked, p.Payouts+returned
		parts = append(parts, part{Result: result, Difference: differences[result.Player]})
		delete(differences, result.Player)
	}
	for player, difference := range differences {
		parts = append(parts, part{Result: store.Result{Player: player}, Difference: difference})
	}
	only := v.FormValue("player")
	parts = slices.DeleteFunc(parts, func(each part) bool {
		return int64(each.Player) < v.cursor() || only != "" && fmt.Sprint(each.Player) != only
	})
	slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.Player, b.Player) })
	p.Parts = pageOf(v, parts, func(each part) int64 { return int64(each.Player) })
	for i, each := range p.Parts.Rows {
		var detail struct{ Actions []action }
		_ = json.Unmarshal(each.Detail, &detail) // A part without actions has none to show.
		nickname, nameErr := tx.NameOf(game.PlayerSender(each.Player))
		p.Parts.Rows[i].Nickname, p.Parts.Rows[i].Actions, err = nickname, detail.Actions, cmp.Or(err, nameErr)
	}
	return cmp.Or(resultsErr, err)
}

func differencesIn(tx *store.Tx, id store.RoundID) (map[ledger.PlayerID]money.Amount, error) {
	corrections, err := tx.Corrections(id)
	differences := map[ledger.PlayerID]money.Amount{}
	for _, correction := range corrections {
		changes, changesErr := changesIn(tx, correction)
		err = cmp.Or(err, changesErr)
		for _, change := range changes {
			differences[change.Player] += change.Difference
		}
	}
	return differences, err
}
