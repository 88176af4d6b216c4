package game

import (
	"encoding/json"
	"reflect"
	"slices"
	"time"
)

// Record is a game's account of one round: the cards or dice, and their times.
type Record interface {
	// Story tells the round step by step, for the back office. The last moment is the result.
	Story() []Moment
}

// Moment is one step of a round. Its time is zero if the record has none for it.
type Moment struct {
	At   time.Time
	Text string
}

// SortByTime puts moments in the order in which they happened.
func SortByTime(moments []Moment) {
	slices.SortStableFunc(moments, func(a, b Moment) int { return a.At.Compare(b.At) })
}

// storyTeller returns [Game.Story] for records of the same type as zero.
func storyTeller(zero Record) func([]byte) ([]Moment, error) {
	return func(stored []byte) ([]Moment, error) {
		record := reflect.New(reflect.TypeOf(zero)).Interface().(Record)
		if err := json.Unmarshal(stored, record); err != nil {
			return nil, err
		}
		return record.Story(), nil
	}
}

// Dealing is the fields that the record of a game with a human dealer must have, for the back office's search and reports.
type Dealing struct {
	Dealer   string    `json:"dealer"`
	OpenedAt time.Time `json:"opened_at"`
	ClosedAt time.Time `json:"closed_at"`
}

// DealingOf reads those fields from a stored record. Any that it lacks are zero.
func DealingOf(record []byte) (dealing Dealing) {
	_ = json.Unmarshal(record, &dealing)
	return dealing
}
