package office

import (
	"net/http"

	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
)

// playersRound shows one player's part in a round, and nothing of anyone else's. It is a partner's only way to a round.
func (o *Office) playersRound(v visit) (answer, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return answer{}, err
	}
	round, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) (rounds.OwnRound, error) {
		return rounds.ReadOwn(tx, v.PathValue("round"), account.ID)
	})
	return show("own-round", "Round "+round.Round, round), err
}

// followRoundLink shows the same to anyone who has an operator's link, on a page without the office's menu.
func (o *Office) followRoundLink(w http.ResponseWriter, r *http.Request) {
	round, err := store.Get(r.Context(), o.Store, func(tx *store.Tx) (rounds.OwnRound, error) {
		link, err := operators.FollowRoundLink(tx, r.PathValue("code"))
		if err != nil {
			return rounds.OwnRound{}, err
		}
		return rounds.ReadOwn(tx, link.Round, link.Player)
	})
	page := show("round-link", "Round "+round.Round, round)
	if err != nil {
		problem := o.problemOf(err)
		page = answer{page: "round-link", title: problem.Detail, status: problem.Status}
	}
	w.Header().Set("X-Robots-Tag", "noindex")
	o.render(w, visit{Request: r}, page)
}
