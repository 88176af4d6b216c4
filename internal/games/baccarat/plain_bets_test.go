package baccarat_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/sabot-games/sabot/baccarat"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

// This file makes up bets at random, and pays them straight from the cards and the manual's words. It shares nothing with the
// code under test but the drawing rules.

// plainLine has, for each condition, the allowed values as TOML writes them. halves is the odds in halves, or 0 for a push.
type plainLine struct {
	when   map[string][]string
	halves int64
}

type plainBet []plainLine

// factsOf returns the value of every condition for a coup.
func factsOf(coup baccarat.Coup) map[string]string {
	player, banker := coup.Player.Total(), coup.Banker.Total()
	pair := func(hand baccarat.Hand) string {
		if hand[0] == hand[1] {
			return `"suited"`
		}
		if hand[0].Rank() == hand[1].Rank() {
			return `"mixed"`
		}
		return `"none"`
	}
	facts := map[string]string{
		"winner": `"tie"`, "player_total": fmt.Sprint(player), "banker_total": fmt.Sprint(banker),
		"margin":       fmt.Sprint(max(player-banker, banker-player)),
		"player_cards": fmt.Sprint(len(coup.Player)), "banker_cards": fmt.Sprint(len(coup.Banker)),
		"cards":       fmt.Sprint(len(coup.Player) + len(coup.Banker)),
		"natural":     fmt.Sprint(coup.Player[:2].Total() >= 8 || coup.Banker[:2].Total() >= 8),
		"player_pair": pair(coup.Player), "banker_pair": pair(coup.Banker),
	}
	areBothPairs := pair(coup.Player) != `"none"` && pair(coup.Banker) != `"none"`
	facts["pairs_match"] = fmt.Sprint(areBothPairs && coup.Player[0].Rank() == coup.Banker[0].Rank())
	if player > banker {
		facts["winner"], facts["winning_total"] = `"player"`, fmt.Sprint(player)
	} else if banker > player {
		facts["winner"], facts["winning_total"] = `"banker"`, fmt.Sprint(banker)
	}
	return facts
}

func (l plainLine) holds(facts map[string]string) bool {
	for name, allowed := range l.when {
		if !slices.Contains(allowed, facts[name]) {
			return false
		}
	}
	return true
}

func (b plainBet) pay(stake money.Amount, facts map[string]string) money.Amount {
	for _, line := range b {
		if line.holds(facts) {
			return stake + stake*money.Amount(line.halves)/2
		}
	}
	return 0
}

func (b plainBet) toml(name string) string {
	text := "bets." + name + ".lines = [\n"
	for _, line := range b {
		var conditions []string
		for _, name := range slices.Sorted(maps.Keys(line.when)) {
			written := strings.Join(line.when[name], ", ")
			if len(line.when[name]) > 1 {
				written = "[" + written + "]"
			}
			conditions = append(conditions, name+" = "+written)
		}
		pays := fmt.Sprintf("%d:2", line.halves)
		if line.halves == 0 {
			pays = "push"
		}
		text += fmt.Sprintf("{ when = { %s }, pays = %q },\n", strings.Join(conditions, ", "), pays)
	}
	return text + "]\n"
}

var conditionGroups = [][][]string{
	{
		strings.Fields(`winner "player" "banker" "tie"`), strings.Fields("player_total 0 1 2 3 4 5 6 7 8 9"),
		strings.Fields("banker_total 0 1 2 3 4 5 6 7 8 9"), strings.Fields("winning_total 0 1 2 3 4 5 6 7 8 9"),
		strings.Fields("margin 0 1 2 3 4 5 6 7 8 9"), strings.Fields("player_cards 2 3"), strings.Fields("banker_cards 2 3"),
		strings.Fields("cards 4 5 6"), strings.Fields("natural true false"),
	},
	{
		strings.Fields(`player_pair "none" "mixed" "suited"`), strings.Fields(`banker_pair "none" "mixed" "suited"`),
		strings.Fields("pairs_match true false"),
	},
}

func randomBet(random *rand.Rand, aboutPairs bool) (bet plainBet) {
	conditions := conditionGroups[0]
	if aboutPairs {
		conditions = conditionGroups[1]
	}
	for range 1 + random.IntN(4) {
		line := plainLine{when: map[string][]string{}, halves: random.Int64N(6) * random.Int64N(30)}
		for range 1 + random.IntN(3) {
			condition := conditions[random.IntN(len(conditions))]
			name, values := condition[0], condition[1:]
			for range 1 + random.IntN(2) {
				line.when[name] = append(line.when[name], values[random.IntN(len(values))])
			}
		}
		bet = append(bet, line)
	}
	return bet
}

func offerOf(t *testing.T, text string, usual []common.Bet) (common.Offer, error) {
	settings := common.Defaults()
	gametest.Must(t, toml.Unmarshal([]byte(text), &settings))
	return settings.Offer(usual)
}

// randomOffer returns an offer of twelve random bets. On the way, it checks that a bet is refused exactly if it is unsound.
func randomOffer(t *testing.T, random *rand.Rand, everyCoup []playedCoup) (common.Offer, map[common.Bet]plainBet) {
	bets, text := map[common.Bet]plainBet{}, ""
	for len(bets) < 12 {
		name, bet := fmt.Sprint("bet-", len(bets)), randomBet(random, len(bets)%3 == 0)
		_, err := offerOf(t, bet.toml(name), nil)
		if (err == nil) != bet.isSound(everyCoup) {
			t.Fatalf("%s is answered with %v", bet.toml(name), err)
		}
		if err == nil {
			bets[common.Bet(name)] = bet
			text += bet.toml(name)
		}
	}
	offer, err := offerOf(t, text, nil)
	gametest.Must(t, err)
	return offer, bets
}

func (b plainBet) isSound(everyCoup []playedCoup) bool {
	reached := map[int]bool{-1: true}
	for _, coup := range everyCoup {
		reached[slices.IndexFunc(b, func(line plainLine) bool { return line.holds(coup.facts) })] = true
	}
	return len(reached) == 1+len(b) && slices.ContainsFunc(b, func(line plainLine) bool { return line.halves > 0 })
}
