package footage

import (
	"math/rand/v2"
	"testing"
	"time"
)

// The publisher starts with a burst of half a second, and its timestamps wrap round twice in the day.
func TestFramesKeepToTheServersTimeHoweverThePublishersClockDrifts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, rate := range []float64{0.999, 1, 1.001} {
		c, began := clock{rate: pictureRate}, time.Unix(1e9, 0)
		for frame := range 27 * 3600 * 10 {
			sent := began.Add(time.Duration(float64(max(frame-5, 0)) * rate * float64(100*time.Millisecond)))
			before := c.last
			at := c.timeOf(uint32(frame*9000), sent.Add(time.Duration(random.IntN(50))*time.Millisecond))
			if step := at.Sub(before); at.Sub(sent).Abs() > 150*time.Millisecond || step <= 0 || frame > 0 && step > 110*time.Millisecond {
				t.Fatalf("at a rate of %v, frame %d is %s after the last, and %s after it was sent", rate, frame, step, at.Sub(sent))
			}
		}
	}
}
