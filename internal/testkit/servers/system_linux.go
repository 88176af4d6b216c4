package servers

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
	"testing"
)

type account = syscall.Credential

// childCommand returns a command that cannot outlive the test process, even if that is killed. If as is nil, it runs as the same user.
func childCommand(path string, as *account, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), path, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: as, Pdeathsig: syscall.SIGKILL}
	if as != nil {
		cmd.Dir = "/"
	}
	return cmd
}

// giveToUnprivilegedUser makes "nobody" the owner of a folder, and returns that user. PostgreSQL and PgBouncer refuse to run as root.
// If the tests do not run as root, it does nothing and returns nil.
func giveToUnprivilegedUser(t testing.TB, folder string) *account {
	t.Helper()
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	must(t, err)
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	must(t, os.Chown(folder, uid, gid))
	return &account{Uid: uint32(uid), Gid: uint32(gid)}
}

// SmallDisk mounts a small file system that a test can fill up, and returns its folder.
func SmallDisk(t testing.TB, megabytes int) string {
	t.Helper()
	if os.Geteuid() != 0 {
		Lacks(t, "root, to mount a small disk")
	}
	folder, err := os.MkdirTemp("", "disk") //nolint:usetesting // PostgreSQL's user cannot enter a test's own folder.
	must(t, err)
	t.Cleanup(func() { _ = os.Remove(folder) })
	if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, fmt.Sprintf("size=%dm", megabytes)); err != nil {
		Lacks(t, "to mount a tmpfs: "+err.Error())
	}
	t.Cleanup(func() { _ = syscall.Unmount(folder, syscall.MNT_DETACH) })
	return folder
}
