package wallettest_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/wallettest"
	"github.com/sabot-games/sabot/money"
)

var (
	faultsWanted = flag.Int("faults", 800, "how many faults the simulation injects")
	seed         = flag.Uint64("seed", 1, "the seed of the simulation's commands and faults")
)

const everyGame = `
[protection]
reminder = "0s"
[support]
collect_debts = true
[jackpot]
stake_per_bonus = "400.00"
contribution = "0.1%"
starts = { clubs = "1.00", diamonds = "1.00", hearts = "2.00", spades = "5.00" }
[[table]]
id = "cards"
game = "baccarat"
dealer = "human"
[[table]]
id = "auto"
game = "baccarat"
betting_time = "6s"
card_time = "100ms"
result_time = "1s"
[[table]]
id = "dice"
game = "dice52"
dealer = "human"
[[table]]
id = "autodice"
game = "dice52"
betting_time = "6s"
between_throws = "3s"
throw_time = "1s"
[[table]]
id = "solo"
game = "solo-baccarat"
`

// simulation plays at random while wallets fail and nodes die. Its seed fixes the commands and the faults, but neither the
// automatic cards nor the order of the goroutines.
type simulation struct {
	*studio

	random    *rand.Rand
	players   []player
	deposited map[string]money.Amount
	commands  sync.WaitGroup

	// faults counts the faults by kind, with the kills and the take-overs after those of the wallets.
	faults [wallettest.Faults + 2]atomic.Int64
	// outageEnds is when the sloppy wallet can be reached again, in nanoseconds.
	outageEnds atomic.Int64
}

func TestEveryWalletEndsUpWithWhatTheRoundsSayWhateverFails(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s := &simulation{studio: openStudio(t, everyGame), random: rand.New(rand.NewPCG(*seed, 0)), deposited: map[string]money.Amount{}}
		for i := range 8 {
			p := s.addPlayer([]string{"careful", "sloppy"}[i%2], fmt.Sprint("user", i), 0)
			s.players = append(s.players, p)
			s.deposit(p, 60)
		}
		for i, operator := range []string{"careful", "sloppy"} {
			s.wallets[operator].SetFaults(s.faultChooser(rand.New(rand.NewPCG(*seed, uint64(i)+1)), operator == "sloppy"))
		}
		for s.faultCount() < *faultsWanted {
			s.step()
		}
		s.finish()
		s.checkWallets()
		s.checkCoverage(s.audit().WalletCalls)
		if strings.Contains(s.log.String(), "<secret") {
			t.Error("the log has a token")
		}
	})
}

func (s *simulation) faultCount() (sum int) {
	for i := range s.faults {
		sum += int(s.faults[i].Load())
	}
	return sum
}

func (s *simulation) faultChooser(random *rand.Rand, hasOutages bool) func(wallettest.Request) wallettest.Fault {
	return func(r wallettest.Request) wallettest.Fault {
		fault := 1 + wallettest.Fault(random.IntN(int(wallettest.Faults)-1))
		isForBets := fault == wallettest.LimitReached || fault == wallettest.TokenExpired
		switch {
		case hasOutages && time.Now().UnixNano() < s.outageEnds.Load():
			return wallettest.NoConnection
		case r.Kind == "balance", random.IntN(4) > 0, isForBets && r.Kind != "bet", fault == wallettest.DatabaseDown && r.Kind != "rollback":
			return wallettest.None
		}
		s.faults[fault].Add(1)
		return fault
	}
}

func (s *simulation) deposit(p player, units money.Amount) {
	p.wallet.Deposit(p.user, units*p.unit)
	s.deposited[p.user] += units * p.unit
	n := s.node
	s.commands.Go(func() { n.wallets.Refresh(s.t.Context(), p.operator, p.id) })
}

func pick[Item any](s *simulation, items ...Item) Item { return items[s.random.IntN(len(items))] }

// send does not wait for the answer, so that commands meet the phase "accepting" too. Any of them may be refused.
func (s *simulation) send(table string, sender game.Sender, kind string, more fields) {
	n := s.node
	s.commands.Go(func() { _, _ = n.try(table, sender, kind, more) })
}

func (s *simulation) step() {
	p := pick(s, s.players...)
	switch roll := s.random.IntN(1000); {
	case s.node.isDead.Load():
		s.faults[wallettest.Faults].Add(1)
		s.restart()
	case roll < 10:
		s.node.stepsLeft.Store(1 + s.random.Int64N(12))
	case roll < 14:
		s.takeOver()
	case roll < 15:
		s.outageEnds.Store(time.Now().Add(20 * time.Second).UnixNano())
	case roll < 20 && s.node.stepsLeft.Load() == 0:
		s.launch(&p)
	case roll < 60:
		s.deposit(p, pick[money.Amount](s, 5, 60))
	case roll < 90:
		s.amend(p)
	case roll < 260:
		s.dealCards()
	case roll < 360:
		s.throwDice()
	default:
		s.play(p)
	}
	time.Sleep(time.Duration(s.random.IntN(200)) * time.Millisecond)
}

// takeOver starts another node while the old one still runs. That one can commit no round, but its calls and its outbox go on.
func (s *simulation) takeOver() {
	s.faults[wallettest.Faults+1].Add(1)
	old := s.node
	old.isFenced.Store(true)
	synctest.Wait()
	s.node = s.startNode()
	s.commands.Go(func() {
		time.Sleep(5 * time.Second)
		old.stop()
	})
}

func (s *simulation) play(p player) {
	stake := pick(s, 5, 5, 10, 20)
	switch table := pick(s, "cards", "auto", "dice", "autodice", "solo"); {
	case table == "solo":
		// Some stakes empty the wallet.
		stake = pick(s, stake, stake, int(s.known(p)/p.unit))
		s.send(table, p.sender(), "deal", p.stakes(pick(s, "banker", "player"), stake))
		s.send(table, p.sender(), pick(s, "pick", "pick", "pick", "shuffle"), nil)
		for range 4 {
			s.send(table, p.sender(), "pick", fields{"position": s.random.IntN(12)})
		}
	case s.random.IntN(5) == 0:
		s.send(table, p.sender(), pick(s, "undo", "double", "rebet", "ride", "collect", "leave", "ready"), nil)
	case !strings.HasSuffix(table, "dice"):
		s.send(table, p.sender(), "bet", p.stakes(pick(s, "banker", "player", "tie"), stake))
	case s.random.IntN(6) == 0:
		s.send(table, p.sender(), "take-down", p.stakes("white-6", 5))
	case s.random.IntN(2) == 0:
		s.send(table, p.sender(), "join", p.stakes("base", 5, "odds-4", 5))
	default:
		s.send(table, p.sender(), "bet", p.stakes(pick(s, "white-6", "white-6", "seven", "total-6"), stake))
	}
}

func (s *simulation) card() string {
	return pick(s, strings.Split("A23456789TJQK", "")...) + pick(s, "C", "D", "H", "S")
}

func (s *simulation) dealCards() {
	seen, _ := s.node.look("cards", gametest.Dealer)
	var next struct{ Command string }
	var shoe struct{ Number int }
	_ = json.Unmarshal(seen.View["next"], &next)
	_ = json.Unmarshal(seen.View["shoe"], &shoe)
	switch {
	case seen.Phase == game.Betting && s.random.IntN(6) > 0:
	case seen.Phase == game.Betting:
		s.send("cards", gametest.Dealer, "close", nil)
	case seen.Phase == "shuffling" || seen.Phase == game.Accepting || next.Command == "card":
		s.send("cards", gametest.Dealer, "card", fields{"card": s.card()})
	case seen.Phase == "dealing":
		s.send("cards", gametest.Dealer, "confirm", nil)
	case shoe.Number == 0 || s.random.IntN(20) == 0:
		s.send("cards", gametest.Dealer, "new-shoe", nil)
	default:
		s.send("cards", gametest.Dealer, "open", nil)
	}
}

func (s *simulation) throwDice() {
	seen, _ := s.node.look("dice", gametest.Dealer)
	switch seen.Phase {
	case game.Betting:
		if s.random.IntN(3) == 0 {
			s.send("dice", gametest.Dealer, "close", nil)
		}
	case "throwing", game.Accepting:
		s.send("dice", gametest.Dealer, "roll", fields{"dice": pick(s, []int{3, 4}, []int{3, 3}, []int{2, 4}, []int{1, 2})})
	case "landed":
		s.send("dice", gametest.Dealer, "confirm", nil)
	default:
		s.send("dice", gametest.Dealer, "open", nil)
	}
}

func (s *simulation) amend(p player) {
	table := pick(s, "cards", "cards", "auto", "dice", "solo")
	seen, _ := s.node.look(table, p.sender())
	round := store.ParseRoundID(seen.Round)
	round.Number -= s.random.Int64N(3)
	amendment := fields{"of": round.String(), "reason": "test"}
	kind := pick(s, "void", "correct", "goodwill")
	switch {
	case s.random.IntN(4) == 0:
		kind, amendment = "void", fields{"reason": "test"}
	case table == "dice" || kind == "goodwill":
		amendment["player"], amendment["amount"] = p.id, 7*p.unit
		if table == "dice" {
			kind, amendment["amount"] = "adjust", pick[money.Amount](s, 7, -7, -300)*p.unit
		}
	case kind == "correct":
		amendment["player"], amendment["banker"] = []string{"KS", pick(s, "9D", "2D")}, []string{"4H", "4C"}
	}
	s.send(table, gametest.Supervisor, kind, amendment)
}

// finish mends the wallets, ends all play and gives the outbox time. One user's wins go on failing, so that they end up stuck.
func (s *simulation) finish() {
	s.node.stepsLeft.Store(0)
	s.commands.Wait()
	s.restart()
	s.outageEnds.Store(0)
	for _, its := range s.wallets {
		its.SetFaults(nil)
	}
	time.Sleep(30 * time.Second)
	s.failNewWinsOf(s.players[0])
	for _, table := range []string{"cards", "auto", "dice", "autodice"} {
		s.do(table, gametest.Supervisor, "pause", fields{"reason": "the end"})
		_, _ = s.node.try(table, gametest.Supervisor, "void", fields{"reason": "the end"})
	}
	s.do("cards", gametest.Supervisor, "goodwill", fields{"of": "cards.1", "player": s.players[0].id, "amount": "9999.00", "reason": "test"})
	for _, p := range s.players {
		// A rollback's answer proves nothing while the wallet is empty.
		s.deposit(p, 1)
	}
	time.Sleep(20 * time.Minute)
	s.commands.Wait()
}

// failNewWinsOf spares the wins that the wallet has paid without Sabot hearing of it. Those would count as both moved and owed.
func (s *simulation) failNewWinsOf(p player) {
	synctest.Wait()
	paid, _ := p.wallet.Done()
	p.wallet.SetFaults(func(r wallettest.Request) wallettest.Fault {
		isPaid := slices.ContainsFunc(paid, func(done wallettest.Request) bool { return done.ID == r.ID })
		if r.Kind == "win" && r.User == p.user && !isPaid {
			return wallettest.StatusUnknown
		}
		return wallettest.None
	})
}
