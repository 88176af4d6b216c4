package main

import (
	"encoding/csv"
	"fmt"
	"os"
	"strings"

	"github.com/sabot-games/sabot/card"
	"github.com/sabot-games/sabot/internal/core/odds"
)

type oddsCommand struct {
	subjectFlags

	Removed []string `help:"Cards that have left the shoe, such as \"5H KD\"." placeholder:"CARDS"`
	JSON    bool     `help:"Print JSON, with exact fractions." xor:"format"`
	CSV     bool     `help:"Print CSV." xor:"format"`
}

func (c *oddsCommand) Run() error {
	subject, err := c.subject()
	if err == nil && c.Removed != nil {
		err = c.remove(subject)
	}
	if err != nil {
		return err
	}
	report := odds.ExactReport{Subject: subject}
	report.Odds, err = subject.Odds()
	if err != nil {
		return err
	}
	if c.CSV {
		return csv.NewWriter(os.Stdout).WriteAll(report.Records())
	}
	return printReport(report, c.JSON)
}

func (c *oddsCommand) remove(subject odds.Subject) error {
	shoe, err := shoeOf(subject, "--removed")
	if err != nil {
		return err
	}
	shoe.Removed, err = card.ParseAll(strings.Join(c.Removed, " "))
	if err != nil {
		return fmt.Errorf("--removed: %w", err)
	}
	return nil
}
