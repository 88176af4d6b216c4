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

// tied returns a command that does not outlive the tests, even if they are killed. With nil it runs as their user.
func tied(path string, as *account, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), path, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: as, Pdeathsig: syscall.SIGKILL}
	if as != nil {
		cmd.Dir = "/"
	}
	return cmd
}

// unprivileged gives a folder to a user other than root and returns that user, or nil if the tests' own will do.
func unprivileged(t testing.TB, folder string) *account {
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

// SmallDisk returns the folder of a file system of its own, which can really be filled.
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
