package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// When this environment variable is set, the test binary runs main instead of the tests.
const asProgram = "SABOT_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	servers.Main(m)
}

// installation is a working folder in which the program is run.
type installation struct {
	t      testing.TB
	folder string
	// data has the flags that say where the database is, or none for the default folder.
	data []string
	// program is empty unless another release is run.
	program string
	// log gets standard error.
	log io.Writer
}

// raceWatch forwards a server's log, and fails the test if it has a race report. A killed server has no exit code to show one.
type raceWatch struct{ t testing.TB }

func (w raceWatch) Write(text []byte) (int, error) {
	if bytes.Contains(text, []byte("DATA RACE")) {
		w.t.Error("the program has a data race")
	}
	return w.t.Output().Write(text)
}

func install(t testing.TB, settings string) installation {
	t.Helper()
	in := installation{t: t, folder: t.TempDir(), log: raceWatch{t}}
	if where := servers.Database(t); where.URL != "" {
		in.data = []string{"--database", where.URL}
	}
	if err := os.WriteFile(filepath.Join(in.folder, "sabot.toml"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	return in
}

func (in installation) command(args ...string) *exec.Cmd {
	program, err := os.Executable()
	if err != nil {
		in.t.Fatal(err)
	}
	if len(args) > 0 && slices.Contains([]string{"serve", "staff", "key", "audit", "backup", "checkpoint"}, args[0]) {
		args = slices.Concat(args, in.data)
	}
	cmd := exec.CommandContext(in.t.Context(), cmp.Or(in.program, program), args...) //nolint:gosec // The tests have built it.
	cmd.Dir = in.folder
	// Under the race detector, a program otherwise sleeps for a second before it exits.
	cmd.Env = append(os.Environ(), asProgram+"=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// run returns the standard output of a command that must succeed.
func (in installation) run(args ...string) string {
	in.t.Helper()
	cmd := in.command(args...)
	cmd.Stderr = in.log
	output, err := cmd.Output()
	if err != nil {
		in.t.Fatalf("sabot %v: %v\n%s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

// fails runs a command that must fail and name the cause on standard error.
func (in installation) fails(cause string, args ...string) {
	in.t.Helper()
	var complaint strings.Builder
	cmd := in.command(args...)
	cmd.Stderr = &complaint
	if err := cmd.Run(); err == nil || !strings.Contains(complaint.String(), cause) {
		in.t.Errorf("sabot %v: %v, %q; want a failure that says %q", args, err, &complaint, cause)
	}
}

// lay writes an SQLite file into the default data folder.
func (in installation) lay(database []byte) {
	folder := filepath.Join(in.folder, defaultFolder)
	gametest.Must(in.t, os.Mkdir(folder, 0o700))
	root, err := os.OpenRoot(folder)
	gametest.Must(in.t, err)
	gametest.Must(in.t, errors.Join(root.WriteFile(store.FileName, database, 0o600), root.Close()))
}

// where returns the location of the database that [install] chose.
func (in installation) where() store.Where {
	if len(in.data) > 0 {
		return store.Where{URL: in.data[1]}
	}
	return store.Where{Folder: filepath.Join(in.folder, defaultFolder)}
}

// on returns the same working folder with another database.
func (in installation) on(flag, database string) installation {
	in.data = []string{flag, database}
	return in
}

type process struct {
	apitest.Client

	cmd *exec.Cmd
	// link is the one-time link that creates the first admin.
	link string
}

func (in installation) serve(flags ...string) process {
	in.t.Helper()
	cmd := in.command(append([]string{"serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml"}, flags...)...)
	cmd.Stderr = in.log
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		in.t.Fatal(err)
	}
	p := process{cmd: cmd}
	in.t.Cleanup(p.kill)
	greeting := bufio.NewReader(output)
	line, err := greeting.ReadString('\n')
	if err != nil {
		in.t.Fatalf("the server printed no address: %v", err)
	}
	rest, _ := greeting.Peek(greeting.Buffered())
	_, p.link, _ = strings.Cut(strings.TrimSpace(string(rest)), "link: ")
	_, address, _ := strings.Cut(line, " at ")
	p.Client = apitest.Client{T: in.t, URL: strings.TrimSpace(address)}
	return p
}

// kill sends SIGKILL. It does nothing to a process that has ended.
func (p process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}
