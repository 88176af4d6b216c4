package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/sabot-games/sabot/internal/tools/load"
)

type loadCommand struct {
	URL         string `help:"Your own server's address. No other is contacted." required:"" placeholder:"URL"`
	Players     int    `help:"The number of players, who stay in the database as guests." required:"" placeholder:"N"`
	Table       string `help:"The tables, with commas between them (default: the first baccarat table that suits)." placeholder:"ID"`
	Rounds      int    `help:"The rounds to play (default: ${default})." default:"1" placeholder:"N"`
	Bets        int    `help:"Each player's bets in a round (default: ${default})." default:"3" placeholder:"N"`
	FlatOut     bool   `help:"Send each bet as soon as the last is answered, to measure bets a second."`
	DealerToken string `help:"A dealer's token, to deal a studio table too." env:"SABOT_DEALER_TOKEN" placeholder:"TOKEN"`
	Visitors    int    `help:"Further guests, who only watch the lobby." placeholder:"N"`
	Chat        int    `help:"The chat messages of all players in a minute." placeholder:"N"`
	Reload      int    `help:"The percentage of players who lose their connection in each round." placeholder:"N"`
	NoPings     bool   `help:"Leave out the pings that a page sends."`
	JSON        bool   `help:"Print JSON."`
}

func (c *loadCommand) Validate() error {
	within := func(flag string, n, least, most int) error {
		if n < least || n > most {
			return fmt.Errorf("%s must be from %d to %d", flag, least, most)
		}
		return nil
	}
	return errors.Join(
		within("--players", c.Players, 1, 60_000), within("--rounds", c.Rounds, 1, 10_000), within("--bets", c.Bets, 1, 500),
		within("--visitors", c.Visitors, 0, 60_000), within("--chat", c.Chat, 0, 60_000), within("--reload", c.Reload, 0, 100),
	)
}

func (c *loadCommand) Run(ctx context.Context) error {
	report, err := load.Run(ctx, load.Plan{
		URL: c.URL, Table: c.Table, Players: c.Players, Rounds: c.Rounds, Bets: c.Bets, FlatOut: c.FlatOut, DealerToken: c.DealerToken,
		Visitors: c.Visitors, Chat: c.Chat, ReloadPercent: c.Reload, NoPings: c.NoPings, Progress: os.Stderr,
	})
	if ctx.Err() != nil {
		err = errors.New("the run was interrupted, so no balance is checked")
	}
	switch {
	case report.Table == "": // The run ended before it had found a table, so there is nothing to report.
	case c.JSON:
		err = errors.Join(err, json.NewEncoder(os.Stdout).Encode(report))
	default:
		report.Print(os.Stdout)
	}
	return err
}
