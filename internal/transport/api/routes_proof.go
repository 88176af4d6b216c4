package api

import (
	"context"
	"errors"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/records/proof"
	"github.com/sabot-games/sabot/internal/store"
)

func (s *Server) addProofRoutes() {
	const summary = "A shoe or series that is over, with its seed: the file that `sabot verify` checks"
	handle(s, route{"GET /disclosures/{commitment}", "get-disclosure", forAnyone, summary}, s.disclosure)
}

type disclosureQuery struct {
	Commitment string `path:"commitment"`
}

// disclosure finds a private shoe only for its own player and for supervisors.
func (s *Server) disclosure(ctx context.Context, c caller, in *disclosureQuery) (fair.Record, error) {
	unknown := refusal.NotFound("not_disclosed", "No shoe or series with that commitment is over. A solo shoe also needs its player's token.")
	return store.Get(ctx, s.store, func(tx *store.Tx) (fair.Record, error) {
		disclosure, err := tx.Disclosure(strings.ToLower(in.Commitment))
		if errors.Is(err, store.ErrNotFound) {
			return fair.Record{}, unknown
		} else if err != nil {
			return fair.Record{}, err
		}
		book, err := tx.Book(disclosure.Book)
		if err != nil {
			return fair.Record{}, err
		}
		if book.Player != 0 && book.Player != c.player() && !c.Role.Covers(game.RoleSupervisor) {
			return fair.Record{}, unknown
		}
		return proof.Record(tx, book.Game, disclosure)
	})
}
