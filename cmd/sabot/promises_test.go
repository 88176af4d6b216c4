package main

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// promisesFolder has a folder for each release, with one file of facts for each of the [surfaces].
const promisesFolder = "testdata/promises"

var freezePromises = flag.String("freeze-promises", "", "keep today's surface under this name, as the promises of a release")

// surfaces lists the parts of the program that other programs rely on, each with the function that describes it.
var surfaces = map[string]func(*testing.T, facts){
	"go":       describeGoAPI,
	"commands": describeCommandLine,
	"outputs":  describeOutputs,
	"settings": describeSettings,
	"api":      describeAPI,
	"names":    describeAPINames,
	"refusals": describeRefusals,
	"pages":    describePages,
	"metrics":  describeMetrics,
}

func TestWhatEachReleasePromisedIsKept(t *testing.T) {
	t.Parallel()
	if *freezePromises != "" {
		// Mkdir fails if the folder exists, so the promises of a release cannot be overwritten.
		gametest.Must(t, os.Mkdir(filepath.Join(promisesFolder, *freezePromises), 0o750))
	}
	releases, err := os.ReadDir(promisesFolder)
	if err != nil || len(releases) == 0 {
		t.Fatalf("the promises of no release were found: %v", err)
	}
	for surface, describe := range surfaces {
		t.Run(surface, func(t *testing.T) {
			t.Parallel()
			today := facts{}
			describe(t, today)
			if *freezePromises != "" {
				writeFacts(t, filepath.Join(promisesFolder, *freezePromises, surface+".txt"), today)
			}
			for _, release := range releases {
				promised := readFacts(t, filepath.Join(promisesFolder, release.Name(), surface+".txt"))
				for _, broken := range brokenPromises(promised, today) {
					t.Errorf("release %s: %s", release.Name(), broken)
				}
			}
		})
	}
}

func writeFacts(t *testing.T, file string, all facts) {
	t.Helper()
	lines := slices.Sorted(maps.Keys(all))
	gametest.Must(t, os.WriteFile(file, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
}

func readFacts(t *testing.T, file string) facts {
	t.Helper()
	text, err := os.ReadFile(file)
	gametest.Must(t, err)
	if strings.TrimSpace(string(text)) == "" {
		t.Fatalf("%s promises nothing", file)
	}
	return factsIn(string(text))
}
