// Package throttle limits each sender's use of something. [Throttle] limits the rate, and [Quota] limits concurrent use.
// A sender is identified by a key, such as an IP address or a player's id.
package throttle

import (
	"maps"
	"math"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const sweepInterval = time.Minute

// Throttle is a rate limiter with one token bucket for each key. Once a minute it drops the buckets that are full again,
// so its memory grows only with the keys that were active recently.
type Throttle struct {
	perSecond rate.Limit
	burst     int

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	swept   time.Time
}

// New returns a throttle that lets each key act burst times at once, and perSecond times a second in the long run.
// A perSecond of 0 means no limit.
func New(perSecond float64, burst int) *Throttle {
	return &Throttle{perSecond: rate.Limit(perSecond), burst: burst, buckets: map[string]*rate.Limiter{}}
}

// Allow reports whether key may act now, and counts it if so. If not, wait is the time until it may.
func (t *Throttle) Allow(key string) (wait time.Duration, ok bool) {
	if t.perSecond == 0 {
		return 0, true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if now.Sub(t.swept) >= sweepInterval {
		t.swept = now
		maps.DeleteFunc(t.buckets, func(_ string, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(t.burst) })
	}
	bucket := t.buckets[key]
	if bucket == nil {
		bucket = rate.NewLimiter(t.perSecond, t.burst)
		t.buckets[key] = bucket
	}
	if bucket.AllowN(now, 1) {
		return 0, true
	}
	seconds := (1 - bucket.TokensAt(now)) / float64(t.perSecond)
	return time.Duration(math.Ceil(seconds * float64(time.Second))), false
}

// Quota counts how many of something, such as open connections, each key holds at the moment. The zero value is ready for use.
type Quota struct {
	mu   sync.Mutex
	held map[string]int
}

// Take counts one more for key, unless key already holds limit. A limit of 0 means no limit.
// Calling release gives it back. It is safe to call release more than once, and also when ok is false.
func (q *Quota) Take(key string, limit int) (release func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if limit > 0 && q.held[key] >= limit {
		return func() {}, false
	}
	if q.held == nil {
		q.held = map[string]int{}
	}
	q.held[key]++
	isReleased := false
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if isReleased {
			return
		}
		isReleased = true
		q.held[key]--
		if q.held[key] == 0 {
			delete(q.held, key)
		}
	}, true
}
