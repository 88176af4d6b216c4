package load

import (
	"context"
	"fmt"
	"time"

	"github.com/sabot-games/sabot/internal/games/jackpot"
)

// soloWindow is the time over which a solo player spreads the deals of one of the run's rounds.
const soloWindow = 15 * time.Second

// playSolo has each player deal as many times as the plan has bets in a round.
func (t *table) playSolo(ctx context.Context) error {
	err := eachOf(t.players, func(p *player) error {
		if p.latest.Round != "" {
			return nil
		}
		return t.server.callWithRetries(ctx, p.Token, tablePath(t.ID), nil, &p.latest)
	})
	if err != nil {
		return err
	}
	deal := fmt.Sprintf(`"type":"deal","bets":{"banker":%q}`, t.MinBet)
	err = t.bet(ctx, time.Now().Add(soloWindow), func(p *player, n int, due time.Time) string {
		got := p.place(ctx, p.latest.Round, n, deal, t.MinBet, due)
		if got.isAccepted() {
			p.latest = got.Standing
			p.finishBonus(ctx)
		}
		return got.code()
	})
	if err == nil {
		t.tally.rounds.Add(1)
	}
	return err
}

func (p *player) finishBonus(ctx context.Context) {
	for position := 0; p.latest.Phase == "bonus" && position < jackpot.Cards; position++ {
		pick := fmt.Sprintf(`"type":"pick","position":%d`, position)
		if got := p.send(ctx, p.latest.Round, fmt.Sprint("pick-", position), pick, time.Now()); got.isAccepted() {
			p.latest = got.Standing
		}
	}
}
