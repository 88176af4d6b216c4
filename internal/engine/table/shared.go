package table

import (
	"context"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/feed"
	"github.com/sabot-games/sabot/internal/news/wire"
)

// sharedRunner runs a game that everyone at the table plays together. The table's own book is its only one, and stays in memory.
type sharedRunner struct{ *loop }

func (r *sharedRunner) placeOf(request) game.Place { return r.ownPlace() }

func (r *sharedRunner) answerAtOnce(_ context.Context, q query) bool { return r.answerFromReplica(q) }

func (r *sharedRunner) subscribeAtOnce(_ context.Context, s *subscription) bool {
	return r.subscribeFromReplica(s)
}

// A batch in progress does not concern a shared table's queries, since the replica has only what is published.
func (r *sharedRunner) beginBatch([]game.Place) {}
func (r *sharedRunner) endBatch()               {}

func (r *sharedRunner) announce(update wire.Update) feed.Note {
	return feed.Note{Here: wire.Message{Type: "update", Update: &update}.Encode()}
}

// dropsAfterFailure drops every reader, because they all follow the one book.
func (r *sharedRunner) dropsAfterFailure() []feed.Note { return []feed.Note{{Drop: true}} }
