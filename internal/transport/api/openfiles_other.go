//go:build !unix

package api

import "math"

// openFilesLimit returns the largest number, because this system sets no limit for a process.
func openFilesLimit() uint64 { return math.MaxUint64 }
