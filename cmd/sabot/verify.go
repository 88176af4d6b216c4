package main

import (
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/internal/proof"
	"github.com/sabot-games/sabot/internal/textfile"
)

const largestRecord = 1 << 20

type verifyCommand struct {
	File       string `arg:"" help:"The record, as downloaded from the history."`
	Commitment string `help:"The commitment that you noted before you bet. The record must have it." placeholder:"SHA256"`
}

func (c *verifyCommand) Run() error {
	text, err := textfile.Read(c.File, largestRecord)
	if err != nil {
		return fmt.Errorf("cannot read the record: %w", err)
	}
	record, err := proof.Read(text)
	if err != nil {
		return fmt.Errorf("%s is no record of a shoe or series: %w", c.File, err)
	}
	if c.Commitment != "" && !strings.EqualFold(c.Commitment, record.Commitment) {
		return fmt.Errorf("%s has another commitment than yours: %.64q", c.File, record.Commitment)
	}
	checked, err := proof.Check(record)
	if err != nil {
		return fmt.Errorf("%s fails the check: %w", c.File, err)
	}
	fmt.Printf("Commitment:    %s\nPlayer's seed: %.80q\nRounds:        %d\n", record.Commitment, record.PlayerSeed, len(record.Rounds))
	fmt.Printf("The record agrees with its seed in all %s.\n", checked)
	if c.Commitment == "" {
		fmt.Println("That shows nothing was changed after the bets only if this is the commitment that you saw before them.")
	}
	return nil
}
