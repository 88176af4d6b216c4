package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// jsonSchema is a schema of the OpenAPI description, by its keywords.
type jsonSchema map[string]any

// apiContent has a body's schema for each media type.
type apiContent map[string]struct{ Schema jsonSchema }

type apiOperation struct {
	Security   []map[string]any
	Parameters []struct {
		Name, In string
		Required bool
		Schema   jsonSchema
	}
	RequestBody struct {
		Required bool
		Content  apiContent
	}
	Responses map[string]struct {
		Headers map[string]any
		Content apiContent
	}
}

// limitKeywords are the keywords with which a schema narrows what a request may hold.
var limitKeywords = []string{
	"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength", "pattern",
	"minItems", "maxItems", "uniqueItems", "minProperties", "maxProperties",
}

// describeAPI lists the routes, fields, game commands and stream messages in the running server's OpenAPI description.
func describeAPI(t *testing.T, all facts) {
	description := apitest.Into[struct {
		Paths      map[string]map[string]apiOperation
		Components struct{ Schemas map[string]jsonSchema }
	}](install(t, "").serve().Get("/openapi.json"))
	answers := schemaWalk{facts: all, components: description.Components.Schemas}
	requests := answers
	requests.isRequest = true
	for address, operations := range description.Paths {
		for method, operation := range operations {
			route := routeName(method, address)
			all.add(route, "route")
			requests.describeRequest(route, operation)
			answers.describeAnswers(route, operation)
		}
	}
}

// describeAPINames lists the names in the OpenAPI description. They are never sent, but a client that is generated from
// the description takes the names of its types and methods from them.
func describeAPINames(t *testing.T, all facts) {
	description := apitest.Into[struct {
		Paths      map[string]map[string]struct{ OperationID string }
		Components struct{ Schemas map[string]any }
	}](install(t, "").serve().Get("/openapi.json"))
	for name := range description.Components.Schemas {
		all.add(name, "schema")
	}
	for address, operations := range description.Paths {
		for method, operation := range operations {
			all.add(routeName(method, address), "operation %s", operation.OperationID)
		}
	}
}

func routeName(method, address string) string {
	return strings.ToUpper(method) + " " + pathParameter.ReplaceAllString(address, "{}")
}

// pathParameter matches a parameter in a route. Its name is not sent, so it is no promise.
var pathParameter = regexp.MustCompile(`\{\w+\}`)

// schemaWalk follows references, so that a field is known by its path from the route and not by the name of its schema.
type schemaWalk struct {
	facts      facts
	components map[string]jsonSchema
	isRequest  bool
	// entered has the references that led here, to end the walk of a schema that contains itself.
	entered []string
}

func (w schemaWalk) describeRequest(route string, operation apiOperation) {
	isOpen := len(operation.Security) == 0 || slices.ContainsFunc(operation.Security, func(way map[string]any) bool { return len(way) == 0 })
	if !isOpen {
		w.facts.add(route, "demands a token")
	}
	inPath := 0
	for _, parameter := range operation.Parameters {
		name := parameter.Name
		if parameter.In == "path" {
			inPath++
			name = fmt.Sprint(inPath)
		}
		w.describe(route+within+parameter.In+" "+name, parameter.Schema, parameter.Required)
	}
	for mediaType, body := range operation.RequestBody.Content {
		w.describe(route+within+bodyName("request", mediaType), body.Schema, operation.RequestBody.Required)
	}
}

func (w schemaWalk) describeAnswers(route string, operation apiOperation) {
	for status, answer := range operation.Responses {
		w.facts.add(route, "answers %s", status)
		for header := range answer.Headers {
			w.facts.add(route+within+status, "header %s", header)
		}
		for mediaType, body := range answer.Content {
			w.describe(route+within+bodyName(status, mediaType), body.Schema, false)
		}
	}
}

func bodyName(name, mediaType string) string {
	return strings.TrimSuffix(name+" "+mediaType, " application/json")
}

func (w schemaWalk) describe(subject string, schema jsonSchema, isRequired bool) {
	if reference, isReference := schema["$ref"].(string); isReference {
		if !slices.Contains(w.entered, reference) {
			w.entered = append(slices.Clone(w.entered), reference)
			w.describe(subject, w.components[path.Base(reference)], isRequired)
		}
		return
	}
	w.describeValue(subject, schema, isRequired)
	properties, _ := schema["properties"].(map[string]any)
	for name := range properties {
		w.describe(subject+within+name, jsonSchema(properties).part(name), slices.Contains(schema.list("required"), any(name)))
	}
	if items := schema.part("items"); items != nil {
		w.describe(subject+"[]", items, false)
	}
	if values := schema.part("additionalProperties"); len(values) > 0 {
		w.describe(subject+within+"*", values, false)
	}
	for i, item := range slices.Concat(schema.list("anyOf"), schema.list("oneOf")) {
		choice, _ := item.(map[string]any)
		w.describe(subject+"("+choiceName(choice, i)+")", choice, false)
	}
}

func (w schemaWalk) describeValue(subject string, schema jsonSchema, isRequired bool) {
	kind := "any"
	if declared, isDeclared := schema["type"]; isDeclared {
		kind = fmt.Sprint(declared)
	}
	if schema["format"] == "date-time" {
		kind += " (date-time)"
	}
	if isRequired && !w.isRequest {
		kind += always
	}
	w.facts.add(subject, "%s", kind)
	for _, choice := range schema.list("enum") {
		w.facts.add(subject, "can be %v", choice)
	}
	if w.isRequest {
		w.describeDemands(subject, schema, isRequired)
	}
}

func (w schemaWalk) describeDemands(subject string, schema jsonSchema, isRequired bool) {
	if isRequired {
		w.facts.add(subject, demandsPresence)
	}
	if schema["enum"] != nil {
		w.facts.add(subject, "demands a listed value")
	}
	if value, hasDefault := schema["default"]; hasDefault {
		w.facts.add(subject, "default %v", value)
	}
	for _, keyword := range limitKeywords {
		if limit, isLimited := schema[keyword]; isLimited {
			w.facts.add(subject, "demands %s %v", keyword, limit)
		}
	}
}

// choiceName names a game command by its type. Any other choice is one game's shape of a field,
// and is named by its place, which follows the list of games.
func choiceName(choice jsonSchema, index int) string {
	if types := choice.part("properties").part("type").list("enum"); len(types) == 1 {
		return fmt.Sprint(types[0])
	}
	return fmt.Sprint("game ", index+1)
}

func (s jsonSchema) part(keyword string) jsonSchema {
	part, _ := s[keyword].(map[string]any)
	return part
}

func (s jsonSchema) list(keyword string) []any {
	list, _ := s[keyword].([]any)
	return list
}

var (
	refusalRow  = regexp.MustCompile(`(?m)^\| ([45]\d\d)\b[^|]*\|(.*)$`)
	refusalCode = regexp.MustCompile("`([a-z_]+)`")
)

// describeRefusals reads the manual's table of statuses and codes, on whichever page it is.
// The program cannot list its codes, and the server's tests hold that table to the source.
func describeRefusals(t *testing.T, all facts) {
	manual := os.DirFS("../../docs")
	gametest.Must(t, fs.WalkDir(manual, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".md" {
			return err
		}
		page, err := fs.ReadFile(manual, name)
		for _, row := range refusalRow.FindAllSubmatch(page, -1) {
			for _, code := range refusalCode.FindAllSubmatch(row[2], -1) {
				all.add(string(code[1]), "status %s", row[1])
			}
		}
		return err
	}))
}
