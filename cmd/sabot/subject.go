package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/config"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/core/odds"
	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// subjectFlags choose the table that odds and simulate are about.
type subjectFlags struct {
	Game       string               `arg:"" help:"One of ${games}."`
	Config     string               `help:"A settings file. Without one, the defaults." placeholder:"FILE"`
	Table      string               `help:"The table's id. Without one, the game's first table." placeholder:"ID"`
	Decks      *int                 `help:"1 to 8, in place of the table's." placeholder:"N"`
	BankerPays *baccarat.BankerPays `help:"commission, half-on-six or push-on-three-card-7, in place of the table's." placeholder:"RULE"`
	AllBets    bool                 `help:"Add every built-in baccarat bet to those that the table offers."`
}

func (f subjectFlags) subject() (odds.Subject, error) {
	subject, others, err := config.Choice{Path: f.Config, Game: f.Game, Table: f.Table, Change: f.change}.Subject()
	if f.Config != "" && f.Table == "" && len(others) > 0 {
		fmt.Fprintf(os.Stderr, "This is table %s. --table chooses another: %s.\n", subject.Table, strings.Join(others, ", "))
	}
	return subject, err
}

// change applies --decks, --banker-pays and --all-bets to the table's settings. It reports whether it has overridden any.
func (f subjectFlags) change(settings game.Settings) (bool, error) {
	overrides := f.Decks != nil || f.BankerPays != nil
	if !overrides && !f.AllBets {
		return false, nil
	}
	cards, hasCards := settings.(interface{ Shared() *common.Settings })
	if !hasCards {
		return false, fmt.Errorf("%s has no cards from a baccarat shoe, so no --decks, --banker-pays or --all-bets", f.Game)
	}
	if f.AllBets {
		cards.Shared().OfferAllBuiltIn()
	}
	if f.Decks != nil {
		cards.Shared().Decks = *f.Decks
	}
	if f.BankerPays != nil {
		cards.Shared().BankerPays = *f.BankerPays
	}
	return overrides, nil
}

// shoeOf returns the baccarat shoe of a table's model. For a game without one, the error names the flag that needed it.
func shoeOf(subject odds.Subject, flag string) (*common.Model, error) {
	model, hasShoe := subject.Model.(common.Modelled)
	if !hasShoe {
		return nil, fmt.Errorf("%s has no cards from a baccarat shoe, so no %s", subject.Game, flag)
	}
	return model.Shoe(), nil
}
