package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/games/baccarat/solo"
	"github.com/sabot-games/sabot/internal/games/dice52"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// A table is read again when the stream reports a change, but no sooner than pollInterval after the last read. Without any
	// such news, it is read again after longestPoll.
	pollInterval = 50 * time.Millisecond
	longestPoll  = 2 * time.Second
	// mostMissed is how many rounds may pass without the run catching one early enough, before it gives up.
	mostMissed = 5
)

// table is one table of a run, with its share of the players.
type table struct {
	*run
	wire.Listing
	players []*player
	// played is the id of the last round that the players bet on.
	played string
	dealer *dealer
	// changed gets a signal when the first player hears of a change at the table.
	changed chan struct{}
}

func (t *table) playRound(ctx context.Context) error {
	switch t.Game {
	case solo.Game.Name:
		return t.playSolo(ctx)
	case dice52.Game.Name:
		return t.playThrow(ctx)
	}
	return t.playCoup(ctx)
}

// chooseTables finds the tables that the plan asks for in the server's lobby. It stores their ids in the plan, for the report.
func (r *run) chooseTables(ctx context.Context) (tables []*table, _ error) {
	var lobby wire.Lobby
	if err := r.server.call(ctx, "", "/tables", nil, &lobby); err != nil {
		return nil, fmt.Errorf("cannot read the lobby at %s: %w", r.URL, err)
	}
	var ids []string
	for id := range strings.SplitSeq(r.Table, ",") {
		t, err := r.chooseTable(lobby, strings.TrimSpace(id))
		if err != nil {
			return nil, err
		}
		if slices.Contains(ids, t.ID) {
			return nil, fmt.Errorf("--table names %s twice", t.ID)
		}
		tables = append(tables, t)
		ids = append(ids, t.ID)
	}
	if len(tables) > r.Players {
		return nil, fmt.Errorf("%d tables need at least as many players", len(tables))
	}
	r.Table = strings.Join(ids, ",")
	return tables, r.checkDealer(ctx, tables)
}

func (r *run) chooseTable(lobby wire.Lobby, id string) (*table, error) {
	deals := r.DealerToken != ""
	i := slices.IndexFunc(lobby.Tables, func(t wire.Listing) bool {
		return t.ID == id || id == "" && t.Game == live.Game.Name && t.Automatic != deals && !t.Floor.Paused
	})
	switch {
	case i < 0 && id != "":
		return nil, fmt.Errorf("the server has no table %.40q that is open", id)
	case i < 0 && deals:
		return nil, errors.New("the server has no baccarat table for a human dealer: leave out --dealer-token")
	case i < 0:
		return nil, errors.New("the server has no automatic baccarat table: for a human dealer's, give --dealer-token or --table")
	case lobby.Tables[i].Floor.Paused:
		return nil, fmt.Errorf("table %s is paused", id)
	}
	t := &table{run: r, Listing: lobby.Tables[i], changed: make(chan struct{}, 1)}
	if deals && t.Game == live.Game.Name && !t.Automatic {
		t.dealer = &dealer{table: t}
	}
	return t, nil
}

func (r *run) checkDealer(ctx context.Context, tables []*table) error {
	if r.DealerToken == "" {
		return nil
	}
	if !slices.ContainsFunc(tables, func(t *table) bool { return t.dealer != nil }) {
		return fmt.Errorf("table %s deals by itself, or is not live baccarat: leave out --dealer-token", tables[0].ID)
	}
	if me, err := r.server.me(ctx, r.DealerToken); err != nil || !me.Role.Covers(game.RoleDealer) {
		return errors.New("--dealer-token is not the token of a member of this server's staff")
	}
	return nil
}

// awaitChange waits until it is worth reading the table again. It returns false if ctx has ended.
func (t *table) awaitChange(ctx context.Context) bool {
	sleep(ctx, pollInterval)
	select {
	case <-t.changed:
	case <-time.After(longestPoll):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
