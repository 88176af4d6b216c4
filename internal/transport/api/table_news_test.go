package api_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/baccarat/solo"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func TestWinnersAreThoseWhoGotBackMoreThanTheyStaked(t *testing.T) {
	c := start(t, "")
	dealer := c.openRound()
	for i := range 6 {
		player := c.Guest()
		player.Send("PUT", "/me/nickname", fields{"nickname": fmt.Sprint("Winner ", i+1)})
		player.Do(studio, "bet", "bets", fields{"player": fmt.Sprint(10 * (i + 1))})
	}
	c.Guest().Do(studio, "bet", "bets", fields{"player": "100.00", "tie": "100.00"})
	c.Guest().Do(studio, "bet", "bets", fields{"banker": "500.00"})
	stream := c.Stream(studio)
	finishRound(dealer, playerWins)
	winners := stream.Until(func(m wire.Message) bool { return m.Update != nil && m.Update.Phase == "paid" }).Update.Winners
	got := fmt.Sprint(winners.Round, " ", winners.Players, " ", winners.Amount)
	for _, winner := range winners.Top {
		got += fmt.Sprintf(", %s %s", winner.Nickname, winner.Amount)
	}
	if got != "studio.1 6 420.00, Winner 6 120.00, Winner 5 100.00, Winner 4 80.00, Winner 3 60.00, Winner 2 40.00" {
		t.Errorf("the winners are %s", got)
	}
}

func TestAChatMessageThatIsSentAgainIsPostedOnce(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		player, other := c.Guest(), c.Guest()
		const path = "/tables/studio/chat"
		first := apitest.Into[wire.Remark](player.Post(path, fields{"id": "a", "text": "Hello"}))
		if again := apitest.Into[wire.Remark](player.Post(path, fields{"id": "a", "text": "Hello"})); again != first {
			t.Errorf("the retry got %+v, and the first %+v", again, first)
		}
		player.Post(path, fields{"id": "a", "text": "Goodbye"}).Refused(409, "id_reused")
		other.Post(path, fields{"id": "a", "text": "Hello"})
		for range 2 {
			player.Post(path, fields{"text": "Without a key"})
		}
		if remarks := apitest.Into[wire.Chat](c.Get(path)).Remarks; len(remarks) != 4 {
			t.Errorf("the chat has %+v", remarks)
		}
	})
}

func TestAVoidedSoloRoundNoLongerShowsItsResult(t *testing.T) {
	c := start(t, "[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n[jackpot]\nstake_per_bonus = \"999999999999\"\n")
	player := c.Guest()
	dealt := player.Do("solo", "deal", "bets", fields{"tie": "10.00"})
	stream := player.Stream("solo")
	c.staff("Sam", game.RoleSupervisor).Do("solo", "void", "of", dealt.Round, "reason", "A fault")
	var latest solo.PlayerView
	gametest.Must(t, json.Unmarshal(stream.Next("update").Update.Changes["latest"], &latest))
	if round := latest.Round; round.VoidReason != "A fault" || fmt.Sprint(round.Bets, round.WinningBets) != "[{tie 10.00 10.00}] []" {
		t.Errorf("the voided round is shown as %+v", round)
	}
}

func TestAJoinAtAFullDiceTableStakesNothing(t *testing.T) {
	c := start(t, "[[table]]\nid = \"dice\"\ngame = \"dice52\"\ndealer = \"human\"\nbetting_time = \"1h\"\n")
	c.staff("Ana", game.RoleDealer).Do("dice", "open")
	stakes := fields{"base": "5.00", "odds-4": "5.00"}
	for range 6 {
		c.Guest().Do("dice", "join", "bets", stakes)
	}
	late := c.Guest()
	late.Post("/tables/dice/commands", late.Command("dice", "join", "bets", stakes)).Refused(409, "table_full")
	wantBalance(late, "10000.00")
}
