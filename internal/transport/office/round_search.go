package office

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// localMinute is the form in which a browser sends a date with a time.
const localMinute = "2006-01-02T15:04"

type searchPage struct {
	// Typed has the form's fields.
	Typed   url.Values
	Tables  []string
	Refusal string
	Found   paged[rounds.Found]
	// SearchedTo is set if the search has stopped before it had a whole page.
	SearchedTo time.Time
}

// findRound leads to the round with an ?id=, or else lists the rounds that the form selects.
func (o *Office) findRound(v visit) (answer, error) {
	if id := strings.TrimPrefix(strings.TrimSpace(v.FormValue("id")), "#"); id != "" {
		return answer{goTo: Path + "/rounds/" + url.PathEscape(id)}, nil
	}
	page := searchPage{Typed: v.URL.Query()}
	for _, t := range o.Lobby.All() {
		page.Tables = append(page.Tables, t.Spec().ID)
	}
	search, err := o.searchIn(v)
	if err != nil {
		problem := o.problemOf(err)
		page.Refusal = problem.Detail
		return show("rounds", "Rounds", page).withStatus(problem.Status), nil
	}
	var stoppedAt rounds.Position
	err = o.Store.Browse(v.Context(), func(tx *store.Tx) (err error) {
		page.Found.Rows, stoppedAt, err = rounds.Find(tx, search, pageLength)
		return err
	})
	if !stoppedAt.EndedAt.IsZero() {
		next := v.URL.Query()
		next.Set("cursor", fmt.Sprintf("%d,%s", stoppedAt.EndedAt.UnixMilli(), stoppedAt.ID))
		page.Found.Next = v.URL.Path + "?" + next.Encode()
		if len(page.Found.Rows) < pageLength {
			page.SearchedTo = stoppedAt.EndedAt
		}
	}
	return show("rounds", "Rounds", page), err
}

func (o *Office) searchIn(v visit) (search rounds.Search, _ error) {
	typed := func(name string) string { return strings.TrimSpace(v.FormValue(name)) }
	wrong := func(field, wanted string) error {
		return refusal.Invalid("malformed", "The field %q takes %s.", field, wanted)
	}
	const aTime = "a date and a time, such as 2026-12-31T20:30"
	var fromErr, untilErr, winErr error
	if typed("from") != "" {
		search.From, fromErr = time.ParseInLocation(localMinute, typed("from"), o.zone())
	}
	if typed("to") != "" {
		search.Until, untilErr = time.ParseInLocation(localMinute, typed("to"), o.zone())
		search.Until = search.Until.Add(time.Minute)
	}
	if typed("win") != "" {
		search.LeastWin, winErr = money.Parse(typedDecimal(typed("win")))
	}
	search.Player = playerNamedBy(typed("player"))
	switch {
	case fromErr != nil:
		return search, wrong("From", aTime)
	case untilErr != nil || !search.Until.IsZero() && !search.From.Before(search.Until):
		return search, wrong("To", aTime+", which is not before From")
	case winErr != nil || search.LeastWin < 0:
		return search, wrong("Win of at least", "an amount, such as 1000.00")
	case search.Player == 0 && typed("player") != "":
		return search, wrong("Player", "a player's number or tag")
	}
	search.Table = strings.ToValidUTF8(strings.ReplaceAll(typed("table"), "\x00", "?"), "?")
	search.Dealer = typed("dealer")
	search.After = positionIn(typed("cursor"))
	return search, nil
}

// playerNamedBy returns 0 for a text that is neither a player's number nor a tag.
func playerNamedBy(numberOrTag string) ledger.PlayerID {
	if number, err := strconv.ParseInt(numberOrTag, 10, 64); err == nil {
		return ledger.PlayerID(max(number, 0))
	}
	tagged, _ := ledger.PlayerWithTag(numberOrTag)
	return tagged
}

// positionIn returns the start of the list for a cursor that is missing or malformed.
func positionIn(cursor string) rounds.Position {
	millis, round, _ := strings.Cut(cursor, ",")
	at, err := strconv.ParseInt(millis, 10, 64)
	if err != nil || url.PathEscape(round) != round {
		return rounds.Position{}
	}
	return rounds.Position{EndedAt: time.UnixMilli(at), ID: store.ParseRoundID(round)}
}
