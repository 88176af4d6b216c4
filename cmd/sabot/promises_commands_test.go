package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// describeCommandLine reads the parser's own model, because --help leaves out aliases and some defaults.
func describeCommandLine(t *testing.T, all facts) {
	parser, err := kong.New(&commandLine{}, kong.Vars{"version": "", "games": ""})
	gametest.Must(t, err)
	describeCommand(all, "sabot", parser.Model.Node)
}

func describeCommand(all facts, subject string, command *kong.Node) {
	all.add(subject, "command")
	for _, alias := range command.Aliases {
		all.add(subject, "alias %s", alias)
	}
	for i, argument := range command.Positional {
		describeCommandInput(all, fmt.Sprintf("%s%sargument %d", subject, within, i+1), argument)
	}
	for _, option := range command.Flags {
		describeFlag(all, subject+within+"--"+option.Name, option)
		describeFlagGroups(all, subject, option, command.Flags)
	}
	for _, child := range command.Children {
		describeCommand(all, subject+" "+child.Name, child)
	}
}

func describeFlag(all facts, subject string, option *kong.Flag) {
	describeCommandInput(all, subject, option.Value)
	if option.Short != 0 {
		all.add(subject, "short form -%c", option.Short)
	}
	for _, alias := range option.Aliases {
		all.add(subject, "alias --%s", alias)
	}
	for _, variable := range option.Envs {
		all.add(subject, "environment variable %s", variable)
	}
}

// describeFlagGroups says which other flags of its command a flag can be given with, and which it needs.
func describeFlagGroups(all facts, command string, option *kong.Flag, others []*kong.Flag) {
	overlap := func(these, those []string) bool {
		return slices.ContainsFunc(these, func(group string) bool { return slices.Contains(those, group) })
	}
	subject := command + within + "--" + option.Name
	for _, other := range others {
		if option.Name < other.Name && !overlap(option.Xor, other.Xor) {
			all.add(subject, "goes with --%s", other.Name)
		}
		if other != option && overlap(option.And, other.And) {
			all.add(subject, "demands --%s", other.Name)
		}
	}
}

func describeCommandInput(all facts, subject string, input *kong.Value) {
	switch {
	case input.IsBool():
		all.add(subject, "switch")
	case input.IsSlice():
		all.add(subject, "list")
	default:
		all.add(subject, "value")
	}
	if input.Required {
		all.add(subject, demandsPresence)
	}
	if input.HasDefault {
		all.add(subject, "default %s", input.Default)
	}
	if input.Enum != "" {
		all.add(subject, "demands a listed value")
		for _, choice := range input.EnumSlice() {
			all.add(subject, "can be %s", choice)
		}
	}
}

// describeOutputs runs each command that prints JSON or CSV, and lists the keys and the columns that it printed.
func describeOutputs(t *testing.T, all facts) {
	in := install(t, unthrottled+studioTable)
	const results = "BBPPBPTBBBPPPBPBBPPB"
	gametest.Must(t, os.WriteFile(filepath.Join(in.folder, "results.txt"), []byte(results), 0o600))
	describeJSON := func(command string, more ...string) {
		var document any
		gametest.Must(t, json.Unmarshal([]byte(in.run(append(strings.Fields(command), more...)...)), &document))
		walkJSON("sabot "+command, document, func(subject string, value any) { all.add(subject, "%s", jsonType(value)) })
	}
	for _, game := range []string{"baccarat", "solo-baccarat", "dice52"} {
		describeJSON("odds " + game + " --json")
		describeJSON("simulate "+game+" --json", "--rounds=20000", "--seed=1", "--workers=1")
		describeColumns(t, all, "sabot odds "+game+" --csv", in.run("odds", game, "--csv"))
	}
	describeJSON("odds baccarat --removed=5H --json")
	describeJSON("simulate baccarat --counter --json", "--rounds=200", "--seed=1", "--workers=1")
	describeJSON("roads --json", "results.txt")

	server := in.serve()
	dealer := in.run("staff", "add", "Dealer", "--role", "dealer")
	describeJSON("load --json", "--url", server.URL, "--dealer-token", dealer, "--players=2", "--flat-out")
}

// walkJSON visits a value and all that is in it. The items of a list share one subject.
func walkJSON(subject string, value any, visit func(subject string, value any)) {
	visit(subject, value)
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			walkJSON(subject+within+key, field, visit)
		}
	case []any:
		for _, item := range value {
			walkJSON(subject+"[]", item, visit)
		}
	}
}

func jsonType(value any) string {
	switch value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case float64:
		return "number"
	case bool:
		return "boolean"
	}
	return "null"
}

// describeColumns gives each column's place too, since a spreadsheet's formulas find it by that.
func describeColumns(t *testing.T, all facts, subject, file string) {
	t.Helper()
	titles, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\ufeff"))).Read()
	gametest.Must(t, err)
	for i, title := range titles {
		all.add(subject+within+title, "column %d", i+1)
	}
}
