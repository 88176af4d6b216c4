package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/sabot-games/sabot/internal/core/odds"
	"github.com/sabot-games/sabot/internal/tools/counter"
)

const (
	defaultRounds        = 100_000_000
	defaultCounterRounds = 1_000_000
	mostWorkers          = 1024
	longestSeed          = 200
)

type simulateCommand struct {
	subjectFlags
	bankrollFlags

	Rounds  count  `help:"How many, such as 1e9. At Dice52 a round is a throw. Without it, a few seconds' worth." placeholder:"N"`
	Seed    string `help:"Any text. The same seed gives the same result. Without one, a random number." placeholder:"S"`
	Workers *int   `help:"How many cores to use. Without it, all." placeholder:"W"`
	Counter bool   `help:"Show what a perfect card counter would gain."`
	SVG     string `help:"With --counter or --bankroll, also draw the chart into this file." placeholder:"FILE"`
	JSON    bool   `help:"Print JSON."`
}

// interrupted is the error of a run that Ctrl-C has stopped. Its exit code is the one that shells expect in that case.
type interrupted struct{}

func (interrupted) Error() string { return "interrupted: the figures are for the rounds played so far" }
func (interrupted) ExitCode() int { return 130 }

func (c *simulateCommand) Validate() error {
	switch {
	case c.Workers != nil && (*c.Workers < 1 || *c.Workers > mostWorkers):
		return fmt.Errorf("--workers must be 1 to %d", mostWorkers)
	case len(c.Seed) > longestSeed:
		return fmt.Errorf("--seed has at most %d bytes", longestSeed)
	case c.Counter && c.Bankroll != nil:
		return errors.New("--counter and --bankroll cannot be used together")
	case c.SVG != "" && !c.Counter && c.Bankroll == nil:
		return errors.New("--svg draws the chart of --counter or of --bankroll")
	case c.SVG == "-" && c.JSON:
		return errors.New("--svg needs a file's name beside --json")
	}
	return c.check()
}

func (c *simulateCommand) Run(ctx context.Context) error {
	subject, err := c.subject()
	if err != nil {
		return err
	}
	// Using the context starts to catch signals (see [stopContext]). From here on, Ctrl-C stops the run and its figures are printed.
	if err := ctx.Err(); err != nil {
		return err
	}
	switch {
	case c.Counter:
		err = c.countCards(ctx, subject)
	case c.Bankroll != nil:
		err = c.playSessions(ctx, subject)
	default:
		err = c.simulate(ctx, subject)
	}
	if err == nil && ctx.Err() != nil {
		return interrupted{}
	}
	return err
}

func (c *simulateCommand) simulate(ctx context.Context, subject odds.Subject) error {
	run, done := c.start(defaultRounds)
	simulation, err := odds.Simulate(ctx, subject, run)
	done(simulation.Played)
	if err != nil {
		return err
	}
	return printReport(simulation, c.JSON)
}

func (c *simulateCommand) countCards(ctx context.Context, subject odds.Subject) error {
	shoe, err := shoeOf(subject, "--counter")
	if err != nil {
		return err
	}
	run, done := c.start(defaultCounterRounds)
	study, err := counter.Run(ctx, subject, shoe, run)
	done(study.Played)
	if err != nil {
		return err
	}
	return c.printWithChart(study)
}

type chartedReport interface {
	report
	Chart() string
}

// printWithChart prints a report, and writes its chart if --svg asks for it. A chart on standard output replaces the report.
func (c *simulateCommand) printWithChart(study chartedReport) (err error) {
	if c.SVG != "-" {
		err = printReport(study, c.JSON)
	}
	if err != nil || c.SVG == "" {
		return err
	}
	return writeSVG(c.SVG, study.Chart())
}

// start prepares a run, with a progress bar if standard error is a terminal. Calling done clears the bar and prints the speed.
func (c *simulateCommand) start(byDefault count) (run odds.Run, done func(played int64)) {
	run = odds.Run{
		Rounds:  int64(cmp.Or(c.Rounds, byDefault)),
		Seed:    cmp.Or(c.Seed, strconv.Itoa(rand.IntN(1e9))),
		Workers: runtime.GOMAXPROCS(0),
	}
	if c.Workers != nil {
		run.Workers = *c.Workers
	}
	bar := progressbar.NewOptions64(run.Rounds,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	// A bar that cannot be drawn is no reason to stop.
	run.Progress = func(rounds int) { _ = bar.Add(rounds) }
	started := time.Now()
	fmt.Fprintf(os.Stderr, "Playing %s rounds. Ctrl-C stops early.\n", odds.Grouped(run.Rounds))
	return run, func(played int64) {
		_ = bar.Clear()
		seconds := time.Since(started).Seconds()
		fmt.Fprintf(os.Stderr, "That took %.2f s, at %s rounds a second.\n", seconds, odds.Grouped(int64(float64(played)/seconds)))
	}
}
