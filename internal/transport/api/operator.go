package api

import (
	"context"
	"reflect"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/lens"
	"github.com/sabot-games/sabot/internal/funds/playerprotection"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/records/history"
	"github.com/sabot-games/sabot/internal/store"
)

const operatorPrefix = "/operator/"

// operator is the sender of a request with an API key.
type operator struct {
	operators.Scope
	feeds history.Feeds
	lens  lens.Lens
	// origin is the scheme and host with which a link to this server starts.
	origin string
}

func (op operator) actor() playerprotection.Actor { return playerprotection.ByOperator(op.Actor()) }

// checkTable refuses a table that the operator's players cannot be sent to.
func (op operator) checkTable(id string) error {
	t, err := op.lens.Reach(id)
	if err == nil && t.Spec().IsClosed() {
		return game.ErrClosed
	}
	return err
}

// scopes turns keys into operators.
type scopes struct {
	directory *operators.Directory
	// era is [store.Installation.Era]. The feeds put it into their cursors.
	era string
}

func (s scopes) of(c caller) (operator, error) {
	scope, err := s.directory.ScopeOf(c.Holder)
	feeds := history.Feeds{Operator: c.Operator, Base: scope.Roster.Base, Era: s.era}
	return operator{Scope: scope, feeds: feeds, lens: c.lens, origin: c.origin}, err
}

// handleOperator is the only way to add a route for an operator's key. It is the one place where a key becomes a scope: the
// handler receives that scope in place of the caller.
func handleOperator[Input, Body any](
	rt *router, pattern, id, summary string, handler func(context.Context, operator, *Input) (Body, error),
) {
	r := route{pattern: pattern, id: id, access: forOperators, summary: summary}
	described := r.operation()
	// A filter that was ignored would give a wrong list without a word.
	_, described.RejectUnknownQueryParameters = reflect.TypeFor[Input]().FieldByName("Cursor")
	register(rt, r, described, func(ctx context.Context, c caller, in *Input) (out answer[Body], _ error) {
		op, err := rt.scopes.of(c)
		if err == nil {
			out.Body, err = handler(ctx, op, in)
		}
		return out, err
	})
}

// OfPlayer is the part of a request that names a player by the operator's id.
type OfPlayer struct {
	Player string `path:"player"`
}

func (in OfPlayer) playerID() string { return in.Player }

// forPlayer returns a handler that finds the player whom the path names among the operator's own, and then calls the given one.
func forPlayer[Input interface{ playerID() string }, Body any](
	handler func(context.Context, operator, store.Player, Input) (Body, error),
) func(context.Context, operator, *Input) (Body, error) {
	return func(ctx context.Context, op operator, in *Input) (none Body, _ error) {
		player, err := op.Player(ctx, (*in).playerID())
		if err != nil {
			return none, err
		}
		return handler(ctx, op, player, *in)
	}
}
