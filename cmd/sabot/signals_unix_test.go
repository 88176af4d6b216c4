//go:build unix

package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestTheFirstSIGTERMEndsACommandThatIsReadingItsFile(t *testing.T) {
	for _, args := range [][]string{
		{"odds", "baccarat", "--config"}, {"simulate", "baccarat", "--config"}, {"serve", "--listen", "127.0.0.1:0", "--config"},
		{"verify"}, {"roads"},
	} {
		t.Run(args[0], func(t *testing.T) {
			t.Parallel()
			in := install(t, "")
			path := filepath.Join(in.folder, "pipe")
			gametest.Must(t, unix.Mkfifo(path, 0o600))
			cmd := in.command(append(args, path)...)
			gametest.Must(t, cmd.Start())
			// Opening a named pipe waits until the command has opened its end.
			pipe, err := os.OpenFile(path, os.O_WRONLY, 0)
			gametest.Must(t, err)
			defer pipe.Close()
			gametest.Must(t, cmd.Process.Signal(syscall.SIGTERM))
			// A command that lives on reads these comments up to its limit on a file's size, and fails in another way.
			for err == nil {
				_, err = pipe.WriteString("#\n")
			}
			_ = cmd.Wait() // Its state tells how it has ended.
			if status, _ := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGTERM {
				t.Errorf("the command has ended with %v, and not by the signal", cmd.ProcessState)
			}
		})
	}
}
