//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sabot-games/sabot/internal/people/staff"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// ownOutput stands for the device and inode of the server's own standard output.
const ownOutput = "own"

// greetingOf starts a server and returns what it prints first. A journalStream is what systemd would put in JOURNAL_STREAM.
func greetingOf(t *testing.T, cmd *exec.Cmd, journalStream string) string {
	output, input, err := os.Pipe()
	gametest.Must(t, err)
	defer output.Close()
	if journalStream == ownOutput {
		var pipe unix.Stat_t
		gametest.Must(t, unix.Fstat(int(input.Fd()), &pipe))
		journalStream = fmt.Sprintf("%d:%d", pipe.Dev, pipe.Ino)
	}
	if journalStream != "" {
		cmd.Env = append(cmd.Env, "JOURNAL_STREAM="+journalStream)
	}
	cmd.Stdout, cmd.Stderr = input, raceWatch{t}
	gametest.Must(t, cmd.Start())
	t.Cleanup(process{cmd: cmd}.kill)
	gametest.Must(t, input.Close())
	greeting := make([]byte, 1024)
	length, err := output.Read(greeting)
	gametest.Must(t, err)
	return string(greeting[:length])
}

func TestTheFirstAdminsLinkStaysOutOfSystemdsJournal(t *testing.T) {
	t.Parallel()
	in := install(t, "")

	// A terminal that systemd has started passes the variable on to programs whose output goes elsewhere.
	inTerminal := in.command("serve", "--listen", "127.0.0.1:0")
	_, earlier, hasLink := strings.Cut(greetingOf(t, inTerminal, "8:12345"), staff.FirstAdminPath)
	if !hasLink {
		t.Fatal("a person at a terminal got no link")
	}
	process{cmd: inTerminal}.kill()

	greeting := greetingOf(t, in.command("serve", "--listen", "127.0.0.1:0"), ownOutput)
	if strings.Contains(greeting, staff.FirstAdminPath) || !strings.Contains(greeting, "sabot staff add NAME --role admin") {
		t.Errorf("the journal got %q", greeting)
	}
	address, _, _ := strings.Cut(strings.TrimPrefix(greeting, "Sabot is dealing at "), "\n")
	acceptance := apitest.Fields{"invitation": strings.TrimSpace(earlier), "name": "Ada", "password": "correct horse"}
	apitest.Client{T: t, URL: address}.Post("/staff/accept", acceptance).Refused(403, "bad_invitation")
}
