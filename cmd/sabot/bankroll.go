package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/tools/bankroll"
	"github.com/sabot-games/sabot/money"
)

const (
	defaultSession = 500
	mostStakes     = 100
)

// bankrollFlags are the flags of `sabot simulate --bankroll`.
type bankrollFlags struct {
	Bankroll *game.Money `help:"Show the chance that fixed stakes use up this bankroll, such as 200.00." placeholder:"AMOUNT"`
	Bets     []string    `help:"With --bankroll, the stakes of every round, such as banker=10.00,tie=1.00." placeholder:"BET=AMOUNT"`
	Session  count       `help:"With --bankroll, the rounds in a session. Without it, 500." placeholder:"N"`
	House    bool        `help:"With --bankroll, the bankroll is the house's, which takes these bets."`
}

func (f bankrollFlags) check() error {
	switch {
	case f.Bankroll == nil && (f.Bets != nil || f.Session != 0 || f.House):
		return errors.New("--bets, --session and --house need --bankroll")
	case f.Bankroll == nil:
		return nil
	case f.Bankroll.Amount <= 0:
		return errors.New("--bankroll must be above zero")
	case len(f.Bets) == 0 || len(f.Bets) > mostStakes:
		return fmt.Errorf("--bankroll needs --bets with 1 to %d stakes, such as banker=10.00,tie=1.00", mostStakes)
	case f.Session > bankroll.LongestSession:
		return fmt.Errorf("--session has at most %s rounds", odds.Grouped(bankroll.LongestSession))
	}
	return nil
}

func (f bankrollFlags) plan() (bankroll.Plan, error) {
	session := int(cmp.Or(f.Session, defaultSession))
	plan := bankroll.Plan{Bankroll: f.Bankroll.Amount, Stakes: map[string]money.Amount{}, Session: session, House: f.House}
	for _, written := range f.Bets {
		name, amount, hasAmount := strings.Cut(written, "=")
		name = strings.TrimSpace(name)
		stake, err := money.Parse(strings.TrimSpace(amount))
		switch {
		case !hasAmount:
			return plan, fmt.Errorf("--bets: %.40q is not like banker=10.00. A comma separates bets, so write amounts with a point", written)
		case err != nil:
			return plan, fmt.Errorf("--bets: %w", err)
		case stake <= 0 || stake > game.LargestLimit:
			return plan, fmt.Errorf("--bets: a stake must be above zero and at most %s", game.LargestLimit)
		case plan.Stakes[name] != 0:
			return plan, fmt.Errorf("--bets names %.40q twice", name)
		}
		plan.Stakes[name] = stake
	}
	return plan, nil
}

func (c *simulateCommand) playSessions(ctx context.Context, subject odds.Subject) error {
	plan, err := c.plan()
	if err != nil {
		return err
	}
	study, err := bankroll.Prepare(subject, plan)
	if err != nil {
		return err
	}
	run, done := c.start(count(plan.DefaultRounds()))
	err = study.Run(ctx, run)
	done(study.Played)
	if err != nil {
		return err
	}
	return c.printWithChart(study)
}
