package api

import (
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// envelope has the fields of a client's message that the stream reads itself. The table reads the rest of a command.
type envelope struct {
	Type, ID, Token, TableID string
	Lobby                    bool
	// arrived is when the message was read from the socket.
	arrived time.Time
}

// envelopeOf leaves out what it cannot read. Such a message is refused further on, with the reason.
func envelopeOf(message []byte) (e envelope) {
	for name, value := range wire.EachField(message) {
		switch strings.ToLower(name) {
		case "type":
			e.Type = wire.TextOf(value)
		case "id":
			e.ID = wire.TextOf(value)
		case "token":
			e.Token = wire.TextOf(value)
		case "table_id":
			e.TableID = wire.TextOf(value)
		case "lobby":
			e.Lobby = string(value) == "true"
		}
	}
	return e
}

func (e *envelope) isSignIn() bool { return e.Type == "auth" || e.Type == "" && e.Token != "" }

func (e *envelope) isAboutSubscription() bool {
	return e.Type == "subscribe" || e.Type == "unsubscribe"
}

// withoutTableID returns a command as the table takes it.
func withoutTableID(command []byte) []byte {
	stripped := append(make([]byte, 0, len(command)), '{')
	for name, value := range wire.EachField(command) {
		if name != "table_id" {
			stripped = wire.AppendField(stripped, name, value)
		}
	}
	return append(stripped, '}')
}
