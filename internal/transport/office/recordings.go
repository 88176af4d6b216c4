package office

import (
	"errors"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/studio/recordings"
)

const mostHoldsShown = 1000

type recordingsPage struct {
	recordings.Usage

	Holds []recordings.Hold
}

// Gigabytes returns the room that the recordings take up.
func (p recordingsPage) Gigabytes() float64 { return float64(p.Bytes) / 1e9 }

// recordings shows how much room the recordings take, and which rounds are held.
func (o *Office) recordings(v visit) (answer, error) {
	usage, usageErr := o.Archive.Usage(v.Context())
	holds, err := store.Get(v.Context(), o.Store, func(tx *store.Tx) ([]recordings.Hold, error) {
		return recordings.Holds(tx, mostHoldsShown)
	})
	return show("recordings", "Recordings", recordingsPage{Usage: usage, Holds: holds}), errors.Join(usageErr, err)
}

func (o *Office) holdRecordings(v visit) (answer, error) {
	played, err := o.roundInPath(v)
	if err != nil {
		return answer{}, err
	}
	round := recordings.RoundOf(played)
	if !o.Archive.IsOn() || round.Opened.IsZero() {
		return answer{}, recordings.ErrNoClip
	}
	err = o.Store.Write(v.Context(), func(tx *store.Tx) error { return recordings.PutHold(tx, round, v.who.Name, v.FormValue("reason")) })
	return answer{goTo: "/office/rounds/" + round.ID}, err
}

func (o *Office) releaseRecordings(v visit) (answer, error) {
	round, err := o.roundInPath(v)
	if err != nil {
		return answer{}, err
	}
	err = o.Store.Write(v.Context(), func(tx *store.Tx) error { return recordings.ReleaseHold(tx, round.Round, v.who.Name) })
	return answer{goTo: "/office/rounds/" + round.Round}, err
}
