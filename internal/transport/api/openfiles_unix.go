//go:build unix

package api

import (
	"math"

	"golang.org/x/sys/unix"
)

// openFilesLimit returns how many files and connections the process can have open.
func openFilesLimit() uint64 {
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxUint64
	}
	return uint64(limit.Cur) //nolint:unconvert // The field is signed on FreeBSD.
}
