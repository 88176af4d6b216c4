package scorecard

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// instant is a key that orders rounds in time: the parts of a date and time, most significant first, or a serial number.
type instant []int

// mostMoments is how many dates and times of one line go into its instant.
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
			// A date with the year last, such as 31.01.2026.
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

// timeOrder counts how often the instants of consecutive rounds rise and fall, which shows whether the newest is first.
type timeOrder struct {
	last       instant
	ups, downs int
}

func (c *timeOrder) see(at instant) {
	if at == nil {
		return
	}
	order := slices.Compare(at, c.last)
	if c.last != nil && order > 0 {
		c.ups++
	} else if order < 0 {
		c.downs++
	}
	c.last = at
}

// putOldestFirst reverses the record if its newest round is first, which --first or the times can show. It does nothing if
// the rounds' numbers have already put them in order.
func (r *reader) putOldestFirst() {
	r.used.first = !r.isOrdered || r.options.First == "newest"
	switch {
	case r.isOrdered || r.options.First == "oldest":
		return
	case r.options.First == "newest":
	case r.timeOrder.downs > r.timeOrder.ups:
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
	r.isOrdered = true
	r.note("the numbers count down, so the newest round is taken to be first")
}
