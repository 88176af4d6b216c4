//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

func TestTheManualsCommandForTheExampleSiteGivesAKeyEachTime(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/guides/integrate.md")
	gametest.Must(t, err)
	settings, err := filepath.Abs("../../examples/operator/sabot.toml")
	gametest.Must(t, err)
	in := install(t, "").on("--data", defaultFolder)
	server := in.serve("--config", settings)
	script := strings.NewReplacer("go run ./cmd/sabot", `"$0"`, "go run ./examples/operator", "printenv SABOT_KEY").
		Replace(string(regexp.MustCompile(`(?m)^SABOT_KEY=.*`).Find(manual)))
	for run := range 2 {
		cmd := in.command()
		cmd.Path, cmd.Args, cmd.Stderr = "/bin/sh", []string{"sh", "-c", script, cmd.Path}, in.log
		key, err := cmd.Output()
		gametest.Must(t, err)
		answer := server.As(strings.TrimSpace(string(key))).Post("/operator/players", apitest.Fields{"player": "demo"})
		if answer.Status != 200 {
			t.Errorf("the key from run %d gets %s", run+1, answer.Body)
		}
	}
}
