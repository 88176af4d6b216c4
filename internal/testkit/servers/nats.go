package servers

import (
	"os"
	"os/exec"
	"strconv"
	"testing"
)

// NATS is a running NATS server.
type NATS struct{ daemon }

// StartNATS starts a NATS server with its default limits and any further flags.
func StartNATS(t testing.TB, flags ...string) *NATS {
	t.Helper()
	path := findProgram(t, "nats-server", "nats-server", "/usr/sbin")
	n := &NATS{daemon{t: t, port: freePort(t), ready: "Server is ready", halt: os.Kill}}
	n.command = func() *exec.Cmd {
		return childCommand(path, nil, append([]string{"--addr", "127.0.0.1", "--port", strconv.Itoa(n.port)}, flags...)...)
	}
	t.Cleanup(n.Crash)
	n.Start()
	return n
}

// URL returns the value for the flag --nats.
func (n *NATS) URL() string { return "nats://" + n.Address() }
