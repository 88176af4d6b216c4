package api_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func nineOverEight(pays string) fields {
	lines := []fields{{"when": fields{"winning_total": 9, "margin": 1}, "pays": pays}, {"when": fields{"winner": "tie"}, "pays": "push"}}
	return fields{"bets": fields{"nine-over-eight": fields{"name": fields{"en": "Nine over Eight"}, "lines": lines}}}
}

func TestAHousesOwnBetIsOfferedFromTheNextRoundAndOutlivesItsSettings(t *testing.T) {
	servers.OnBothEngines(t, func(t *testing.T) {
		c := start(t, "")
		admin, dealer, player := c.staff("Ada", game.RoleAdmin), c.openRound(), c.Guest()
		bet := func() apitest.Response {
			return player.Post(commands, player.Command(studio, "bet", "bets", fields{"nine-over-eight": "10.00"}))
		}
		putTable(admin, studio, nineOverEight("50:1")).Refused(422, "bad_setting")
		settingsAfter(putTable(admin, studio, nineOverEight("30:1")))
		bet().Refused(422, "unknown_bet")
		finishRound(dealer, playerWins)

		dealer.Do(studio, "open")
		rules := string(player.Look(studio).Rules)
		const own, usual = `{"when":{"winning_total":[9],"margin":[1]},"pays":"30:1"}`, `"lines":[{"when":{"cards":[5,6]},"pays":"0.54:1"}]`
		if !strings.Contains(rules, own) || !strings.Contains(rules, usual) {
			t.Errorf("the rules are %s", rules)
		}
		player.Do(studio, "bet", "bets", fields{"nine-over-eight": "10.00"})
		settingsAfter(putTable(admin, studio, fields{"bets": fields{"nine-over-eight": nil}}))
		finishRound(dealer, "9S 8H KD KC")
		wantBalance(player, "10300.00")

		dealer.Do(studio, "open")
		player.Post(commands, player.Command(studio, "rebet")).Refused(409, "bet_not_offered")
		record := string(apitest.Into[wire.History](player.Get("/me/history")).Rounds[0].Record)
		if !strings.Contains(record, `"bet_names":{"nine-over-eight":{"en":"Nine over Eight"}}`) {
			t.Errorf("the record is %s", record)
		}
		admin.Do(studio, "correct", "of", "studio.2", "player", []string{"8S", "KD"}, "banker", []string{"8H", "KC"}, "reason", "misread")
		wantBalance(player, "10000.00")
		c.wantAudit()
	})
}

func TestMaxExposureSeesABetsHighestPrize(t *testing.T) {
	c := start(t, "")
	settings := fields{"offered_bets": []string{"lucky-6", "small-6"}, "max_exposure": "200"}
	settingsAfter(putTable(c.staff("Ada", game.RoleAdmin), studio, settings))
	c.openRound()
	player := c.Guest()
	player.Do(studio, "bet", "bets", fields{"lucky-6": "10.00"})
	player.Post(commands, player.Command(studio, "bet", "bets", fields{"lucky-6": "0.01"})).Refused(409, "exposure_limit")
	// On two cards, Banker's 6 now costs 120.00 and 66.00. On three cards it costs 200.00, less the 3.00 that small-6 loses.
	player.Do(studio, "bet", "bets", fields{"small-6": "3.00"})
}
