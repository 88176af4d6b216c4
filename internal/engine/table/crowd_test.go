package table

import (
	"testing"
	"time"
)

func TestALargeCrowdAndARushOfBetsSlowTheCrowdsNews(t *testing.T) {
	for _, c := range []struct{ players, requests, want int }{
		{1249, rush, 12},
		{1250, rush, 6},
		{18_000, rush, 2},
		{1, rush + 1, 2},
	} {
		var paced crowd
		sent := 0
		for range 12 {
			paced.requests = c.requests
			if paced.endInterval(c.players) {
				sent++
			}
		}
		if sent != c.want {
			t.Errorf("%+v: got news in %d intervals of 12", c, sent)
		}
	}
}

func TestOnlyACrowdedTableLetsBetsGather(t *testing.T) {
	for _, c := range []struct {
		players     int
		since, want time.Duration
	}{
		{100, 0, 0},
		{1000, 2 * time.Millisecond, 4 * time.Millisecond},
		{1000, time.Second, 0},
		{50_000, 0, 50 * time.Millisecond},
	} {
		paced := crowd{announced: c.players, lastBatch: time.Now()}
		if got := paced.gatheringLeft(paced.lastBatch.Add(c.since)); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
