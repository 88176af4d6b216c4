package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/fair"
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

func (s *Server) disclosure(ctx context.Context, c caller, in *disclosureQuery) (fair.Record, error) {
	return store.Get(ctx, s.store, func(tx *store.Tx) (fair.Record, error) { return proof.Find(tx, in.Commitment, c.Sender) })
}
