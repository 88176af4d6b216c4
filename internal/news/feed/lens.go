package feed

// Lens adapts a table's public messages to one kind of viewer: it leaves out what they may not see, and converts the amounts.
// Connections with equal lenses share the work, so a lens must be comparable. All lenses must have the same type.
type Lens interface {
	// See returns the note's message as the viewer gets it, or nil if they get none. It must not call the hub.
	See(topic string, note Note) []byte
	// IsOutdated reports whether the viewer's tables or limits have changed since the lens was made.
	IsOutdated() bool
}

// LookThrough has every message of the reader's connection pass a lens from now on, but for those that are for its player alone.
func (r *Reader) LookThrough(lens Lens) { r.queue.lens.Store(lens) }

// lens returns nil for a connection that gets every message as it is.
func (r *Reader) lens() Lens {
	lens, _ := r.queue.lens.Load().(Lens)
	return lens
}

// sights is one public note, and what each lens has made of it so far.
type sights struct {
	topic string
	note  Note
	seen  map[Lens][]byte
}

func (s *sights) of(r *Reader) []byte {
	lens := r.lens()
	if lens == nil || s.note.Player != 0 {
		return s.note.Here
	}
	message, isSeen := s.seen[lens]
	if !isSeen {
		if s.seen == nil {
			s.seen = map[Lens][]byte{}
		}
		message = lens.See(s.topic, s.note)
		s.seen[lens] = message
	}
	return message
}

// DropOutdated closes this node's connections whose lens is outdated, so that their clients start again from snapshots.
func (h *Hub) DropOutdated() {
	var idle []*queue
	isOutdated := map[Lens]bool{}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, readers := range h.byTable {
		for _, r := range readers {
			lens := r.lens()
			if _, isKnown := isOutdated[lens]; !isKnown && lens != nil {
				isOutdated[lens] = lens.IsOutdated()
			}
			if isOutdated[lens] && r.isFirst() && r.offer(nil) {
				idle = append(idle, r.queue)
			}
		}
	}
	go wake(idle, 0)
}
