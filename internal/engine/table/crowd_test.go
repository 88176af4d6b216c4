package table

import "testing"

func TestALargeCrowdAndARushOfBetsSlowTheCrowdsNews(t *testing.T) {
	for _, c := range []struct{ players, requests, want int }{
		{largeCrowd, rush, 12},
		{largeCrowd + 1, rush, 6},
		{1, rush + 1, 2},
	} {
		var paced crowd
		sent := 0
		for range 12 {
			if paced.requests = c.requests; paced.endInterval(c.players) {
				sent++
			}
		}
		if sent != c.want {
			t.Errorf("%+v: got news in %d intervals of 12", c, sent)
		}
	}
}
