package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sabot-games/sabot/internal/base/iso4217"
	"github.com/sabot-games/sabot/internal/funds/wallet"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/money"
)

type walletCommand struct {
	Check walletCheckCommand `cmd:"" help:"Try an operator's wallet with a test player, and report each rule that it breaks."`
}

type walletCheckCommand struct {
	dataFlags

	Operator string `help:"The operator whose wallet is tried." required:"" placeholder:"ID"`
	User     string `help:"The operator's id of a test player. The check stakes their money, and pays it back." required:""`
	Token    string `help:"A token that the wallet has given that player." required:"" env:"SABOT_WALLET_TOKEN"`
	Game     string `help:"The game code that the token is for, which is a table's id." required:"" placeholder:"CODE"`
	Currency string `help:"The player's currency (default: the operator's first)." placeholder:"CODE"`
	Stake    string `help:"The stake of the test bets." default:"1.00"`
}

func (c *walletCheckCommand) Run(ctx context.Context) error {
	stake, err := money.Parse(c.Stake)
	if err != nil || stake <= 0 {
		return fmt.Errorf("--stake must be an amount above zero, such as 1.00, not %.24q", c.Stake)
	}
	return c.withStore(ctx, func(db *store.Store) error {
		if err := db.Read(ctx, func(tx *store.Tx) error { return operators.CheckHasWallet(tx, c.Operator) }); err != nil {
			return err
		}
		directory := &operators.Directory{Store: db}
		if err := directory.Follow(ctx); err != nil {
			return err
		}
		operator, err := directory.Roster().Operator(c.Operator)
		if err != nil {
			return err
		}
		player := wallet.TestPlayer{User: c.User, Token: c.Token, Game: c.Game, Stake: stake}
		player.Currency = cmp.Or(strings.ToUpper(c.Currency), operator.Currencies[0])
		if decimals, isKnown := iso4217.Decimals(player.Currency); isKnown && decimals == 0 && stake%100 != 0 {
			return fmt.Errorf("--stake must be a whole amount, because %s has no decimals", player.Currency)
		}
		findings, err := wallet.New(wallet.Options{Store: db, Directory: directory}).Check(ctx, c.Operator, player)
		// Once the context has ended no call is sent, so every rule from there on would be reported as broken.
		if ctx.Err() != nil {
			return errors.New("the check was interrupted: the wallet may still have an open bet of the test player")
		}
		return cmp.Or(err, printFindings(findings))
	})
}

func printFindings(findings []wallet.Finding) error {
	broken := 0
	for _, finding := range findings {
		if finding.Fault == "" {
			fmt.Printf("ok      %s.\n", finding.Rule)
		} else {
			broken++
			fmt.Printf("BROKEN  %s: %s.\n", finding.Rule, finding.Fault)
		}
	}
	if broken > 0 {
		return fmt.Errorf("the wallet breaks %d of the %d rules that were tried", broken, len(findings))
	}
	return nil
}
