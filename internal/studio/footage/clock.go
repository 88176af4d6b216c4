package footage

import "time"

const (
	// usualJitter is how late a packet can arrive without the clock being moved towards it.
	usualJitter = 100 * time.Millisecond
	// mostDrift is how late it can arrive before the clock is set again in one step.
	mostDrift = time.Second
)

// clock turns one track's RTP timestamps into the server's time. The timestamps give the even spacing, which arrivals lack.
// The clock follows the packets that arrive soonest, so a publisher's own clock cannot take it far from the server's.
type clock struct {
	rate int64
	// anchor is the time of an earlier timestamp, and ticks is the distance from that to the latest.
	anchor    time.Time
	ticks     int64
	timestamp uint32
	// last is the time that was returned last.
	last time.Time
}

// isPast reports whether a packet has been overtaken by a later one. After a pause, a publisher may start again at any timestamp.
func (c *clock) isPast(timestamp uint32, arrived time.Time) bool {
	return int32(timestamp-c.timestamp) <= 0 && arrived.Sub(c.last) < 2*mostDrift
}

func (c *clock) timeOf(timestamp uint32, arrived time.Time) time.Time {
	c.ticks += int64(int32(timestamp - c.timestamp))
	c.timestamp = timestamp
	at := c.anchor.Add(time.Duration(c.ticks*1000/c.rate) * time.Millisecond)
	switch lateness := arrived.Sub(at); {
	case lateness < 0 || lateness > mostDrift:
		at = wholeMillis(arrived)
		c.anchor = at
		c.ticks = 0
	case lateness > usualJitter:
		c.anchor = c.anchor.Add(time.Millisecond)
	}
	if !at.After(c.last) {
		at = c.last.Add(time.Millisecond)
	}
	c.last = at
	return at
}
