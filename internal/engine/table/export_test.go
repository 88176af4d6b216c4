package table

const QueueLength = queueLength
