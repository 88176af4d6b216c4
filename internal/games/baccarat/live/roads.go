package live

import (
	"slices"

	common "github.com/sabot-games/sabot/internal/games/baccarat"
)

// roads is a shoe's results, oldest first. Each has its round's number, so that a correction can find it.
type roads []roadMark

type roadMark struct {
	Round int64       `json:"round"`
	Mark  common.Mark `json:"mark"`
}

func (r roads) marks() []common.Mark {
	marks := make([]common.Mark, len(r))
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
	r[i].Mark = common.MarkOf(*event.Coup)
	return r
}
