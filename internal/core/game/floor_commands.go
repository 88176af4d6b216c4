package game

// Pause returns the move that pauses a table, for callers inside the program. Players see the reason.
func Pause(reason string) Move { return pause{Reason: reason} }

// Resume returns the move that ends a pause.
func Resume(reason string) Move { return resume{Why{Reason: reason}} }

// HandOver returns the move that frees a table of its dealer.
func HandOver(reason string) Move { return handOver{Why{Reason: reason}} }
