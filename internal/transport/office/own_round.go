package office

import (
	"net/http"

	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/rounds"
	"github.com/sabot-games/sabot/internal/store"
)

type ownRoundPage struct {
	rounds.OwnRound

	Clips shownClips
}

func (o *Office) playersRoundInPath(v visit) (rounds.OwnRound, error) {
	account, err := o.accountInPath(v)
	if err != nil {
		return rounds.OwnRound{}, err
	}
	return store.Get(v.Context(), o.Store, func(tx *store.Tx) (rounds.OwnRound, error) {
		return rounds.ReadOwn(tx, v.PathValue("round"), account.ID)
	})
}

// playersRound shows one player's part in a round, and nothing of anyone else's. It is a partner's only way to a round.
func (o *Office) playersRound(v visit) (answer, error) {
	round, err := o.playersRoundInPath(v)
	if err != nil {
		return answer{}, err
	}
	return show("own-round", "Round "+round.Round, ownRoundPage{OwnRound: round, Clips: o.clipsOf(v.Request, round.PlayedRound)}), nil
}

func (o *Office) playersRoundsClip(v visit) (answer, error) {
	round, err := o.playersRoundInPath(v)
	if err != nil {
		return answer{}, err
	}
	file, err := o.clipPart(v.Request, round.PlayedRound)
	return answer{file: file}, err
}

func (o *Office) linkedRound(r *http.Request) (rounds.OwnRound, error) {
	return store.Get(r.Context(), o.Store, func(tx *store.Tx) (rounds.OwnRound, error) {
		link, err := operators.FollowRoundLink(tx, r.PathValue("code"))
		if err != nil {
			return rounds.OwnRound{}, err
		}
		return rounds.ReadOwn(tx, link.Round, link.Player)
	})
}

func (o *Office) linkedRoundsClip(w http.ResponseWriter, r *http.Request) {
	round, err := o.linkedRound(r)
	var file clipFile
	if err == nil {
		file, err = o.clipPart(r, round.PlayedRound)
	}
	if err != nil {
		problem := o.problemOf(err)
		http.Error(w, problem.Detail, problem.Status)
		return
	}
	file.send(w)
}

// followRoundLink shows a player's round to anyone who has an operator's link, on a page without the office's menu.
func (o *Office) followRoundLink(w http.ResponseWriter, r *http.Request) {
	round, err := o.linkedRound(r)
	page := show("round-link", "Round "+round.Round, ownRoundPage{OwnRound: round, Clips: o.clipsOf(r, round.PlayedRound)})
	if err != nil {
		problem := o.problemOf(err)
		page = answer{page: "round-link", title: problem.Detail, status: problem.Status}
	}
	w.Header().Set("X-Robots-Tag", "noindex")
	o.render(w, visit{Request: r}, page)
}
