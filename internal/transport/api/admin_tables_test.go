package api_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func putTable(admin apitest.Client, id string, keys any) apitest.Response {
	admin.T.Helper()
	return admin.Send(http.MethodPut, "/admin/tables/"+id, keys)
}

func settingsAfter(response apitest.Response) wire.TableSettings {
	return apitest.Into[wire.TableSettings](response)
}

func lobbyOf(caller apitest.Client) string {
	var ids []string
	for _, listing := range apitest.Into[wire.Lobby](caller.Get("/tables")).Tables {
		ids = append(ids, listing.ID)
	}
	return strings.Join(ids, " ")
}

func awaitClosed(caller apitest.Client, table string) {
	servers.Until(caller.T, "the table has closed", func() bool { return caller.Look(table).Floor.Closed })
}

func TestAChangeHoldsFromTheNextRoundAndStreamsFollowIt(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		admin, dealer, player := c.staff("Ada", game.RoleAdmin), c.openRound(), c.Guest()
		stream := player.Stream(studio)
		stream.Next("table")
		player.Do(studio, "bet", "bets", fields{"tie": "2.00"})

		settingsAfter(putTable(admin, studio, fields{"name": "Salon", "min_bet": 5, "bets": fields{"tie": fields{"pays": "9:1"}}}))
		renamed := stream.Until(func(m wire.Message) bool { return m.Update != nil && m.Update.Name != nil }).Update
		if *renamed.Name != "Salon" || renamed.MinBet != 1_00 {
			t.Errorf("in mid-round, the stream got %+v", renamed)
		}
		player.Do(studio, "bet", "bets", fields{"player": "1.00"})
		finishRound(dealer, "8S 8H KD KC")
		wantBalance(player, "10016.00")
		if paid := stream.Until(func(m wire.Message) bool { return m.Update != nil && m.Update.Phase == "paid" }).Update; paid.MinBet != 5_00 {
			t.Errorf("after the round, the stream got %+v", paid)
		}

		dealer.Do(studio, "open")
		player.Post(commands, player.Command(studio, "bet", "bets", fields{"tie": "2.00"})).Refused(409, "below_minimum")
		player.Do(studio, "bet", "bets", fields{"tie": "5.00"})
		finishRound(dealer, "8S 8H KD KC")
		wantBalance(player, "10061.00")
		wantPage(t, admin.Page("/office/log"), 200, "Ada change-table table studio bets.tie.pays from not set to 9:1; min_bet from not set to 5")
		c.wantAudit()
	})
}

func TestAClosingTableFinishesItsRoundAndCanStillBeCorrected(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		admin, dealer, player := c.staff("Ada", game.RoleAdmin), c.openRound(), c.Guest()
		player.Do(studio, "bet", "bets", fields{"player": "10.00"})
		for range 2 {
			settingsAfter(admin.Post("/admin/tables/studio/close", nil))
		}
		if floor := player.Look(studio).Floor; !floor.Closing || lobbyOf(player) != "studio annex" {
			t.Errorf("in mid-round the floor is %+v, and the lobby %s", floor, lobbyOf(player))
		}
		finishRound(dealer, playerWins)
		dealer.Post(commands, dealer.Command(studio, "open")).Refused(409, "table_closed")
		if lobby := lobbyOf(admin); lobby != "annex" {
			t.Errorf("the lobby is %s", lobby)
		}
		wantBalance(player, "10010.00")
		admin.Do(studio, "void", "of", "studio.1", "reason", "a misdeal")
		wantBalance(player, "10000.00")

		settingsAfter(admin.Post("/admin/tables/studio/reopen", nil))
		dealer.Do(studio, "open")
		wantPage(t, admin.Page("/office/log?q=Ada+close"), 200, "Ada close-table table studio")
		c.wantAudit()
	})
}

func TestAClosingDiceTablePlaysItsSeriesOutAndReturnsWhatStillStands(t *testing.T) {
	c := start(t, "")
	admin, player := c.staff("Ada", game.RoleAdmin), c.Guest()
	settingsAfter(putTable(admin, "dice", fields{"game": "dice52", "dealer": "human", "between_throws": "1h", "result_time": "0s"}))
	admin.Do("dice", "open")
	player.Do("dice", "join", "bets", fields{"base": "5.00", "odds-4": "5.00"})
	finishThrow(admin, 1, 2)
	settingsAfter(admin.Post("/admin/tables/dice/close", nil))

	admin.Do("dice", "open")
	player.Do("dice", "bet", "bets", fields{"seven": "10.00"})
	finishThrow(admin, 3, 4)
	awaitClosed(player, "dice")
	// The main game is lost. The seven has won 4:1, and stood on the ladder.
	wantBalance(player, "10030.00")
	admin.Post("/tables/dice/commands", admin.Command("dice", "open")).Refused(409, "table_closed")
	c.wantAudit()
}

func TestAnAutomaticTableDisclosesItsShoeWhenItCloses(t *testing.T) {
	c := start(t, "")
	admin := c.staff("Ada", game.RoleAdmin)
	settingsAfter(putTable(admin, "auto", fields{"game": "baccarat", "betting_time": "10ms", "card_time": "0s", "result_time": "0s"}))
	// A table that closes before its shoe's first round has nothing to disclose.
	var seen wire.Table
	servers.Until(t, "a round of the shoe has opened", func() bool {
		seen = c.Look("auto")
		var round int
		return json.Unmarshal(seen.View["round_in_shoe"], &round) == nil && round > 0
	})
	var shoe struct{ Commitment string }
	if err := json.Unmarshal(seen.View["shoe"], &shoe); err != nil || shoe.Commitment == "" {
		t.Fatalf("the shoe is %s", seen.View["shoe"])
	}
	settingsAfter(admin.Post("/admin/tables/auto/close", nil))
	servers.Until(t, "the shoe is disclosed", func() bool { return c.Get("/disclosures/"+shoe.Commitment).Status == 200 })
	awaitClosed(c.Client, "auto")
	c.wantAudit()
}

func TestOnlyStaffFindAHiddenTableAndALinkStillLeadsToIt(t *testing.T) {
	c := start(t, "")
	admin, player := c.staff("Ada", game.RoleAdmin), c.Guest()
	settingsAfter(putTable(admin, "vip", fields{"game": "solo-baccarat", "hidden": true}))
	if players, staff := lobbyOf(player), lobbyOf(admin); players != "studio annex" || staff != "studio annex vip" {
		t.Errorf("players see %s, and staff %s", players, staff)
	}
	player.Do("vip", "deal", "bets", fields{"tie": "1.00"})

	shown := settingsAfter(putTable(admin, "vip", fields{"Hidden": nil, "min_bet": "2.00"}))
	if fmt.Sprint(shown.Settings) != "map[game:solo-baccarat id:vip min_bet:2.00]" || lobbyOf(player) != "studio annex vip" {
		t.Errorf("the settings are %v, and the lobby is %s", shown.Settings, lobbyOf(player))
	}
	player.Post("/tables/vip/commands", player.Command("vip", "deal", "bets", fields{"tie": "1.00"})).Refused(409, "below_minimum")
	settingsAfter(admin.Post("/admin/tables/vip/close", nil))
	player.Post("/tables/vip/commands", player.Command("vip", "deal", "bets", fields{"tie": "2.00"})).Refused(409, "table_closed")
}

func TestAWrongSettingIsNamedAndChangesNothing(t *testing.T) {
	c := start(t, "")
	admin := c.staff("Ada", game.RoleAdmin)
	before := string(admin.Get("/admin/tables").Body)
	for _, wrong := range []struct{ id, keys, named string }{
		{studio, `{"min_bett": "1.00"}`, `no setting "min_bett"`},
		{studio, `{"min_bet": "5000.00"}`, "min_bet (5000.00) is above max_bet"},
		{studio, `{"min_bet": "1,50"}`, "min_bet"},
		{studio, `{"min_bet": 1.005}`, "min_bet"},
		{studio, `{"min_bet": {"a": 1}}`, "min_bet"},
		{studio, `{"min_bet": 1e999}`, "min_bet"},
		{studio, `{"decks": "eight"}`, "decks"},
		{studio, `{"decks": 7.5}`, "decks"},
		{studio, `{"betting_time": 15}`, "betting_time"},
		{studio, `{"bets": {"tie": {"pays": "10:1"}}}`, "bets.tie.pays returns 104"},
		{studio, `{"offered_bets": ["tie", null]}`, "offered_bets"},
		{studio, `{"bets": {"x": {"lines": [{"when": {"margin": null, "winner": "tie"}, "pays": "2:1"}]}}}`, "bets.x.lines cannot have null"},
		{studio, `{"offered_bets": []}`, "offered_bets"},
		{studio, `{"name": "a\u0007b"}`, "name"},
		{studio, `{"name": "x\"\n[[table]]\nid = \"y", "decks": 9}`, "decks"},
		{studio, `{"game": "dice52"}`, "its game cannot change"},
		{studio, `{"id": "other"}`, "id must stay"},
		{studio, strings.Repeat(`{"a":`, 2000) + "1" + strings.Repeat("}", 2000), "nested too deeply"},
		{studio, `[]`, "one JSON object"},
		{studio, `{} {}`, "one JSON object"},
		{"new", `{}`, "game must be one of"},
		{"new", `{"game": 7}`, "game"},
		{"new.1", `{"game": "dice52"}`, "id must be"},
	} {
		response := putTable(admin, wrong.id, wrong.keys)
		var problem wire.Problem
		if json.Unmarshal(response.Body, &problem) != nil || response.Status != 422 || !strings.Contains(problem.Detail, wrong.named) {
			t.Errorf("%.80s got %d %s", wrong.keys, response.Status, response.Body)
		}
	}
	putTable(admin, studio, `{"name": "`+strings.Repeat("x", 128<<10)+`"}`).Refused(413, "too_large")
	admin.Post("/admin/tables/nowhere/close", nil).Refused(404, "unknown_table")
	if after := string(admin.Get("/admin/tables").Body); after != before {
		t.Errorf("the tables were %s, and are %s", before, after)
	}
}

func TestAnAdminWhoSendsTheVersionOverwritesNobody(t *testing.T) {
	c := start(t, "")
	admin := c.staff("Ada", game.RoleAdmin)
	asRead := admin.With("If-Match", fmt.Sprint(settingsAfter(admin.Get("/admin/tables/studio")).Version))
	for range 2 {
		settingsAfter(putTable(asRead, studio, fields{"min_bet": "2.00"}))
	}
	putTable(asRead, studio, fields{"min_bet": "3.00"}).Refused(409, "table_changed")
	putTable(admin.With("If-Match", "0"), studio, fields{"game": "baccarat"}).Refused(409, "name_taken")
	for range 2 {
		settingsAfter(putTable(admin.With("If-Match", "0"), "new", fields{"game": "dice52"}))
	}
	if minimum := c.Look(studio).MinBet; minimum != 2_00 {
		t.Errorf("the minimum is %s", minimum)
	}
}
