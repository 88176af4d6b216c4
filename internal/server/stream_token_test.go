package server

import (
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/game"
	"github.com/sabot-games/sabot/internal/refusal"
	"github.com/sabot-games/sabot/internal/store"
)

func TestAPlayersStreamDoesNotOutlastItsToken(t *testing.T) {
	db, err := store.Open(t.Context(), store.Where{Folder: t.TempDir()}, store.ToPrepare)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	st := stream{
		server: &Server{store: db}, caller: caller{Sender: game.PlayerSender(1), token: "no longer known"},
		identified: time.Now().Add(-tokenTrust - time.Second),
	}
	if _, err := st.command(t.Context(), []byte("{}")); refusal.CodeOf(err) != "bad_token" {
		t.Errorf("got %v", err)
	}
}
