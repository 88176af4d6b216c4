package table

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sabot-games/sabot/internal/core/game"
)

// joining tracks the streams that are starting at a solo table, and tells each whether a batch has had its player's book meanwhile.
type joining struct {
	mu      sync.Mutex
	joiners map[game.Place][]*joiner
	// inBatch has the places of the batch in progress.
	inBatch []game.Place
}

// joiner is one stream that is starting.
type joiner struct {
	place game.Place
	// overtaken is set if a batch with that place was in progress when the joiner was added, or has begun since.
	overtaken atomic.Bool
}

func (j *joining) add(place game.Place) *joiner {
	j.mu.Lock()
	defer j.mu.Unlock()
	added := &joiner{place: place}
	added.overtaken.Store(slices.Contains(j.inBatch, place))
	if j.joiners == nil {
		j.joiners = map[game.Place][]*joiner{}
	}
	j.joiners[place] = append(j.joiners[place], added)
	return added
}

func (j *joining) remove(done *joiner) {
	j.mu.Lock()
	defer j.mu.Unlock()
	others := slices.DeleteFunc(j.joiners[done.place], func(each *joiner) bool { return each == done })
	if len(others) == 0 {
		delete(j.joiners, done.place)
	} else {
		j.joiners[done.place] = others
	}
}

func (j *joining) beginBatch(places []game.Place) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.inBatch = places
	for _, place := range places {
		for _, each := range j.joiners[place] {
			each.overtaken.Store(true)
		}
	}
}

func (j *joining) endBatch() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.inBatch = nil
}
