package table

const (
	QueueLength    = queueLength
	EntriesPerRead = entriesPerRead
)

// IsNewsHeldBack reports whether somebody holds the lock that a table needs to send news.
func IsNewsHeldBack(r Runner) bool { return r.(interface{ isNewsHeldBack() bool }).isNewsHeldBack() }

func (l *loop) isNewsHeldBack() bool {
	if !l.published.order.TryLock() {
		return true
	}
	l.published.order.Unlock()
	return false
}
