package load

import (
	"testing"
	"time"
)

func TestAlmostHalfOfTheBetsComeInTheLastTwoSeconds(t *testing.T) {
	opens := time.Unix(0, 0)
	closes := opens.Add(15 * time.Second)
	times, late := schedule(100_000, opens, closes), 0
	for _, at := range times {
		if closes.Sub(at) <= rush {
			late++
		}
	}
	// 40% of the bets are put into the rush, and some of the others fall there too. The bounds are twelve standard errors.
	if late < 45_000 || late > 49_000 || times[0].Before(opens) || closes.Sub(times[len(times)-1]) < lastCall {
		t.Errorf("%d are late, and they run from %s to %s", late, times[0], times[len(times)-1])
	}
}

func TestAPercentileIsAWaitThatSomeoneHad(t *testing.T) {
	var waits []time.Duration
	for n := 200; n > 0; n-- {
		waits = append(waits, time.Duration(n)*time.Millisecond)
	}
	if got := percentilesOf(waits); got != (Percentiles{100, 180, 198, 200}) {
		t.Errorf("got %+v", got)
	}
	if got := percentilesOf(waits[:1]); got != (Percentiles{1, 1, 1, 1}) {
		t.Errorf("of one wait, got %+v", got)
	}
}
