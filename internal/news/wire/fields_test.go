package wire_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sabot-games/sabot/internal/news/wire"
)

func FuzzEachFieldAgreesWithTheStandardLibrary(f *testing.F) {
	for _, text := range []string{
		`{}`, ` { "a" : 1 , "b" : [1, {"c": "}"}] , "a" : null } `, `{"\u0061\n": "\"\\", "b": -1.5e3, "c": true}`, "\n{\"a\":\tfalse\r}",
		`[{"a": 1}]`, `{"a": 1} {}`, `{"a": 01}`, `{"a"}`, `null`, ``, `"{"`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var want map[string]json.RawMessage
		isObject := json.Unmarshal(text, &want) == nil && want != nil
		got := maps.Collect(wire.EachField(text))
		if wire.IsObject(text) != isObject {
			t.Fatalf("%q: being an object is %t", text, isObject)
		}
		// The two mend a broken name in different ways, and no field of a message has one.
		for name := range want {
			if strings.ContainsRune(name, utf8.RuneError) {
				return
			}
		}
		if len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	})
}
