package api_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

type schema struct {
	Ref         string `json:"$ref"`
	Type        any
	Description string
	Enum        []string
	Items       *schema
	Properties  map[string]*schema
	Required    []string
	OneOf       []*schema
	AnyOf       []*schema
	Additional  json.RawMessage `json:"additionalProperties"`
}

// The pages' types come from the server's own OpenAPI description, so neither can drift from the Go types.
func TestThePagesTypesAreThoseOfTheAPI(t *testing.T) {
	description := apitest.Into[struct {
		Components struct{ Schemas map[string]*schema }
	}](start(t, "").Get("/openapi.json"))

	var text strings.Builder
	text.WriteString("// Code generated from the Go types by `make generate`. DO NOT EDIT.\n")
	schemas := description.Components.Schemas
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		fmt.Fprintf(&text, "\nexport type %s = %s;\n", name, typeScript(schemas[name], ""))
	}
	const path = "../../../web/wire.ts"
	if *gametest.Update {
		if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if stored, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(stored), "\r", "") != text.String() {
		t.Errorf("web/wire.ts is out of date: run make generate (%v)", err)
	}
}

func typeScript(s *schema, indent string) string {
	var choices []string
	for _, choice := range s.OneOf {
		choices = append(choices, typeScript(choice, indent))
	}
	for _, value := range s.Enum {
		choices = append(choices, fmt.Sprintf("%q", value))
	}
	kind := fmt.Sprint(s.Type)
	switch {
	case s.Ref != "":
		return s.Ref[strings.LastIndexByte(s.Ref, '/')+1:]
	case len(choices) > 0:
		return strings.Join(choices, " | ")
	case kind == "array":
		return typeScript(s.Items, indent) + "[]"
	case kind == "object":
		return objectType(s, indent)
	case strings.Contains(kind, "integer") || kind == "number":
		return "number"
	case strings.Contains(kind, "string"):
		return "string"
	case kind == "boolean":
		return kind
	}
	// The code that all games share cannot know the type of a field that each game fills in.
	return "unknown"
}

func objectType(s *schema, indent string) string {
	if values := new(schema); json.Unmarshal(s.Additional, values) == nil {
		return "Record<string, " + typeScript(values, indent) + ">"
	}
	inner := indent + "  "
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		property, optional := s.Properties[name], "?"
		if slices.Contains(s.Required, name) {
			optional = ""
		}
		if property.Description != "" {
			fmt.Fprintf(&text, "%s/** %s */\n", inner, property.Description)
		}
		fmt.Fprintf(&text, "%s%s%s: %s;\n", inner, name, optional, typeScript(property, inner))
	}
	return "{\n" + text.String() + indent + "}"
}
