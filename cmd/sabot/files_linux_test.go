//go:build !race

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// refusesUnderACap runs a command that must fail, and limits it to 768 MiB of data and 30 seconds of processor time. A prompt
// refusal needs only a small part of that. The race detector cannot run under such a limit.
func (in installation) refusesUnderACap(cause string, args ...string) {
	in.t.Helper()
	cmd := in.command(args...)
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -d 786432 && ulimit -t 30 && exec "$@"`, "sh"}, cmd.Args...)
	output, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(output), cause) {
		in.t.Errorf("sabot %v: %v, %.200q; want a refusal that says %q", args, cmd.ProcessState, output, cause)
	}
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestSettingsThatWouldTakeMinutesOrAllMemoryAreRefused(t *testing.T) {
	const table = "[[table]]\nid = 'a'\ngame = 'baccarat'\n"
	for name, c := range map[string]struct{ settings, cause string }{
		"barcodes":     {table + "[table.barcodes]\n" + numbered("%d='AS'\n", 75_000), "more than 2000 keys"},
		"a dotted key": {strings.Repeat("a.", 400_000) + "a = 1", "at most 8 parts"},
		"a long key":   {"[" + strings.Repeat("a", 800_000) + "]\n" + numbered("a%d = 1\n", 1900), "500 bytes"},
		"tables":       {strings.Repeat("[[table]]\n", 100_000), "at most 200"},
		"unknown keys": {strings.Repeat("\n", 900_000) + numbered("a%d = 1\n", 1900), `line 900001: there is no setting "a0"`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := install(t, c.settings)
			in.refusesUnderACap(c.cause, "odds", "baccarat", "--config", "sabot.toml")
			in.refusesUnderACap(c.cause, "simulate", "baccarat", "--config", "sabot.toml")
			in.refusesUnderACap(c.cause, "serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml")
		})
	}
}

func TestACertificateWithoutEndIsRefused(t *testing.T) {
	t.Parallel()
	in := install(t, "[network]\ntls_certificate = '/dev/zero'\ntls_key = '/dev/zero'")
	in.refusesUnderACap("larger than 1 MiB", "serve", "--listen", "127.0.0.1:0", "--config", "sabot.toml")
}

func TestResultsThatWouldTakeMinutesOrAllMemoryAreRefused(t *testing.T) {
	for name, c := range map[string]struct{ results, cause string }{
		"zeros in JSON":  {"[" + strings.Repeat("0,", 4_000_000) + "0]", "more than 1500000 values"},
		"lists in JSON":  {"[" + strings.Repeat(`["B"],`, 700_000) + "[]]", "more than 50000 shoes"},
		"a hand in JSON": {`{"banker": [1, 2], "player": [` + strings.Repeat("1,", 900_000) + "1]}", "not two or three cards"},
		"one line":       {strings.Repeat("B,", 4_000_000), "more than 1000000 rounds"},
		"a wide table":   {strings.Repeat("result,", 16_000) + strings.Repeat("\nx", 190_000), "more than 8000000 cells"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := install(t, "")
			gametest.Must(t, os.WriteFile(filepath.Join(in.folder, "results"), []byte(c.results), 0o600))
			in.refusesUnderACap(c.cause, "roads", "results")
		})
	}
}
