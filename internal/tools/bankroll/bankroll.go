// Package bankroll estimates by simulation what fixed stakes do to a bankroll: how often it runs out, how far it falls on the way,
// and how widely the results spread.
//
// A session starts with the whole bankroll, and plays the same stakes for a number of rounds. It ends early, in ruin, as soon as
// the bankroll cannot pay for another round. A player must be able to place the stakes. The house, which takes the other side,
// must be able to pay the most that they can win.
package bankroll

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/money"
)

const (
	// LongestSession is the most rounds that a session can have.
	LongestSession = 10_000_000

	// A block of the simulation has about blockRounds rounds, and at most blockSessions sessions. Changing either changes the
	// results of every seed.
	blockRounds, blockSessions = 1 << 18, 1000

	// The percentiles are taken from the first keptSessions sessions, and the chart's from the first keptPaths. That bounds the
	// memory of a long run.
	keptSessions, keptPaths = 1_000_000, 20_000
	// mostCheckpoints is how many times, at most, a session's balance is sampled for the chart.
	mostCheckpoints = 50
)

// Plan is what is simulated.
type Plan struct {
	Bankroll money.Amount
	// Stakes has an amount for each bet, by its name.
	Stakes map[string]money.Amount
	// Session is the number of rounds in a session.
	Session int
	// House makes the bankroll the house's, and not the player's.
	House bool
}

// DefaultRounds returns the rounds of 100,000 sessions, or of fewer if that would take more than a few seconds.
func (p Plan) DefaultRounds() int64 {
	const sessions, mostRounds, fewestSessions = 100_000, 500_000_000, 100
	return int64(p.Session) * min(sessions, max(mostRounds/int64(p.Session), fewestSessions))
}

// checkpoints returns the rounds after which a session's balance is sampled. The last one is the session's last round.
func (p Plan) checkpoints() (rounds []int) {
	count := min(p.Session, mostCheckpoints)
	for i := range count {
		rounds = append(rounds, (i+1)*p.Session/count)
	}
	return rounds
}

// need returns what the bankroll must hold for a round.
func (p Plan) need(demands odds.Demands) money.Amount {
	if p.House {
		return demands.Exposure
	}
	return demands.Stakes
}

// Study is a simulation. Make one with [Prepare], and then call [Study.Run].
type Study struct {
	odds.Subject

	// Played is the rounds of all sessions that were started, counting each at its full length.
	Played int64

	plan   Plan
	stakes odds.FixedStakes
	run    odds.Run
	sums   sums
}

// sums accumulates many sessions.
type sums struct {
	sessions int64
	// ruinedBy[i] counts the sessions that were ruined after checkpoint i-1, and by checkpoint i.
	ruinedBy [mostCheckpoints]int64
	// ahead counts the sessions that ended with a gain, and rounds counts the rounds that were really played.
	ahead, rounds    int64
	result, drawdown odds.Sample
	kept             []session
	// paths has the balance at each checkpoint, for some sessions.
	paths [][]money.Amount
}

type session struct {
	// result is the change of the bankroll. drawdown is its largest fall from an earlier high.
	result, drawdown money.Amount
	rounds           int
	isRuined         bool
}

// Prepare checks a plan against a table.
func Prepare(subject odds.Subject, plan Plan) (*Study, error) {
	model, canStake := subject.Model.(odds.Staking)
	if !canStake {
		return nil, fmt.Errorf("%s cannot simulate a bankroll", subject.Game)
	}
	stakes, err := model.Staked(plan.Stakes)
	if err != nil {
		return nil, fmt.Errorf("--bets: %w", err)
	}
	first := stakes.NewBettor(odds.Seed{}).Demands()
	if max(stakes.LargestWin, first.Stakes) > math.MaxInt64/4/money.Amount(plan.Session) {
		return nil, errors.New("these stakes could win more in one session than can be counted: lower them, or shorten --session")
	}
	return &Study{Subject: subject, plan: plan, stakes: stakes}, nil
}

// Run plays as many whole sessions as the run's rounds allow. If ctx ends first, the study has the sessions played so far.
func (s *Study) Run(ctx context.Context, run odds.Run) error {
	length := s.plan.Session
	run.Rounds -= run.Rounds % int64(length)
	s.run = run
	blockSize := length * min(max(blockRounds/length, 1), blockSessions)
	s.Played = odds.InBlocks(ctx, run, blockSize, s.playBlock, s.sums.add)
	if s.sums.sessions == 0 {
		return errors.New("not one session was played to its end: --rounds must be at least --session")
	}
	return nil
}

func (s *Study) playBlock(seed odds.Seed, rounds int) (block sums) {
	bettor, checkpoints := s.stakes.NewBettor(seed), s.plan.checkpoints()
	for range rounds / s.plan.Session {
		played, path := s.plan.playSession(bettor, checkpoints)
		block.addSession(played, path, checkpoints)
	}
	return block
}

// playSession plays one session, and returns it with the balance at each checkpoint. A ruined session keeps its last balance.
func (p Plan) playSession(bettor odds.Bettor, checkpoints []int) (s session, path []money.Amount) {
	bettor.StartSession()
	sign := money.Amount(1)
	if p.House {
		sign = -1
	}
	balance, high := p.Bankroll, p.Bankroll
	s.isRuined = balance < p.need(bettor.Demands())
	path = make([]money.Amount, len(checkpoints))
	for i, checkpoint := range checkpoints {
		for ; s.rounds < checkpoint && !s.isRuined; s.rounds++ {
			balance += sign * bettor.Play()
			high = max(high, balance)
			s.drawdown = max(s.drawdown, high-balance)
			s.isRuined = balance < p.need(bettor.Demands())
		}
		path[i] = balance
	}
	s.result = balance - p.Bankroll
	return s, path
}

func (s *sums) addSession(played session, path []money.Amount, checkpoints []int) {
	s.sessions++
	s.rounds += int64(played.rounds)
	if played.isRuined {
		checkpoint, _ := slices.BinarySearch(checkpoints, played.rounds)
		s.ruinedBy[checkpoint]++
	}
	if played.result > 0 {
		s.ahead++
	}
	s.result.Add(float64(played.result), 1)
	s.drawdown.Add(float64(played.drawdown), 1)
	s.kept = append(s.kept, played)
	s.paths = append(s.paths, path)
}

func (s *sums) add(other sums) {
	s.sessions += other.sessions
	s.ahead += other.ahead
	s.rounds += other.rounds
	for i, ruined := range other.ruinedBy {
		s.ruinedBy[i] += ruined
	}
	s.result.Join(other.result)
	s.drawdown.Join(other.drawdown)
	s.kept = append(s.kept, other.kept[:min(len(other.kept), keptSessions-len(s.kept))]...)
	s.paths = append(s.paths, other.paths[:min(len(other.paths), keptPaths-len(s.paths))]...)
}
