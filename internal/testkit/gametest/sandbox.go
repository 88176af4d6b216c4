package gametest

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/ledger"
	"github.com/sabot-games/sabot/money"
)

// StartingBalance is what each of [Players] has at first.
const StartingBalance money.Amount = 10_000_00

// Sandbox is one game state with a ledger and a clock of its own.
type Sandbox struct {
	State game.State
	Now   time.Time
	// Observe is called after every accepted command.
	Observe func(game.Step, game.Outcome)

	t        TB
	game     *game.Game
	place    game.Place
	random   io.Reader
	balances map[ledger.Account]ledger.Balance
	lastBets map[ledger.PlayerID][]game.SettledBet
	past     map[string]*game.PastRound
	latest   portrait
	restores int
}

// NewSandbox starts a table. A private game belongs to the first of [Players].
func NewSandbox(t TB, table config.Table, seed byte) *Sandbox {
	s := &Sandbox{
		Now: time.Date(2030, 1, 1, 20, 0, 0, 0, time.UTC), Observe: func(game.Step, game.Outcome) {},
		t: t, game: table.Game, place: game.Place{Table: table.ID}, random: Random(seed),
		balances: map[ledger.Account]ledger.Balance{}, lastBets: map[ledger.PlayerID][]game.SettledBet{},
		past: map[string]*game.PastRound{},
	}
	if s.game.Private {
		s.place.Player = Players[0]
	}
	for _, player := range Players {
		s.balances[ledger.Player(player)] = ledger.Balance{Amount: StartingBalance}
	}
	s.State = s.game.New(s.place)
	s.Configure(table)
	return s
}

// Configure hands the game new settings, as a restart does.
func (s *Sandbox) Configure(table config.Table) {
	Must(s.t, s.run(game.Command{Sender: game.TheTable, Move: game.Configure{Config: table.Setup.Config}}))
}

// Restore starts the game as from a backup. That must leave no stake in play, and come to an end.
func (s *Sandbox) Restore() {
	s.restores++
	for steps, before := 0, ""; before != s.snapshot(); steps++ {
		if steps > 10 {
			s.t.Fatalf("a restore goes on changing the state")
		}
		before = s.snapshot()
		Must(s.t, s.run(game.Command{Sender: game.TheTable, Move: game.Restore{Restores: s.restores}}))
	}
	if stakes := s.State.Status().Stakes; !stakes.IsZero() {
		s.t.Fatalf("a restore left %v in play", stakes)
	}
}

// Balance returns what an account holds.
func (s *Sandbox) Balance(account ledger.Account) money.Amount { return s.balances[account].Amount }

// Sight returns what everyone sees.
func (s *Sandbox) Sight() Sight {
	s.State.NameSeats(func(player ledger.PlayerID) string { return fmt.Sprint("p", player) })
	return Sight{s.State.Status().Phase, []byte(JSON(s.t, s.State.View()))}
}

// Send gives a command, and returns its refusal. Any other error ends the test.
func (s *Sandbox) Send(order Order) error {
	err := s.send(order)
	if _, refused := refusal.Of(err); !refused {
		Must(s.t, err)
	}
	return err
}

func (s *Sandbox) send(order Order) error {
	moveType, err := s.game.MoveFrom(order.Sender, order.Type)
	if err != nil {
		return err
	}
	if err := moveType.Admit(order.Sender); err != nil {
		return err
	}
	move, err := moveType.Decode([]byte(JSON(s.t, order.Fields)))
	if err != nil {
		return err
	}
	return s.run(game.Command{Sender: order.Sender, Move: move})
}

// Tick moves the clock to the next move that is due, and makes it. It returns false if there is none.
func (s *Sandbox) Tick() bool {
	due := s.State.Due()
	if due.Move == nil {
		return false
	}
	if due.At().After(s.Now) {
		s.Now = due.At()
	}
	Must(s.t, s.run(game.Command{Sender: game.TheTable, Move: due.Move}))
	return true
}

// Wait lets time pass, and makes the moves that fall due.
func (s *Sandbox) Wait(d time.Duration) {
	until := s.Now.Add(d)
	for due := s.State.Due(); due.Move != nil && !due.At().After(until); due = s.State.Due() {
		s.Tick()
	}
	s.Now = until
}

// sheet has only the accounts that a table would read for the command.
func (s *Sandbox) sheet(cmd game.Command, needs game.Needs) *ledger.Sheet {
	accounts := slices.Concat(needs.Accounts(), []ledger.Account{ledger.House(s.place.Table), ledger.Stakes(s.place.Table)})
	if player, isPlayer := cmd.Sender.Player(); isPlayer {
		accounts = append(accounts, ledger.Player(player))
	}
	for _, player := range Players {
		if needs.Round != "" {
			accounts = append(accounts, game.AccountsOf(player)...)
		}
	}
	read := map[ledger.Account]ledger.Balance{}
	for _, account := range accounts {
		read[account] = s.balances[account]
	}
	return ledger.NewSheet(read)
}

func (s *Sandbox) run(cmd game.Command) error {
	if s.latest.snapshot == "" {
		s.latest = s.portrait()
	}
	before := s.latest
	step, outcome, err := s.decide(cmd)
	if s.snapshot() != before.snapshot {
		s.t.Fatalf("deciding %#v changed the state", cmd.Move)
	}
	if err != nil || step.Event == nil {
		return err
	}
	s.State.Apply(step)
	s.checkStep(before, step, outcome)
	s.remember(outcome)
	s.Observe(step, outcome)
	return nil
}

// remember keeps what a table would read back from its store.
func (s *Sandbox) remember(outcome game.Outcome) {
	idOf := func(round int64) string { return fmt.Sprintf("%s.%d", s.place.Table, round) }
	if ended := outcome.Ended; ended != nil {
		s.past[idOf(ended.Round)] = &game.PastRound{
			Number: ended.Round, Void: ended.Void,
			Record: []byte(JSON(s.t, ended.Record)), Terms: []byte(JSON(s.t, ended.Terms)), Results: ended.Results,
		}
		for _, result := range ended.Results {
			if len(result.Bets) > 0 {
				s.lastBets[result.Player] = result.Bets
			}
		}
	}
	if c := outcome.Correction; c != nil && c.Record != nil {
		past := s.past[idOf(c.Round)]
		past.Void = c.Void
		past.Record = []byte(JSON(s.t, c.Record))
	}
}

// Restart replaces the state by what its snapshot holds.
func (s *Sandbox) Restart() {
	state, err := s.game.Load(s.place, []byte(s.snapshot()))
	Must(s.t, err)
	s.State = state
}

func (s *Sandbox) decide(cmd game.Command) (step game.Step, outcome game.Outcome, err error) {
	needs := s.State.Needs(cmd)
	sheet := s.sheet(cmd, needs)
	env := game.Env{Now: s.Now, Random: s.random, Balance: func(a ledger.Account) money.Amount { return sheet.Balance(a).Amount }}
	env.DenominationOf = func(ledger.PlayerID) ledger.Denomination { return ledger.Denomination{} }
	env.Past = s.past[needs.Round]
	env.Paused = s.State.Status().Floor.Paused
	player, _ := cmd.Sender.Player()
	if needs.LastBets {
		env.LastBets = s.lastBets[player]
	}
	step = game.Step{At: s.Now, By: cmd.Sender}
	if step.Event, err = s.State.Decide(cmd, env); err != nil || step.Event == nil {
		return step, outcome, err
	}
	if outcome, err = s.State.Outcome(step); err != nil {
		return step, outcome, err
	}
	err = sheet.Post(ledger.Book(s.place.Table, outcome.Movements)...)
	maps.Copy(s.balances, sheet.Changed())
	return step, outcome, err
}
