package game

// Pause returns the move that pauses a table, for callers inside the program. Players see the reason.
func Pause(reason string) Move { return pause{Reason: reason} }

// Resume returns the move that ends a pause.
func Resume(reason string) Move { return resume{Why{Reason: reason}} }

// SetVideo is the move with which the server tells a table that requires video whether it has any.
type SetVideo struct {
	IsMissing bool `json:"missing"`
}

// The kinds of [FloorEvent] that [SetVideo] leads to.
const (
	videoLost = "video-lost"
	videoBack = "video-back"
)

func (m SetVideo) event() FloorEvent {
	if m.IsMissing {
		return FloorEvent{Kind: videoLost}
	}
	return FloorEvent{Kind: videoBack}
}

// HandOver returns the move that frees a table of its dealer.
func HandOver(reason string) Move { return handOver{Why{Reason: reason}} }
