package store

// Progress returns the number that a periodic job has last stored under its name, or 0.
func (tx *Tx) Progress(job string) (reached int64, _ error) {
	err := tx.One(`SELECT reached FROM progress WHERE job = ?`, []any{job}, &reached)
	return reached, IgnoreNotFound(err)
}

// SetProgress stores how far a job has got, such as the id of the last row that it has read.
func (tx *Tx) SetProgress(job string, reached int64) error {
	const query = `INSERT INTO progress (job, reached) VALUES (?, ?) ON CONFLICT (job) DO UPDATE SET reached = excluded.reached`
	return tx.Exec(query, job, reached)
}

// DeletedReceipts is the name under which the receipts that have expired are counted. The audit adds them to those that are left.
const DeletedReceipts = "deleted receipts"
