package scorecard

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// instant is a date and time, or a serial number, as numbers from the weightiest down.
type instant []int

// mostMoments is the dates and times of a line by which it is put in order.
const mostMoments = 8

var (
	digits      = regexp.MustCompile(`\d+`)
	serialTitle = regexp.MustCompile(`^(id|ts|time|timestamp|date|created|created.?at)$`)
)

// instantIn returns the dates and times in a folded text, or nil.
func instantIn(text string) (at instant) {
	if !mayHaveMoment(text) {
		return nil
	}
	for _, moment := range moments.FindAllString(text, mostMoments) {
		var parts instant
		for _, part := range digits.FindAllString(moment, -1) {
			n, _ := strconv.Atoi(part)
			parts = append(parts, n)
		}
		switch {
		case len(parts) == 3 && parts[2] > 999:
			slices.Reverse(parts)
		case strings.HasSuffix(moment, "pm"):
			parts[0] = parts[0]%12 + 12
		case strings.HasSuffix(moment, "am"):
			parts[0] %= 12
		}
		at = append(at, parts...)
	}
	return at
}

// instantOf returns a row's date and time, or else its timestamp or id.
func instantOf(titles, cells []string) instant {
	at := instantIn(fold(strings.Join(cells, " ")))
	for i := 0; at == nil && i < min(len(titles), len(cells)); i++ {
		if n, err := strconv.Atoi(cells[i]); err == nil && serialTitle.MatchString(fold(titles[i])) {
			at = instant{n}
		}
	}
	return at
}

// clock counts how often a file's times go forwards and backwards.
type clock struct {
	last       instant
	ups, downs int
}

func (c *clock) see(at instant) {
	if at == nil {
		return
	}
	if order := slices.Compare(at, c.last); c.last != nil && order > 0 {
		c.ups++
	} else if order < 0 {
		c.downs++
	}
	c.last = at
}

// putOldestFirst turns a record round that has its newest round first, unless its numbers have done so already.
func (r *reader) putOldestFirst() {
	r.used.first = !r.isTurned || r.options.First == "newest"
	switch {
	case r.isTurned || r.options.First == "oldest":
		return
	case r.options.First == "newest":
	case r.clock.downs > r.clock.ups:
		r.note("the times or ids run backwards, so the newest round is taken to be first; --first oldest would keep the order")
	default:
		return
	}
	slices.Reverse(r.Shoes)
	for _, shoe := range r.Shoes {
		slices.Reverse(shoe.Rounds)
	}
}

func (r *reader) noteCountdown() {
	r.isTurned = true
	r.note("the numbers count down, so the newest round is taken to be first")
}
