package api

import (
	"context"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/chat"
)

// chatRoutes read and write a table's chat.
type chatRoutes struct {
	chat *chat.Chat
}

func (g chatRoutes) addTo(rt *router) {
	handle(rt, route{"GET /tables/{id}/chat", "list-remarks", forAnyone, "The latest 50 chat messages"}, g.latest)
	handle(rt, route{"POST /tables/{id}/chat", "add-remark", forTheTable, "Send a chat message to the table"}, g.say)
}

func (g chatRoutes) latest(ctx context.Context, c caller, in *AtTable) (wire.Chat, error) {
	return g.chat.Latest(ctx, in.Table, c.lens.OperatorID(), c.lens.Hear)
}

type newRemark struct {
	ID   string `json:"id,omitempty" maxLength:"64" doc:"An idempotency key. A message that is sent again with it is posted only once."`
	Text string `json:"text" doc:"1 to 200 characters, in any script."`
}

type chatInput struct {
	AtTable

	Body newRemark
}

func (g chatRoutes) say(ctx context.Context, c caller, in *chatInput) (wire.Remark, error) {
	return g.chat.Say(ctx, in.Table, c.Sender, in.Body.ID, in.Body.Text)
}
