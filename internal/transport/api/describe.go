package api

import (
	"cmp"
	"maps"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/casing"

	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/games"
	"github.com/sabot-games/sabot/internal/news/wire"
)

const schemaPrefix = "#/components/schemas/"

// releasedNames maps the name of a Go type to the schema name that a release gave it, where the two differ. Schema names must
// not change, because generated clients use them.
var releasedNames = map[string]string{"LobbySummary": "Glance", "LimitRequest": "Wish"}

// prefixOf returns the word that starts a type's schema name, such as "Fair" in FairRecord. It keeps types of the same name
// apart: every game has a View, and several packages have a Record.
func prefixOf(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	_, folder, _ := strings.Cut(t.PkgPath(), "/internal/")
	if folder == "core/fair" {
		return "Fair"
	}
	if inGames, isGame := strings.CutPrefix(folder, "games/"); isGame {
		return cmp.Or(games.SchemaPrefixes[inGames], casing.Camel(path.Base(folder)))
	}
	return ""
}

func newRegistry() huma.Registry {
	registry := huma.NewMapRegistry(schemaPrefix, func(t reflect.Type, hint string) string {
		name := huma.DefaultSchemaNamer(t, hint)
		return prefixOf(t) + cmp.Or(releasedNames[name], name)
	})
	for _, list := range games.TextLists {
		registry.RegisterTypeAlias(list, reflect.TypeFor[[]string]())
	}
	return registry
}

// describeGames adds each game's types to the fields that differ by game, such as Table.view, and adds each game's commands.
func describeGames(api *huma.OpenAPI) {
	registry := api.Components.Schemas
	commands := &huma.Schema{}
	for _, g := range games.All {
		describeShapes(registry, g.Shapes)
		commands.AnyOf = append(commands.AnyOf, describeCommands(registry, g))
	}
	api.Paths[commandsPath].Post.RequestBody.Content = map[string]*huma.MediaType{"application/json": {Schema: commands}}
}

// nullSchema describes a document that a game does not have, such as its summary in the lobby.
var nullSchema = &huma.Schema{Type: "null"}

func describeShapes(registry huma.Registry, shapes game.Shapes) {
	for _, part := range []struct {
		shape  any
		fields []string
	}{
		{shapes.Rules, []string{"Table.rules"}},
		{shapes.LobbySummary, []string{"Table.glance", "Listing.glance"}},
		{shapes.View, []string{"Table.view"}},
		{shapes.PlayerView, []string{"Table.you", "Standing.you"}},
		{shapes.Record, []string{"PlayedRound.record"}},
		{shapes.Terms, []string{"PlayedRound.terms"}},
		{shapes.Detail, []string{"PlayedRound.detail"}},
		{shapes.Shown, []string{"FairShownRound.shown"}},
	} {
		schema := nullSchema
		if part.shape != nil {
			schema = registry.Schema(reflect.TypeOf(part.shape), true, "")
		}
		for _, field := range part.fields {
			document, name, _ := strings.Cut(field, ".")
			property := registry.Map()[document].Properties[name]
			if !slices.Contains(property.AnyOf, schema) {
				property.AnyOf = append(property.AnyOf, schema)
			}
		}
	}
}

func describeCommands(registry huma.Registry, g *game.Game) *huma.Schema {
	commands := &huma.Schema{Description: "The commands of " + g.Name + "."}
	for _, move := range g.Moves {
		schema := huma.SchemaFromType(registry, reflect.TypeOf(move.Zero))
		schema.Title = move.Name
		schema.Description = move.Doc + " Sent by a " + string(move.Role) + "."
		schema.Properties["type"] = &huma.Schema{Type: huma.TypeString, Enum: []any{move.Name}}
		schema.Properties["id"] = &huma.Schema{
			Type: huma.TypeString, MinLength: new(1), MaxLength: new(wire.LongestID),
			Description: "The sender's own name for the command. Sent again with it, a command counts once.",
		}
		schema.Properties["round"] = &huma.Schema{Type: huma.TypeString, Description: "Copied from the table."}
		schema.Required = slices.Concat([]string{"id", "round", "type"}, schema.Required)
		commands.OneOf = append(commands.OneOf, schema)
	}
	name := prefixOf(reflect.TypeOf(g.Shapes.View)) + "Command"
	registry.Map()[name] = commands
	return &huma.Schema{Ref: schemaPrefix + name}
}

func describeStreams(api *huma.OpenAPI) {
	many := route{"GET " + streamPath, "stream", forAnyone, "WebSocket: the lobby and any number of tables"}.operation()
	many.Description = `The client sends {"type": "subscribe", "table_id": "…"} or {"type": "subscribe", "lobby": true}, ` +
		`the same with "unsubscribe", and commands as for POST ` + commandsPath + ` with a "table_id" added.`
	addStream(api, many)

	one := route{"GET " + tableStreamPath, "stream-table", forAnyone, "WebSocket: the table, then every change"}.operation()
	one.Description = `The client sends commands as for POST ` + commandsPath + `.`
	one.Parameters = []*huma.Param{{Name: "id", In: "path", Required: true, Schema: &huma.Schema{Type: huma.TypeString}}}
	addStream(api, one)
}

// addStream adds a WebSocket route, with what both of them have in common.
func addStream(api *huma.OpenAPI, op huma.Operation) {
	op.Description += ` It can also send {"type": "ping"}. Its first message can be {"type": "auth", "token": "…"}.`
	op.Parameters = append(op.Parameters, &huma.Param{
		Name: "auth", In: "query", Schema: &huma.Schema{Type: huma.TypeString, Enum: []any{"message"}},
		Description: "The server sends nothing until the first message has signed in.",
	})
	message := api.Components.Schemas.Schema(reflect.TypeFor[wire.Message](), true, "")
	op.Responses = map[string]*huma.Response{"101": {
		Description: http.StatusText(http.StatusSwitchingProtocols) + ". Each text message from the server is one of these.",
		Content:     map[string]*huma.MediaType{"application/json": {Schema: message}},
	}}
	api.AddOperation(&op)
}

// allowAddedFields allows unknown fields in every answer, so that a client which validates answers accepts the fields that later
// releases add. Requests stay strict: the library checks them against their schemas, and a misspelt field must be refused.
func allowAddedFields(api *huma.OpenAPI) {
	seen := map[*huma.Schema]bool{}
	for _, item := range api.Paths {
		for _, op := range []*huma.Operation{item.Get, item.Head, item.Post, item.Put, item.Patch, item.Delete, item.Options} {
			if op == nil {
				continue
			}
			for _, response := range op.Responses {
				for _, content := range response.Content {
					openSchema(api.Components.Schemas, content.Schema, seen)
				}
			}
		}
	}
}

// openSchema allows further fields in a schema and in all that it contains or refers to.
func openSchema(registry huma.Registry, schema *huma.Schema, seen map[*huma.Schema]bool) {
	if schema == nil || seen[schema] {
		return
	}
	seen[schema] = true
	parts := slices.Concat(slices.Collect(maps.Values(schema.Properties)), schema.AnyOf, schema.OneOf, schema.AllOf)
	parts = append(parts, schema.Items, registry.SchemaFromRef(schema.Ref))
	switch additional := schema.AdditionalProperties.(type) {
	case bool:
		schema.AdditionalProperties = true
	case *huma.Schema:
		parts = append(parts, additional)
	}
	for _, part := range parts {
		openSchema(registry, part, seen)
	}
}
