package baccarat_test

import (
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/money"
)

// playedCoup stands for some coups with the same ending.
type playedCoup struct {
	coup  baccarat.Coup
	facts map[string]string
	times int64
}

// coupList keeps one coup of each ending. The tests of the public package show that an ending has all that a bet can ask for.
type coupList struct {
	coups []playedCoup
	index map[baccarat.Ending]int
}

func (l *coupList) add(coup baccarat.Coup) {
	if l.index == nil {
		l.index = map[baccarat.Ending]int{}
	}
	if _, isListed := l.index[coup.Ending()]; !isListed {
		l.index[coup.Ending()] = len(l.coups)
		l.coups = append(l.coups, playedCoup{coup: coup, facts: factsOf(coup)})
	}
	l.coups[l.index[coup.Ending()]].times++
}

// everyCoup deals every two opening hands by rank, mixed and suited, with every two third cards that the decks still hold.
func everyCoup(decks int) []playedCoup {
	var hands []baccarat.Hand
	for low := card.Ace; low <= card.King; low++ {
		for high := low; high <= card.King; high++ {
			hands = append(hands, baccarat.Hand{card.New(low, card.Clubs), card.New(high, card.Hearts)})
		}
		if decks > 1 {
			hands = append(hands, baccarat.Hand{card.New(low, card.Clubs), card.New(low, card.Clubs)})
		}
	}
	var list coupList
	var finish func(coup baccarat.Coup)
	finish = func(coup baccarat.Coup) {
		if coup.Finished() {
			list.add(coup)
			return
		}
		var dealt [card.King + 1]int
		for _, c := range slices.Concat(coup.Player, coup.Banker) {
			dealt[c.Rank()]++
		}
		for rank := card.Ace; rank <= card.King; rank++ {
			if next, _ := coup.Deal(card.New(rank, card.Spades)); dealt[rank] < 4*decks {
				finish(next)
			}
		}
	}
	for _, player := range hands {
		for _, banker := range hands {
			finish(baccarat.Coup{Player: player, Banker: banker})
		}
	}
	return list.coups
}

func everyOrder(cards []card.Card, fixed int, list *coupList) {
	if fixed == common.LongestCoup {
		coup, _, _ := baccarat.Play(cards)
		list.add(coup)
		return
	}
	for i := fixed; i < len(cards); i++ {
		cards[fixed], cards[i] = cards[i], cards[fixed]
		everyOrder(cards, fixed+1, list)
		cards[fixed], cards[i] = cards[i], cards[fixed]
	}
}

// meanPayout returns what the coups pay on average for a stake of 1.
func meanPayout(bet plainBet, coups []playedCoup) *big.Rat {
	var staked, returned int64
	for _, c := range coups {
		staked += 2 * c.times
		returned += int64(bet.pay(2, c.facts)) * c.times
	}
	return big.NewRat(returned, staked)
}

func TestRandomBetsAgreeWithAPlainEnumeration(t *testing.T) {
	random, all := rand.New(rand.NewPCG(1, 2)), everyCoup(8)
	for range 12 {
		offer, bets := randomOffer(t, random, all)
		checkSettlement(t, offer, bets, all)
		checkExactOdds(t, random, offer, bets)
		checkSimulation(t, odds.Seed{byte(random.Uint32())}, offer, bets)
	}
}

func checkSettlement(t *testing.T, offer common.Offer, bets map[common.Bet]plainBet, all []playedCoup) {
	const stake = 10_15
	for _, c := range all {
		settle, winning := offer.Settlement(c.coup), offer.Winning(c.coup)
		for name, bet := range bets {
			if want := bet.pay(stake, c.facts); settle(name, stake) != want || slices.Contains(winning, name) != (want > stake) {
				t.Fatalf("%s pays %s on %v, want %s", bet.toml(string(name)), settle(name, stake), c.coup, want)
			}
		}
	}
}

// checkExactOdds leaves eight cards in the shoe. Four have one rank, and two of those one suit, so every kind of pair can come.
func checkExactOdds(t *testing.T, random *rand.Rand, offer common.Offer, bets map[common.Bet]plainBet) {
	rank := card.Rank(1 + random.IntN(13))
	left := []card.Card{card.New(rank, card.Clubs), card.New(rank, card.Clubs), card.New(rank, card.Hearts), card.New(rank, card.Spades)}
	removed := card.Decks(8)
	random.Shuffle(len(removed), func(i, j int) { removed[i], removed[j] = removed[j], removed[i] })
	for _, c := range left {
		at := slices.Index(removed, c)
		removed = slices.Delete(removed, at, at+1)
	}
	var orders coupList
	everyOrder(append(left, removed[:4]...), 0, &orders)
	figures, err := (&common.Model{Plan: common.Plan{Decks: 8}, Offer: offer, Removed: removed[4:]}).Odds()
	gametest.Must(t, err)
	for _, o := range figures {
		if bet := bets[common.Bet(o.Bet)]; o.Return.Cmp(meanPayout(bet, orders.coups)) != 0 {
			t.Fatalf("%s returns %s by the analysis, and %s by play", bet.toml(o.Bet), o.Return, meanPayout(bet, orders.coups))
		}
	}
}

// checkSimulation deals the simulator's own shoes again, card by card.
func checkSimulation(t *testing.T, seed odds.Seed, offer common.Offer, bets map[common.Bet]plainBet) {
	const rounds = 30_000
	model := &common.Model{Plan: common.Plan{Decks: 8, Burn: true, Cut: 14}, Offer: offer}
	var dealt coupList
	for played, dealer := 0, model.Dealer(seed); played < rounds; {
		shoe := dealer.Next()
		for rest := shoe[model.Plan.Burnt(shoe[0]):]; len(rest) >= model.Plan.Cut && played < rounds; played++ {
			var coup baccarat.Coup
			coup, rest, _ = baccarat.Play(rest)
			dealt.add(coup)
		}
	}
	for i, sample := range model.Settle(model.Play(seed, rounds)) {
		bet := bets[model.Bets()[i]]
		if want := odds.Float(meanPayout(bet, dealt.coups)); sample.Plays != rounds || math.Abs(sample.Mean()-want) > 1e-12 {
			t.Fatalf("%s returns %v in the simulator, and %v by play", bet.toml("x"), sample.Mean(), want)
		}
	}
}

func TestExposureIsTheWorstLossOfEveryCoup(t *testing.T) {
	random, all := rand.New(rand.NewPCG(3, 4)), everyCoup(8)
	for _, decks := range []int{1, 8} {
		coups := everyCoup(decks)
		for _, rule := range []baccarat.BankerPays{baccarat.Commission, baccarat.HalfOnSix, baccarat.PushOnThreeCard7} {
			settings := common.Defaults()
			settings.BankerPays = rule
			settings.OfferAllBuiltIn()
			offer, _ := settings.Offer(nil)
			own, _ := randomOffer(t, random, all)
			maps.Copy(offer.Bets, own.Bets)
			for range 40 {
				checkExposure(t, offer, decks, randomStakes(random, offer.Offered()), coups)
			}
		}
	}
}

func randomStakes(random *rand.Rand, bets []common.Bet) common.Stakes {
	stakes := common.Stakes{}
	for range 1 + random.IntN(10) {
		stakes[bets[random.IntN(len(bets))]] = money.Amount(1 + random.IntN(100_00))
	}
	return stakes
}

func checkExposure(t *testing.T, offer common.Offer, decks int, stakes common.Stakes, coups []playedCoup) {
	var worst money.Amount
	for _, c := range coups {
		staked, returned := game.Totals(offer.Settlement(c.coup).All(stakes))
		worst = max(worst, returned-staked)
	}
	if exposure := offer.Exposure(decks, stakes); exposure != worst {
		t.Fatalf("with %d decks, %v has the exposure %s, and loses up to %s", decks, stakes, exposure, worst)
	}
}

func TestTheSimulatorKnowsWhichHandDrew(t *testing.T) {
	offer, err := offerOf(t, `offered_bets = ["banker-three-card-7"]`, nil)
	gametest.Must(t, err)
	model := &common.Model{Plan: common.Plan{Decks: 8, Cut: 14}, Offer: offer}
	if chance := model.Settle(model.Play(odds.Seed{}, 2_000_000))[0].Mean() / 41; math.Abs(chance-0.022534) > 0.0005 {
		t.Errorf("Banker wins with a three-card 7 in %.4f of the rounds", chance)
	}
}
