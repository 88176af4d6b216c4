package load

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sabot-games/sabot/internal/games/baccarat/live"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	lookInterval = 50 * time.Millisecond
	// mostMissed is how many rounds may open without the run seeing one early enough.
	mostMissed = 5
)

// sight is the table at one moment.
type sight struct {
	wire.Status

	Now   time.Time  `json:"now"`
	Seq   int64      `json:"seq"`
	Rules live.Rules `json:"rules"`
	View  live.View  `json:"view"`
	// ahead is by how much the server's clock is ahead of this one.
	ahead time.Duration
}

func (s sight) inPlay() bool { return s.Phase == "betting" || s.Phase == "dealing" }

// local returns one of the server's times by this machine's clock.
func (s sight) local(at time.Time) time.Time { return at.Add(-s.ahead) }

func (r *run) chooseTable(ctx context.Context) (string, error) {
	var lobby wire.Lobby
	if err := r.server.ask(ctx, "", "/tables", nil, &lobby); err != nil {
		return "", fmt.Errorf("cannot read the lobby at %s: %w", r.URL, err)
	}
	deals := r.DealerToken != ""
	i := slices.IndexFunc(lobby.Tables, func(t wire.Listing) bool {
		return t.Game == live.Game.Name && (t.ID == r.Table || r.Table == "" && t.Automatic != deals)
	})
	switch {
	case i < 0 && r.Table != "":
		return "", fmt.Errorf("the server has no live baccarat table %.40q", r.Table)
	case i < 0 && deals:
		return "", errors.New("the server has no baccarat table for a human dealer: leave out --dealer-token")
	case i < 0:
		return "", errors.New("the server has no automatic baccarat table: for a human dealer's, give --dealer-token or --table")
	case deals && lobby.Tables[i].Automatic:
		return "", fmt.Errorf("table %s deals by itself: leave out --dealer-token", r.Table)
	}
	return lobby.Tables[i].ID, nil
}

func (r *run) look(ctx context.Context) (seen sight, err error) {
	asked := time.Now()
	err = r.server.insist(ctx, r.DealerToken, tablePath(r.Table), nil, &seen)
	// The server read its clock between question and answer. The clocks are taken to agree unless that is impossible.
	seen.ahead = max(min(0, seen.Now.Sub(asked)+time.Millisecond), time.Until(seen.Now))
	return seen, err
}

// until returns the table once it is as wanted. On the way, the run's own dealer does what is to be done.
func (r *run) until(ctx context.Context, wanted func(sight) bool) (sight, error) {
	var last sight
	rounds := map[string]bool{}
	for moved := time.Now(); ; {
		seen, err := r.look(ctx)
		if err != nil || wanted(seen) {
			return seen, err
		}
		if seen.Seq != last.Seq || seen.Phase == "betting" {
			last, moved = seen, time.Now()
		}
		switch rounds[seen.Round] = true; {
		case len(rounds) > mostMissed:
			err = fmt.Errorf("table %s closes before the players can start: raise its betting_time", r.Table)
		case time.Since(moved) > patience:
			err = fmt.Errorf("table %s has not moved for %s: it is paused, or needs a dealer (see --dealer-token)", r.Table, patience)
		case r.dealer != nil:
			err = r.dealer.act(ctx, seen)
		case !sleep(ctx, lookInterval):
			err = ctx.Err()
		}
		if err != nil {
			return seen, err
		}
	}
}
