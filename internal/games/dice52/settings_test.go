package dice52_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
)

func TestAFaultyBoardIsRefusedByNameAndLine(t *testing.T) {
	for settings, want := range map[string]string{
		`board.odds_fields = [{field = 53, pays = "1"}]`:                         "board.odds_fields is refused: odds-53 is off the track",
		`board.odds_fields = [{field = 12, pays = "1"}]`:                         "odds-12 is on a chip field",
		`board.odds_fields = [{field = 4, pays = "1"}, {field = 4, pays = "1"}]`: "board.odds_fields has two prizes on field 4",
		`board.odds_fields = [{field = 4}]`:                                      "odds-4 has no odds",
		`board.odds_fields = []`:                                                 "needs at least one odds field",
		`board.chip_fields = [{field = 0, pays = "1"}]`:                          "has chip field 0 off the track",
		`board.chip_fields = [{field = 7, pays = "1"}, {field = 7, pays = "2"}]`: "board.chip_fields has two prizes on field 7",
		`board.chip_fields = [{field = 9, pays = "1"}]`:                          "odds-9 is on a chip field",
		`board.to_bonus = "1.10"`:                                                "base returns 100.01% of the stakes with the bonus",
		`board.ladder = ["4", "26", "215"]`:                                      "seven returns 100.00% of the stakes on rung 3",
		`bets.total-6.pays = "7"`:                                                "bets.total-6.pays is refused: total-6 returns 111.11%",
		`bets.odds-5.max = "10"`:                                                 "bets.odds-5 names no odds field",
		`board.ladder = ["4", "2"]`:                                              "seven pays no more on rung 2",
		`board.shooter_percent = 0`:                                              "board.shooter_percent must be between",
		`untouched_seven = "keep"`:                                               `untouched_seven must be "collect" or "ride"`,
	} {
		_, err := config.Parse([]byte("[[table]]\nid = \"t\"\ngame = \"dice52\"\n" + settings))
		if err == nil || !strings.HasPrefix(err.Error(), "line 4: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got: %v\nwant: %s", settings, err, want)
		}
	}
}
