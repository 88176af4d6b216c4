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
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	// A table is read again when it has changed, but only after pollInterval, and after longestPoll even if nothing is heard.
	pollInterval = 50 * time.Millisecond
	longestPoll  = 2 * time.Second
	// mostMissed is how many rounds may pass without the run catching one early enough, before it gives up.
	mostMissed = 5
)

// snapshot is the table's state at one moment, as the API returns it.
type snapshot struct {
	wire.Status

	Now   time.Time  `json:"now"`
	Seq   int64      `json:"seq"`
	Rules live.Rules `json:"rules"`
	View  live.View  `json:"view"`
	// ahead is how far the server's clock is ahead of this machine's.
	ahead time.Duration
}

func (s snapshot) inPlay() bool { return isInPlay(s.Phase) }

// isInPlay reports whether a round of live baccarat in that phase is still to be paid or voided.
func isInPlay(phase string) bool {
	return phase == game.Betting || phase == game.Accepting || phase == "dealing"
}

// local converts a time on the server's clock to this machine's clock.
func (s snapshot) local(at time.Time) time.Time { return at.Add(-s.ahead) }

// chooseTables also writes the choice into the plan.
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

func (t *table) poll(ctx context.Context) (seen snapshot, err error) {
	asked := time.Now()
	err = t.server.callWithRetries(ctx, t.DealerToken, tablePath(t.ID), nil, &seen)
	// The server read its clock between the request and the response. Assume the smallest offset that is consistent with that.
	seen.ahead = max(min(0, seen.Now.Sub(asked)+time.Millisecond), time.Until(seen.Now))
	return seen, err
}

// pollUntil polls the table until wanted returns true, and returns that state. If the run has a dealer, it deals meanwhile.
func (t *table) pollUntil(ctx context.Context, wanted func(snapshot) bool) (snapshot, error) {
	var last snapshot
	rounds := map[string]bool{}
	moved := time.Now()
	for {
		seen, err := t.poll(ctx)
		if err != nil || wanted(seen) {
			return seen, err
		}
		if seen.Seq != last.Seq || seen.Phase == "betting" {
			last = seen
			moved = time.Now()
		}
		rounds[seen.Round] = true
		switch {
		case len(rounds) > mostMissed:
			err = fmt.Errorf("table %s closes before the players can start: raise its betting_time", t.ID)
		case time.Since(moved) > stallLimit:
			err = fmt.Errorf("table %s has not moved for %s: it is paused, or needs a dealer (see --dealer-token)", t.ID, stallLimit)
		case t.dealer != nil && seen.Phase != game.Accepting:
			err = t.dealer.act(ctx, seen)
		case !t.awaitChange(ctx):
			err = ctx.Err()
		}
		if err != nil {
			return seen, err
		}
	}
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
