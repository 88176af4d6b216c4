//go:build !amd64 || purego

package simulator

type vectorState struct{}

func (*vectorState) prepare(uint) {}

func (d *Dealer) shuffleBatch() { d.shuffleBatchPortably() }

func (d *Dealer) dealBatch(counts *Counts) (rounds int) { return d.dealBatchPortably(counts) }
