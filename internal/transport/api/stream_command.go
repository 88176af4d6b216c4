package api

import (
	"context"
	"time"

	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/tokens"
)

// answerCommand gives a command to a table, and returns the answer.
func (st *stream) answerCommand(ctx context.Context, t table.Table, e *envelope, command []byte) wire.Message {
	standing, err := st.command(ctx, t, command, e.arrived)
	if err != nil {
		return wire.Message{Type: "answer", Answer: &wire.Answer{ID: e.ID, Problem: st.shared.problems.of(err)}}
	}
	return wire.Message{Type: "answer", Answer: &wire.Answer{ID: e.ID, Standing: &standing}}
}

func (st *stream) command(ctx context.Context, t table.Table, message []byte, arrived time.Time) (wire.Standing, error) {
	if err := forSignedIn.admit(st.caller); err != nil {
		return wire.Standing{}, err
	}
	// The caller's operator may have lost the table since the stream began.
	if _, err := st.caller.lens.Reach(t.Spec().ID); err != nil {
		return wire.Standing{}, err
	}
	sender, err := st.currentSender(ctx)
	if err != nil {
		return wire.Standing{}, err
	}
	return st.shared.commands.send(ctx, t, sender, message, arrived)
}

// currentSender looks a member of staff up again for each command, so that a revocation or a new role applies at once.
//
// A player is not looked up. The periodic check of all streams notices when their token has ended, and the table
// itself stops a player who is blocked.
func (st *stream) currentSender(ctx context.Context) (tokens.Holder, error) {
	if !st.caller.Role.IsStaff() {
		return st.caller.Holder, nil
	}
	return tokens.Identify(ctx, st.shared.store, st.caller.token)
}
