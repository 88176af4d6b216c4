//go:build !linux

package servers

import (
	"context"
	"os/exec"
	"testing"
)

type account struct{}

func childCommand(path string, _ *account, args ...string) *exec.Cmd {
	return exec.CommandContext(context.Background(), path, args...)
}

func giveToUnprivilegedUser(testing.TB, string) *account { return nil }

// SmallDisk skips the test.
func SmallDisk(t testing.TB, _ int) string {
	t.Skip("skipped, since a small disk needs Linux")
	return ""
}
