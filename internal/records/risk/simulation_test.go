package risk_test

import (
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/internal/core/ledger"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/money"
)

var seed = flag.Uint64("seed", 1, "the seed of the simulated casino")

var sideBets = []common.Bet{"player-pair", "banker-pair", "banker-bonus", "banker-three-card-7", "player-three-card-8", "lucky-6", "big-6"}

func (c *casino) unit() money.Amount {
	return oneOf[money.Amount](c.random, 1_00, 5_00, 5_00, 10_00, 10_00, 10_00, 25_00, 100_00)
}

// honest returns a player with habits of their own. Some pairs of these habits always bet against each other, with the same stakes.
func (c *casino) honest(id ledger.PlayerID) party {
	random, unit, favourite := c.random, c.unit(), oneOf(c.random, sideBets...)
	sideOf := oneOf(random,
		func(*table) common.Bet { return common.Banker },
		func(*table) common.Bet { return common.Player },
		func(t *table) common.Bet { return t.last },
		func(t *table) common.Bet { return other(t.last) },
		func(*table) common.Bet { return oneOf(random, common.Banker, common.Player) },
	)
	// The player stakes the same, doubles after a loss, doubles after a win, or stakes at random.
	staking, sitsOut := oneOf(random, "flat", "flat", "martingale", "paroli", "random"), oneOf(random, 0, 0, 0.1, 0.3)
	addsSideBet := oneOf(random,
		func(*table) bool { return false },
		func(*table) bool { return false },
		func(*table) bool { return true },
		func(*table) bool { return random.Float64() < 0.05 },
		func(t *table) bool { return t.inShoe > 35 && random.Float64() < 0.2 },
	)
	units := money.Amount(1)
	return func(t *table) []risk.Play {
		if random.Float64() < sitsOut {
			return nil
		}
		stakes := []stake{{sideOf(t), units * unit}}
		if addsSideBet(t) {
			stakes = append(stakes, stake{favourite, oneOf(random, unit, unit, 5*unit)})
		}
		play := t.settle(id, stakes...)
		switch hasWon := play.Bets[0].Returned > play.Bets[0].Stake; {
		case staking == "random":
			units = oneOf[money.Amount](random, 1, 2, 5)
		case units < 16 && (staking == "martingale" && !hasWon || staking == "paroli" && hasWon):
			units *= 2
		default:
			units = 1
		}
		return []risk.Play{play}
	}
}

// counter follows a few side bets, and misjudges each RTP by up to a few percent. Cover is the share of rounds in which they make a
// full side bet whatever the cards.
func (c *casino) counter(id ledger.PlayerID, cover float64) party {
	random, unit := c.random, c.unit()
	counted := oneOf(random, sideBets[3:4], sideBets[3:5], sideBets[3:], sideBets)
	misjudgement, style := oneOf(random, 0, 0.01, 0.02), oneOf(random, "waits", "plays the main game", "spreads")
	return func(t *table) []risk.Play {
		var stakes []stake
		if style != "waits" {
			stakes = append(stakes, stake{common.Banker, unit})
		}
		for i, bet := range counted {
			if t.takes(bet) && t.rtpOf(bet)+misjudgement*random.NormFloat64() > 1 || i == 0 && random.Float64() < cover {
				stakes = append(stakes, stake{bet, 10 * unit})
			} else if style == "spreads" && i == 0 {
				stakes = append(stakes, stake{bet, unit})
			}
		}
		return []risk.Play{t.settle(id, stakes...)}
	}
}

// pair bets opposite sides. Each of the two misses a share of the rounds, and their stakes differ by up to a fifth.
func (c *casino) pair(a, b ledger.PlayerID, misses float64) party {
	random, unit, swaps := c.random, c.unit(), oneOf(c.random, true, false)
	varies, apart := oneOf(random, true, false), oneOf[money.Amount](random, 100, 95, 80)
	return func(t *table) (plays []risk.Play) {
		side, amount := common.Banker, unit
		if swaps {
			side = oneOf(random, common.Banker, common.Player)
		}
		if varies {
			amount *= oneOf[money.Amount](random, 1, 2, 5)
		}
		if random.Float64() >= misses {
			plays = append(plays, t.settle(a, stake{side, amount}))
		}
		if random.Float64() >= misses {
			plays = append(plays, t.settle(b, stake{other(side), amount * apart / 100}))
		}
		return plays
	}
}

const (
	honestPlayers, counters, pairs = 5000, 100, 50
	simulatedRounds                = 6000
)

// population returns the group of each player. The groups whose names start with "careful" do more to hide, and are only measured.
func (c *casino) population() map[ledger.PlayerID]string {
	groups := map[ledger.PlayerID]string{}
	add := func(group string) ledger.PlayerID {
		id := c.newPlayer()
		groups[id] = group
		return id
	}
	for len(groups) < honestPlayers {
		alone := c.honest(add("honest"))
		if len(groups)%10 == 1 {
			// Two friends come and go together.
			friend := c.honest(add("honest"))
			c.invite(func(t *table) []risk.Play { return append(alone(t), friend(t)...) }, 1+c.random.IntN(16), 10, 110, 0, c.rounds)
			continue
		}
		c.invite(alone, 1+c.random.IntN(16), 10, 110, 0, c.rounds)
	}
	for i := range counters {
		c.invite(c.counter(add("counters"), 0), 12, 320, 480, 0, c.rounds)
		if i%5 == 0 {
			c.invite(c.counter(add("careful counters"), 0.02), 12, 320, 480, 0, c.rounds)
		}
	}
	for i := range pairs {
		a, b := add("pairs"), add("pairs")
		// Every other pair has played honestly before.
		if i%2 == 0 {
			c.invite(c.honest(a), 4, 10, 110, 0, c.rounds/2)
			c.invite(c.honest(b), 4, 10, 110, 0, c.rounds/2)
		}
		c.invite(c.pair(a, b, oneOf(c.random, 0, 0.02, 0.05)), 8, 20, 80, c.rounds/2, c.rounds)
		if i%5 == 0 {
			c.invite(c.pair(add("careful pairs"), add("careful pairs"), 0.2), 8, 20, 80, c.rounds/2, c.rounds)
		}
	}
	return groups
}

// With -v, this test prints the figures that the manual gives.
func TestPlantedCountersAndPairsAreFlaggedAndHonestPlayersAreNot(t *testing.T) {
	c := newCasino(t, *seed, 10, simulatedRounds)
	groups := c.population()
	findings, results := c.play()

	dueKind := map[string]risk.Kind{
		"counters": risk.Counting, "careful counters": risk.Counting, "pairs": risk.OppositeBets, "careful pairs": risk.OppositeBets,
	}
	isFlagged, wrong := map[ledger.PlayerID]bool{}, map[risk.Kind]int{}
	for _, f := range findings {
		if f.Player == 0 || groups[f.Player] == "honest" {
			wrong[f.Kind]++
		}
		for _, id := range []ledger.PlayerID{f.Player, f.Partner} {
			isFlagged[id] = isFlagged[id] || groups[id] == "honest" || f.Kind == dueKind[groups[id]]
		}
	}
	size, flagged := map[string]int{}, map[string]int{}
	for id, group := range groups {
		size[group]++
		if isFlagged[id] {
			flagged[group]++
		}
	}
	for _, group := range slices.Sorted(maps.Keys(size)) {
		t.Logf("%s: %d of %d accounts flagged", group, flagged[group], size[group])
	}
	t.Logf("%d results; wrong findings: %v", results, wrong)
	if flagged["counters"] < counters*9/10 || flagged["pairs"] < 2*pairs*9/10 || flagged["honest"] >= honestPlayers/100 {
		t.Errorf("flagged were %v of %v", flagged, size)
	}
	if wrong[risk.DealerLuck] > 0 || wrong[risk.TableRTP] > 0 {
		t.Errorf("fair tables have the findings %v", wrong)
	}
}

// Late in a deep shoe the RTPs swing most, so this is the habit that looks most like counting.
func TestFewWhoOnlyBetLateInAShoeThatStaysOpenAreTakenForCounters(t *testing.T) {
	const players = 500
	c := newCasino(t, *seed, 20, 2400)
	for _, at := range c.tables {
		at.model.SideBetsUntilRound = 1000
	}
	for range players {
		id, favourite := c.newPlayer(), oneOf(c.random, sideBets...)
		c.invite(func(at *table) []risk.Play {
			if at.inShoe < 60 || c.random.Float64() > 0.2 {
				return nil
			}
			return []risk.Play{at.settle(id, stake{favourite, 5_00})}
		}, 8, 300, 300, 0, c.rounds)
	}
	findings, results := c.play()
	t.Logf("%d findings about %d players, from %d results", len(findings), players, results)
	if len(findings) >= players*3/100 || results < 50*players {
		t.Fail()
	}
}
