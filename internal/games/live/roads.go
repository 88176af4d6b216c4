package live

import (
	"slices"

	"github.com/sabot-games/sabot/internal/games/punto"
)

// roads is a shoe's results, oldest first. Each knows its round, so that a correction can find it.
type roads []roadMark

type roadMark struct {
	Round int64      `json:"round"`
	Mark  punto.Mark `json:"mark"`
}

func (r roads) marks() []punto.Mark {
	marks := make([]punto.Mark, len(r))
	for i, each := range r {
		marks[i] = each.Mark
	}
	return marks
}

func (r roads) corrected(event corrected) roads {
	i := slices.IndexFunc(r, func(each roadMark) bool { return each.Round == event.Round })
	switch {
	case i < 0:
		return r
	case event.Coup == nil:
		return slices.Delete(r, i, i+1)
	}
	r[i].Mark = punto.MarkOf(*event.Coup)
	return r
}
