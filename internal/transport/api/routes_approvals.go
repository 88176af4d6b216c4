package api

import (
	"context"
	"errors"

	"github.com/sabot-games/sabot/internal/engine/approvals"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

// approvalRoutes let a second person decide on a command that moves a large sum.
type approvalRoutes struct{ approvals approvals.Approvals }

func (g approvalRoutes) addTo(rt *router) {
	handle(rt, route{"GET /approvals", "list-approvals", forOffice, "Commands that need or needed a second person"}, g.list)
	handle(rt, route{"POST /approvals/{id}/approve", "approve", forSupervisors, "Carry out another person's request"}, g.approve)
	handle(rt, route{"POST /approvals/{id}/reject", "reject", forSupervisors, "Reject a request, or withdraw your own"}, g.reject)
}

func (g approvalRoutes) list(ctx context.Context, _ caller, _ *struct{}) (wire.Approvals, error) {
	return store.Get(ctx, g.approvals.Store, func(tx *store.Tx) (wire.Approvals, error) {
		waiting, waitingErr := approvals.Waiting(tx)
		ended, err := approvals.Ended(tx)
		list := wire.Approvals{Approvals: []wire.Approval{}}
		for _, request := range append(waiting, ended...) {
			list.Approvals = append(list.Approvals, request.Approval)
		}
		return list, errors.Join(waitingErr, err)
	})
}

type consent struct {
	Amount money.Amount `json:"amount" doc:"The request's amount, as you have read it."`
}

type rejection struct {
	Reason string `json:"reason" doc:"Up to 200 characters."`
}

type decisionInput[Body any] struct {
	ID   int64 `path:"id"`
	Body Body
}

func (g approvalRoutes) approve(ctx context.Context, c caller, in *decisionInput[consent]) (wire.Approval, error) {
	return g.approvals.Approve(ctx, c.Sender, in.ID, in.Body.Amount)
}

func (g approvalRoutes) reject(ctx context.Context, c caller, in *decisionInput[rejection]) (wire.Approval, error) {
	return g.approvals.Reject(ctx, c.Sender, in.ID, in.Body.Reason)
}
