package office

import (
	"github.com/sabot-games/sabot/internal/people/chat"
	"github.com/sabot-games/sabot/internal/store"
)

func (o *Office) chatMessages(v visit) (answer, error) {
	messages, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]chat.Message, error) {
		return chat.AllMessages(tx, v.cursor(), rowsToRead)
	})
	return show("chat", "Chat", pageOf(v, messages, func(m chat.Message) int64 { return m.ID })), err
}

// deleteChatMessage redirects to the list, where the next message has moved up under the pointer. Each line's form therefore
// has a box that must be ticked, so that a double click deletes only one message.
func (o *Office) deleteChatMessage(v visit) (answer, error) {
	id := numberIn(v.PathValue("id"))
	return answer{goTo: Path + "/chat"}, o.Chat.Delete(v.Context(), v.who.Name, id)
}
