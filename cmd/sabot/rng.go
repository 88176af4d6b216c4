package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/core/fair"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
	"github.com/sabot-games/sabot/internal/games/dice52"
)

// bytesPerSeed is how many random bytes the shuffle of an eight-deck shoe takes from one seed.
const bytesPerSeed = 4 * 416

type rngCommand struct {
	Bytes count `help:"So many raw bytes, with a new seed for each shoe's worth." xor:"kind" required:"" placeholder:"N"`
	Shoes count `help:"So many shuffled shoes, one on a line." xor:"kind" required:"" placeholder:"N"`
	Dice  count `help:"So many throws of two dice, one on a line, with a new seed for each series." xor:"kind" required:"" placeholder:"N"`
	Decks int   `help:"The decks in a shoe (default: ${default})." default:"8" placeholder:"N"`
}

func (c *rngCommand) Validate() error {
	switch {
	case c.Decks < 1 || c.Decks > baccarat.MaxDecks:
		return fmt.Errorf("--decks must be 1 to %d", baccarat.MaxDecks)
	case c.Decks != baccarat.MaxDecks && c.Shoes == 0 && c.Bytes+c.Dice > 0:
		return errors.New("--decks goes with --shoes")
	case c.Bytes > 0 && term.IsTerminal(int(os.Stdout.Fd())):
		return errors.New("raw bytes would garble this terminal: send them to a file or a program")
	}
	return nil
}

func (c *rngCommand) Run(ctx context.Context) error {
	out := bufio.NewWriter(os.Stdout)
	for left := int64(c.Bytes + c.Shoes + c.Dice); left > 0 && ctx.Err() == nil; {
		seed, err := fair.NewSeed(rand.Reader)
		if err != nil {
			return err
		}
		written, err := c.write(out, seed.Draws(""), left)
		if err != nil {
			return err
		}
		left -= written
	}
	return errors.Join(out.Flush(), context.Cause(ctx))
}

// write writes the bytes, the shoe or the throws that a table would get from one seed, but at most limit of them. It returns
// how many it wrote.
func (c *rngCommand) write(out io.Writer, draws *fair.Draws, limit int64) (int64, error) {
	switch {
	case c.Bytes > 0:
		return io.CopyN(out, draws, min(limit, bytesPerSeed))
	case c.Shoes > 0:
		_, err := fmt.Fprintln(out, strings.Trim(fmt.Sprint(common.Plan{Decks: c.Decks}.Shuffle(draws)), "[]"))
		return 1, err
	}
	series := dice52.Series(draws)
	series = series[:min(int64(len(series)), limit)]
	for _, roll := range series {
		if _, err := fmt.Fprintln(out, roll[0], roll[1]); err != nil {
			return 0, err
		}
	}
	return int64(len(series)), nil
}
