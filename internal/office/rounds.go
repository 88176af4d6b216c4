package office

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/history"
	"github.com/sabot-games/sabot/internal/ledger"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/wire"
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

	Story       []game.Moment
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

type amendment struct {
	wire.Correction

	Story []game.Moment
}

func (o *Office) round(v visit) (answer, error) {
	page, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (page roundPage, err error) {
		if page.PlayedRound, err = history.Round(tx, v.PathValue("id"), 0, true); err != nil {
			return page, err
		}
		err = errors.Join(page.tell(), page.readParts(tx, v))
		return page, err
	})
	if t, notInLobby := o.Lobby.Table(page.Table); notInLobby == nil && !page.isVoid() {
		page.Remedies = remediesOf(t.Spec().Game)
	}
	return show("round", "Round "+page.Round, page), err
}

func (p *roundPage) isVoid() bool {
	return p.Void || slices.ContainsFunc(p.Corrections, func(c wire.Correction) bool { return c.Void })
}

func (p *roundPage) tell() (err error) {
	g, known := games.Named(p.Game)
	if !known {
		return fmt.Errorf("this Sabot has no game %q", p.Game)
	}
	for _, correction := range p.Corrections {
		a := amendment{Correction: correction}
		if correction.Record != nil && !correction.Void {
			if a.Story, err = g.Story(correction.Record); err != nil {
				return err
			}
			// Its last line has the hands as they should have been.
			a.Story = a.Story[len(a.Story)-1:]
		}
		p.Amendments = append(p.Amendments, a)
	}
	var terms bytes.Buffer
	p.Story, err = g.Story(p.Record)
	err = errors.Join(err, json.Indent(&terms, p.Terms, "", "  "))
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
		results, resultsErr := tx.Results(id, correction.Entry)
		err = cmp.Or(err, resultsErr)
		for _, result := range results {
			var change game.Change
			err = cmp.Or(err, json.Unmarshal(result.Detail, &change))
			differences[result.Player] += change.Difference
		}
	}
	return differences, err
}
