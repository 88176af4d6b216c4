package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/sabot-games/sabot/internal/tools/scoreboard"
	"github.com/sabot-games/sabot/internal/tools/scorecard"
)

const largestScorecard = 8 << 20

type roadsCommand struct {
	File string `arg:"" optional:"" help:"Results as letters, words, CSV or JSON. Without a file, standard input."`

	JSON   bool   `help:"Print JSON."`
	SVG    string `help:"Draw the roads into this file, or with - to standard output." placeholder:"FILE"`
	Shoe   *int   `help:"Show only this shoe, counted from 1." placeholder:"N"`
	Colour string `help:"auto, always or never (default: ${default})." aliases:"color" enum:"auto,always,never" default:"auto"`

	scorecard.Options `group:"What a file leaves open"`
}

func (c *roadsCommand) Validate() error {
	if c.SVG == "-" && c.JSON {
		return errors.New("--svg needs a file's name beside --json")
	}
	return nil
}

func (c *roadsCommand) Run() error {
	name := cmp.Or(c.File, "the input")
	file, err := c.read()
	if err != nil {
		return fmt.Errorf("cannot read the results: %w", err)
	}
	record, err := scorecard.Read(file, c.Options)
	if err != nil {
		return fmt.Errorf("%s cannot be read safely:\n%w", name, err)
	}
	for _, note := range append(record.Notes, c.colourNotes()...) {
		fmt.Fprintln(os.Stderr, "Note:", note)
	}
	board := scoreboard.Scoreboard{Shoes: record.Shoes, First: 1, InColour: c.inColour()}
	if c.Shoe != nil {
		if *c.Shoe < 1 || *c.Shoe > len(record.Shoes) {
			return fmt.Errorf("--shoe must be 1 to %d, the shoes that %s has", len(record.Shoes), name)
		}
		board.Shoes = record.Shoes[*c.Shoe-1 : *c.Shoe]
		board.First = *c.Shoe
	}
	return c.print(board)
}

// colourNotes returns a note if --colour was given and has no effect.
func (c *roadsCommand) colourNotes() []string {
	switch {
	case c.Colour == "always" && (c.JSON || c.SVG != ""):
		return []string{"--colour is not used: it is for text, and not for --json or --svg"}
	case c.Colour == "never" && c.SVG != "":
		return []string{"--colour is not used: a picture is always in colour"}
	}
	return nil
}

// print writes the roads in the forms that the flags ask for. A picture replaces the text, but not the JSON.
func (c *roadsCommand) print(board scoreboard.Scoreboard) error {
	if c.SVG != "" {
		picture, err := board.Picture()
		if err == nil {
			err = writeSVG(c.SVG, picture)
		}
		if err != nil || !c.JSON {
			return err
		}
	}
	return printReport(board, c.JSON)
}

func (c *roadsCommand) read() ([]byte, error) {
	in := os.Stdin
	if c.File != "" && c.File != "-" {
		var err error
		in, err = os.Open(c.File)
		if err != nil {
			return nil, err
		}
		defer in.Close()
	} else if term.IsTerminal(int(in.Fd())) {
		fmt.Fprintln(os.Stderr, "Type the results, such as BBPT, and end with Ctrl-D.")
	}
	file, err := io.ReadAll(io.LimitReader(in, largestScorecard+1))
	if len(file) > largestScorecard {
		return nil, fmt.Errorf("they are more than %d MiB", largestScorecard>>20)
	}
	return file, err
}

func (c *roadsCommand) inColour() bool {
	isWanted := term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return c.Colour == "always" || c.Colour == "auto" && isWanted
}
