package api_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// The tags of the first two players of any database.
const firstTag, secondTag = "GHHFT", "QGQW2"

// tagsIn returns the values of all fields named "tag" in an answer, in their order.
func tagsIn(t *testing.T, response apitest.Response) string {
	t.Helper()
	var tags []string
	for _, rest := range strings.Split(string(apitest.Into[json.RawMessage](response)), `"tag":`)[1:] {
		var tag string
		gametest.Must(t, json.NewDecoder(strings.NewReader(rest)).Decode(&tag))
		tags = append(tags, tag)
	}
	return strings.Join(tags, " ")
}

func TestPlayersWithOneNicknameHaveDifferentTagsWhereverItAppears(t *testing.T) {
	t.Parallel()
	c := start(t, `
		[jackpot]
		stake_per_bonus = "2000"
		[[table]]
		id = "solo"
		game = "solo-baccarat"
		max_bet = "2000"
		[[table]]
		id = "dice"
		game = "dice52"
		dealer = "human"`)
	dealer, supervisor, first, second := c.openRound(), c.staff("Ana", game.RoleSupervisor), c.Guest(), c.Guest()
	for i, player := range []apitest.Client{first, second} {
		apitest.Into[wire.Me](player.Send(http.MethodPut, "/me/nickname", fields{"nickname": "Ana"}))
		apitest.Into[wire.Remark](player.Post("/tables/studio/chat", fields{"text": "It is me"}))
		player.Do("dice", "sit", "seat", i+1)
		player.Do(studio, "bet", "bets", fields{"player": "10.00"})
	}
	apitest.Into[wire.Remark](supervisor.Post("/tables/studio/chat", fields{"text": "No, it is me"}))
	finishRound(dealer, playerWins)
	winners := dealer.Get("/rounds/studio.1/players")

	standing := second.Do("solo", "deal", "bets", fields{"tie": "2000"})
	for position := 0; standing.Phase == "bonus"; position++ {
		standing = second.Do("solo", "pick", "position", position)
	}
	apitest.Into[wire.Transaction](first.Post("/me/transactions", fields{"id": "a", "type": "withdrawal", "amount": first.Balance()}))
	supervisor.Do(studio, "void", "of", "studio.1", "reason", "A card was marked")

	const both = firstTag + " " + secondTag
	for place, shown := range map[string]struct {
		response apitest.Response
		tags     string
	}{
		"the player's own":  {first.Get("/me"), firstTag},
		"a member of staff": {supervisor.Get("/me"), ""},
		"the chat":          {c.Get("/tables/studio/chat"), both},
		"the seats":         {c.Get("/tables/dice"), both},
		"a round's winners": {winners, both},
		"jackpot winners":   {c.Get("/tables"), secondTag},
		"debts":             {supervisor.Get("/debts"), firstTag},
	} {
		if got := tagsIn(t, shown.response); got != shown.tags {
			t.Errorf("%s: the tags are %q, want %q", place, got, shown.tags)
		}
	}
}

func TestTheOfficeFindsAPlayerByTheirTag(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		c.Guest()
		c.Guest()
		page := string(c.staff("Sam", game.RoleSupervisor).Page("/office/players?q=%23" + strings.ToLower(secondTag)).Body)
		if !strings.Contains(page, `"/office/players/2"`) || strings.Contains(page, `"/office/players/1"`) {
			t.Errorf("the office found %s", page)
		}
	})
}

func TestANicknameCannotHoldATag(t *testing.T) {
	t.Parallel()
	player := start(t, "").Guest()
	rename := func(nickname string) apitest.Response {
		return player.Send(http.MethodPut, "/me/nickname", fields{"nickname": nickname})
	}
	for _, fake := range []string{"Ana #QGQW2", "#qgqw2 Ana", "Ana ＃ＱＧＱＷ２", "Ana # QG\u200bQW2", "#1 Ana ♯QGQW2x"} {
		rename(fake).Refused(422, "bad_nickname")
	}
	for _, harmless := range []string{"Player #1", "Ana#1234", "#winner", "C# fan", "QGQW2"} {
		apitest.Into[wire.Me](rename(harmless))
	}
}
