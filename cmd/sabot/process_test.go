package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/apitest"
)

// With this variable set, the test binary is the real program.
const asProgram = "SABOT_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// installation is a working folder in which the program is run.
type installation struct {
	t      *testing.T
	folder string
}

func install(t *testing.T, settings string) installation {
	t.Helper()
	in := installation{t, t.TempDir()}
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
	cmd := exec.CommandContext(in.t.Context(), program, args...)
	cmd.Dir, cmd.Env = in.folder, append(os.Environ(), asProgram+"=1")
	return cmd
}

// run returns the standard output of a command that must succeed.
func (in installation) run(args ...string) string {
	in.t.Helper()
	cmd := in.command(args...)
	cmd.Stderr = in.t.Output()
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

type process struct {
	apitest.Client

	cmd *exec.Cmd
	// link creates the first admin.
	link string
}

func (in installation) serve() process {
	in.t.Helper()
	cmd := in.command("serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml")
	cmd.Stderr = in.t.Output()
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

// kill is kill -9. It does nothing to a process that has ended.
func (p process) kill() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}
