package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

// objectsIn returns the schemas of all objects with named fields that a part of the description has or refers to.
func objectsIn(part any, schemas map[string]any, seen map[string]bool) (objects []map[string]any) {
	switch part := part.(type) {
	case []any:
		for _, item := range part {
			objects = append(objects, objectsIn(item, schemas, seen)...)
		}
	case map[string]any:
		if name, isRef := strings.CutPrefix(fmt.Sprint(part["$ref"]), "#/components/schemas/"); isRef && !seen[name] {
			seen[name] = true
			return objectsIn(schemas[name], schemas, seen)
		}
		if _, isBool := part["additionalProperties"].(bool); isBool || part["properties"] != nil {
			objects = append(objects, part)
		}
		for _, value := range part {
			objects = append(objects, objectsIn(value, schemas, seen)...)
		}
	}
	return objects
}

type description struct {
	Tags  []struct{ Name, Description string }
	Paths map[string]map[string]struct {
		Tags                   []string
		RequestBody, Responses any
	}
	Components struct{ Schemas map[string]any }
}

func TestTheDescriptionLetsAnswersGrowAndKeepsRequestsStrict(t *testing.T) {
	t.Parallel()
	c := start(t, "")
	described := apitest.Into[description](c.Get("/openapi.json"))
	var requests, answers []any
	for _, operations := range described.Paths {
		for _, operation := range operations {
			requests = append(requests, operation.RequestBody)
			answers = append(answers, operation.Responses)
		}
	}
	for isOpen, parts := range map[bool][]any{false: requests, true: answers} {
		objects := objectsIn(parts, described.Components.Schemas, map[string]bool{})
		if len(objects) < 20 {
			t.Fatalf("only %d objects were found", len(objects))
		}
		for _, object := range objects {
			if object["additionalProperties"] != isOpen {
				t.Errorf("want additionalProperties to be %t in %.200s", isOpen, gametest.JSON(t, object))
			}
		}
	}
	c.Guest().Send(http.MethodPut, "/me/nickname", fields{"nickname": "Ana", "extra": 1}).Refused(422, "malformed")
}

func TestEveryOperationHasOneDescribedTag(t *testing.T) {
	t.Parallel()
	described := apitest.Into[description](start(t, "").Get("/openapi.json"))
	used := map[string]bool{}
	for path, operations := range described.Paths {
		for method, operation := range operations {
			if len(operation.Tags) != 1 {
				t.Fatalf("%s %s has the tags %q", method, path, operation.Tags)
			}
			used[operation.Tags[0]] = true
		}
	}
	for _, tag := range described.Tags {
		if !used[tag.Name] || tag.Description == "" {
			t.Errorf("the tag %+v is unused or has no description", tag)
		}
		delete(used, tag.Name)
	}
	if len(used) > 0 {
		t.Errorf("the tags %v are not declared", used)
	}
}
