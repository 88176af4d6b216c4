package table_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/internal/funds/cashier"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/tabletest"
)

// BenchmarkBets measures one bet at a live baccarat table on SQLite, while a crowd of players bets at the same time.
func BenchmarkBets(b *testing.B) {
	for _, size := range []int{200, 2000} {
		b.Run(fmt.Sprint(size, "-players"), func(b *testing.B) {
			const settings = "dealer = \"human\"\nburn = false\nbetting_time = \"5m\""
			room := tabletest.Open(b, b.TempDir(), 0, gametest.Table(b, "a", "baccarat", settings))
			room.Do(0, dealer("new-shoe"))
			room.Do(0, dealer("open"))
			playTogether(b, room, size, "bet")
		})
	}
}

// BenchmarkSoloDeals measures one deal at a solo baccarat table on SQLite, while 200 players deal at the same time.
func BenchmarkSoloDeals(b *testing.B) {
	room := tabletest.Open(b, b.TempDir(), 0, soloTable(b, "a"))
	playTogether(b, room, 200, "deal")
}

// playTogether has a crowd send b.N commands in all. Each player waits for one answer before sending the next command.
func playTogether(b *testing.B, room *tabletest.Room, size int, kind string) {
	rounds := map[game.Sender]string{}
	for range size {
		guest, err := cashier.AddGuest(b.Context(), room.DB, 10_000_00)
		gametest.Must(b, err)
		player := game.PlayerSender(ledger.PlayerID(guest.ID))
		rounds[player] = room.Look(0, player).Round
	}
	b.ReportAllocs()
	b.ResetTimer()
	var crowd sync.WaitGroup
	for player, round := range rounds {
		crowd.Go(func() {
			for id := range b.N / size {
				command := fmt.Appendf(nil, `{"id": "%d", "round": %q, "type": %q, "bets": {"player": "1.00"}}`, id, round, kind)
				standing, err := room.Lobby[0].Do(b.Context(), player, command)
				if err != nil {
					b.Error(err)
					return
				}
				round = standing.Round
			}
		})
	}
	crowd.Wait()
}
