package api_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/sabot-games/sabot/internal/core/fair"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/baccarat/solo"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
	"github.com/sabot-games/sabot/money"
)

const soloTables = `
[jackpot]
stake_per_bonus = "2000"
weights = { hearts = 1000000000 }
starts = { hearts = "5.00" }
[[table]]
id = "solo"
game = "solo-baccarat"
min_bet = "2000"
max_bet = "2000"
[[table]]
id = "second"
game = "solo-baccarat"
min_bet = "2000"
max_bet = "2000"
`

func TestTheMetersAndTheWinnersReachTheLobbyAndEveryTableThatPlaysForThem(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, soloTables)
		player, elsewhere := c.Guest(), c.Stream("second")
		hearts := func(want money.Amount) func(wire.Message) bool {
			return func(m wire.Message) bool { return m.Jackpot != nil && m.Jackpot.Pools["hearts"] == want }
		}
		elsewhere.Until(hearts(5_00))
		player.Send("PUT", "/me/nickname", fields{"nickname": "<b>Ana</b>"})
		standing := player.Do("solo", "deal", "bets", fields{"tie": "2000"})
		pools := player.Look("solo").Jackpot.Pools
		if pools["hearts"] != 7_00 || pools["spades"] != 202_00 || player.Look(studio).Jackpot != nil {
			t.Errorf("after the deal the pools are %v", pools)
		}
		elsewhere.Until(hearts(7_00))
		for position := 0; standing.Phase == "bonus"; position++ {
			standing = player.Do("solo", "pick", "position", position)
		}
		told, lobby := elsewhere.Until(hearts(5_00)).Jackpot, apitest.Into[wire.Lobby](c.Get("/tables")).Jackpot
		if w := lobby.Winners; len(w) != 1 || w[0].Nickname != "<b>Ana</b>" || w[0].Amount != 7_00 || !reflect.DeepEqual(told, lobby) {
			t.Errorf("the lobby has %+v, and the stream %+v", lobby, told)
		}
		won := apitest.Into[wire.History](player.Get("/me/history")).Rounds[0]
		if won.Returned != 7_00 || *won.Balance != standing.Balance.Amount {
			t.Errorf("history has %+v", won)
		}
	})
}

func TestTwoTabsShareOneShoeWhoseRecordIsItsPlayersAlone(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n[jackpot]\nstake_per_bonus = \"999999999999\"\n")
		player := c.Guest()
		otherTab, stale := player.Stream("solo"), player.Command("solo", "deal", "bets", fields{"tie": "1"})
		var shoe solo.ShoeView
		gametest.Must(t, json.Unmarshal(otherTab.Next("table").Table.View["shoe"], &shoe))
		dealt := player.Do("solo", "deal", "bets", fields{"banker": "1"})
		if seen := otherTab.Next("standing").Standing; !reflect.DeepEqual(*seen, dealt) {
			t.Errorf("one tab has %+v, and the other %+v", dealt, seen)
		}
		player.Post("/tables/solo/commands", stale).Refused(409, "wrong_round")

		path := "/disclosures/" + shoe.Commitment
		player.Get(path).Refused(404, "not_disclosed")
		player.Do("solo", "shuffle")
		for _, stranger := range []apitest.Client{c.Client, c.Guest(), c.staff("Dealer", game.RoleDealer)} {
			stranger.Get(path).Refused(404, "not_disclosed")
		}
		for _, reader := range []apitest.Client{player, c.staff("Supervisor", game.RoleSupervisor)} {
			if record := apitest.Into[fair.Record](reader.Get(path)); len(record.Rounds) != 1 || record.Rounds[0].Round != dealt.Round {
				t.Errorf("the record is %+v", record)
			}
		}
	})
}

func TestAVoidOfTheRoundThatStartedABonusIsLoggedAndLeavesThePrize(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, soloTables)
		player, supervisor := c.Guest(), c.staff("Sam", game.RoleSupervisor)
		standing := player.Do("solo", "deal", "bets", fields{"tie": "2000"})
		for position := 0; standing.Phase == "bonus"; position++ {
			standing = player.Do("solo", "pick", "position", position)
		}
		supervisor.Post("/tables/solo/commands", supervisor.Command("solo", "void", "of", "solo.1.2", "reason", "why")).
			Refused(409, "automatic_result")
		supervisor.Do("solo", "void", "of", "solo.1.1", "reason", "why")
		wantBalance(player, "10007.00")
		if log := apitest.Into[wire.Incidents](supervisor.Get("/tables/solo/log")).Incidents; len(log) != 1 || log[0].Round != "solo.1.1" {
			t.Errorf("the table's log has %+v", log)
		}
	})
}
