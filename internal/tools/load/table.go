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
	pollInterval = 50 * time.Millisecond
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

func (s snapshot) inPlay() bool { return s.Phase == "betting" || s.Phase == "dealing" }

// local converts a time on the server's clock to this machine's clock.
func (s snapshot) local(at time.Time) time.Time { return at.Add(-s.ahead) }

func (r *run) chooseTable(ctx context.Context) (string, error) {
	var lobby wire.Lobby
	if err := r.server.call(ctx, "", "/tables", nil, &lobby); err != nil {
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

func (r *run) poll(ctx context.Context) (seen snapshot, err error) {
	asked := time.Now()
	err = r.server.callWithRetries(ctx, r.DealerToken, tablePath(r.Table), nil, &seen)
	// The server read its clock between the request and the response. Assume the smallest offset that is consistent with that.
	seen.ahead = max(min(0, seen.Now.Sub(asked)+time.Millisecond), time.Until(seen.Now))
	return seen, err
}

// pollUntil polls the table until wanted returns true, and returns that state. If the run has a dealer, it deals meanwhile.
func (r *run) pollUntil(ctx context.Context, wanted func(snapshot) bool) (snapshot, error) {
	var last snapshot
	rounds := map[string]bool{}
	moved := time.Now()
	for {
		seen, err := r.poll(ctx)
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
			err = fmt.Errorf("table %s closes before the players can start: raise its betting_time", r.Table)
		case time.Since(moved) > stallLimit:
			err = fmt.Errorf("table %s has not moved for %s: it is paused, or needs a dealer (see --dealer-token)", r.Table, stallLimit)
		case r.dealer != nil:
			err = r.dealer.act(ctx, seen)
		case !sleep(ctx, pollInterval):
			err = ctx.Err()
		}
		if err != nil {
			return seen, err
		}
	}
}
