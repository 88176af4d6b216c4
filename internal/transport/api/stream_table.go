package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// oneTable is the protocol of GET /tables/{id}/stream. The stream's first reader follows the table, and every command is for it.
type oneTable struct{ table table.Table }

// start sends the table, and then a player's limits and balance.
func (p oneTable) start(ctx context.Context, st *stream) error {
	if _, err := st.caller.lens.Reach(p.table.Spec().ID); err != nil {
		return err
	}
	subscriptions := st.shared.subscriptions
	if err := subscriptions.watchTable(ctx, p.table, st.caller.Sender, st.reader); err != nil {
		return err
	}
	if st.caller.Role != game.RolePlayer {
		return nil
	}
	me, err := subscriptions.profiles.of(ctx, st.caller.Sender)
	if err != nil {
		return err
	}
	st.send(wire.Message{Type: "protection", Protection: me.Protection})
	st.reader.Send(wire.Balance{Amount: me.Balance, Version: me.BalanceVersion}.News())
	return nil
}

// handle returns only when the command is answered, so a client's commands run in the order sent.
func (p oneTable) handle(ctx context.Context, st *stream, e *envelope, message []byte) {
	st.send(st.answerCommand(ctx, p.table, e, message))
}

func (oneTable) end(*stream) {}
