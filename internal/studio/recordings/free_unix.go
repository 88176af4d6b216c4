//go:build unix

package recordings

import "golang.org/x/sys/unix"

// freeBytes returns the room that is left on a folder's disk.
func freeBytes(folder string) (int64, error) {
	var disk unix.Statfs_t
	err := unix.Statfs(folder, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err //nolint:unconvert // The types differ between systems.
}
