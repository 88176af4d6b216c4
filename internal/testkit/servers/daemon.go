package servers

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// daemon is a server program that can be stopped, and started again on the same port.
type daemon struct {
	t    testing.TB
	port int
	// command returns a new command that runs the program.
	command func() *exec.Cmd
	// ready is part of the line that the program logs once it accepts connections.
	ready string
	// halt is the signal that stops the program without a clean shutdown.
	halt    os.Signal
	running *exec.Cmd
}

// freePort returns an unused port below the ephemeral range. A port in that range could be given to a client during a restart.
func freePort(t testing.TB) int {
	for {
		port := 20_000 + rand.IntN(10_000)
		if listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			must(t, listener.Close())
			return port
		}
	}
}

// Address returns the host and the port.
func (d *daemon) Address() string { return fmt.Sprint("127.0.0.1:", d.port) }

// Start starts the program, and returns once it accepts connections.
func (d *daemon) Start() {
	d.t.Helper()
	cmd := d.command()
	log, err := cmd.StderrPipe()
	must(d.t, err)
	cmd.Stdout = cmd.Stderr
	must(d.t, cmd.Start())
	d.running = cmd
	var said strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); {
		fmt.Fprintln(&said, lines.Text())
		if strings.Contains(lines.Text(), d.ready) {
			go io.Copy(io.Discard, log) //nolint:errcheck // It ends with the program.
			return
		}
	}
	d.t.Fatalf("%s did not start:\n%s", cmd.Path, &said)
}

// Crash ends the program as a power cut would, unless it has ended already.
func (d *daemon) Crash() {
	if d.running != nil {
		_ = d.running.Process.Signal(d.halt)
		_ = d.running.Wait()
		d.running = nil
	}
}
