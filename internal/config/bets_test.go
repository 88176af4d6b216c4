package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/config"
)

func ownBet(lines ...string) string {
	return table + "[table.bets.mine]\nlines = [" + strings.Join(lines, ", ") + "]\n"
}

func line(when string) string { return `{ when = { ` + when + ` }, pays = "2:1" }` }

func TestAnUnsoundBetIsRefusedByName(t *testing.T) {
	const wrong = "line 5: bets.mine.lines is wrong: "
	const inFirst, unreached = wrong + "in the bet's line 1, ", wrong + "the bet's line 2 can never be reached, because "
	var seventeen []string
	for i := range 17 {
		seventeen = append(seventeen, line(fmt.Sprintf("player_total = %d, banker_total = %d", i/10, i%10)))
	}
	tie, oneDeck := line(`winner = "tie"`), strings.NewReplacer("[table.bets", "decks = 1\n[table.bets")
	wantFaults(t, map[string]string{
		ownBet(tie, line(`player_pair = "suited"`)):        wrong + "one bet cannot depend both on pairs and on totals or draws",
		ownBet(tie, line("margin = 0")):                    unreached + "the lines above it decide",
		ownBet(tie, line("natural = true, cards = 5")):     unreached + "no round meets",
		ownBet(tie, line("winning_total = 0")):             unreached + "no round meets",
		ownBet(line("cards = [5, 6]")):                     "line 5: bets.mine.lines returns 186.34% of the stakes",
		ownBet(seventeen...):                               wrong + "a bet has at most 16 lines",
		ownBet():                                           wrong + "a bet needs at least one line that pays odds",
		ownBet(`{ when = { cards = 4 }, pays = "push" }`):  wrong + "a bet needs at least one line that pays odds",
		ownBet(`{ when = { cards = 4 } }`):                 inFirst + "pays is missing",
		ownBet(tie, `{ when = { cards = 4 }, pays = {} }`): wrong + "in the bet's line 2, pays is wrong",
		table + "bets.tie.pays = {}":                       "line 4: bets.tie.pays must be odds",
		ownBet(line("total = 9")):                          inFirst + `there is no condition "total", only banker_cards,`,
		ownBet(line("margin = 10")):                        inFirst + "margin must be from 0 to 9, not 10",
		ownBet(line("margin = []")):                        inFirst + "margin must list from 1 to 10 values",
		ownBet(line(`margin = "1"`)):                       inFirst + "margin must be a whole number without quotes",
		ownBet(line(`natural = "yes"`)):                    inFirst + "natural must be true or false",
		ownBet(line(`winner = ""`)):                        inFirst + `winner must be "player", "banker" or "tie"`,
		ownBet(line("player_pair = true")):                 inFirst + `player_pair must be "none", "mixed" or "suited", not "true"`,
		ownBet(tie) + `pays = "3:1"`:                       "line 6: bets.mine.pays cannot stand beside lines",
		ownBet(tie) + `name = { English = "Mine" }`:        "line 6: bets.mine.name must be a text, or texts by language",
		ownBet(tie) + `name = "a\u0007"`:                   "line 6: bets.mine.name holds a control character",

		oneDeck.Replace(ownBet(line(`player_pair = "suited"`))): "line 6: bets.mine.lines is wrong: the bet's line 1 can never be reached",
	})
}

func TestSettingsThatDoNotFitABetAreRefused(t *testing.T) {
	lines := ".lines = [" + line(`winner = "tie"`) + "]\n"
	var seventeen strings.Builder
	for i := range 17 {
		fmt.Fprintf(&seventeen, "bets.b%02d%s", i, lines)
	}
	solo := strings.Replace(table, `"baccarat"`, `"solo-baccarat"`, 1)
	wantFaults(t, map[string]string{
		table + seventeen.String():            "line 20: bets.b16 is one too many: a table has at most 16 bets of its own",
		table + "bets.banker" + lines:         "line 4: bets.banker is a main bet",
		table + "bets.jackpot" + lines:        "line 4: bets.jackpot needs another id",
		table + `bets."My Bet"` + lines:       "line 4: bets.My Bet must have an id of up to 40 small letters",
		table + `bets.lucky-6.pays = "14:1"`:  "line 4: bets.lucky-6.pays cannot stand for this bet's several prizes",
		table + `bets.lucky-8.max = "5"`:      "line 4: bets.lucky-8 names no bet of this game",
		table + "bets.big.until_round = -1":   "line 4: bets.big.until_round must be a round's number",
		solo + "bets.lucky-6.until_round = 9": "line 4: bets.lucky-6.until_round is for live tables",
	})
}

func TestMinReturnRefusesAnyBetBelowIt(t *testing.T) {
	const without = `offered_bets = ["banker", "lucky-7"]` + "\n"
	dice := strings.Replace(table, `"baccarat"`, `"dice52"`, 1)
	wantFaults(t, map[string]string{
		table + `min_return = "75%"`:                                     `line 4: min_return is 75%, and super-6 at table "`,
		"min_return = \"75%\"\n" + dice:                                  "line 1: min_return is 75%, and seven on rung 3",
		"min_return = \"85%\"\n" + table + without + `min_return = "5%"`: "line 1: min_return is 85%, and lucky-7",
		"min_return = 0.75":                                              "line 1: min_return: ",
	})
	wantFaults(t, map[string]string{
		"\nmin_return = \"75%\"": `line 2: min_return is 75%, and super-6 at table "baccarat" returns only 70.02%`,
	})
	c, err := config.Parse([]byte("min_return = \"81.7%\"\n" + table + without))
	if err != nil {
		t.Fatal(err)
	}
	_, err = c.TableOf(config.Keys{"id": "new", "game": "baccarat"}, c.JackpotTerms())
	if err == nil || !strings.HasPrefix(err.Error(), "min_return is 81.7%") {
		t.Errorf("a table that is made later gets %v", err)
	}
}
