package table

const (
	QueueLength    = queueLength
	EntriesPerRead = entriesPerRead
)
