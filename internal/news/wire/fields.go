package wire

import (
	"bytes"
	"encoding/json"
	"iter"
	"maps"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// EachField yields the fields of a JSON object in their order, without decoding their values, which are parts of text. It yields nothing
// unless text is one valid object. That is several times as fast as decoding into a map, and needs little stack.
func EachField(text []byte) iter.Seq2[string, json.RawMessage] {
	return func(yield func(string, json.RawMessage) bool) {
		if !IsObject(text) {
			return
		}
		gjson.ParseBytes(text).ForEach(func(name, value gjson.Result) bool {
			end := value.Index + len(value.Raw)
			return yield(name.Str, text[value.Index:end:end])
		})
	}
}

// IsObject reports whether text is one valid JSON object.
func IsObject(text []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && gjson.ValidBytes(text)
}

// FieldsOf returns a document's JSON field by field. The document must encode as an object.
func FieldsOf(document any) (map[string]json.RawMessage, error) {
	text, err := json.Marshal(document)
	return maps.Collect(EachField(text)), err
}

// TextOf returns the text of a JSON value that is known to be valid, or "" if it is not a string.
func TextOf(value json.RawMessage) string {
	if len(value) > 0 && value[0] == '"' && !bytes.ContainsRune(value, '\\') && utf8.Valid(value) {
		return string(value[1 : len(value)-1])
	}
	var text string
	_ = json.Unmarshal(value, &text)
	return text
}

// AppendField appends a field to a JSON object that lacks its closing brace.
func AppendField(object []byte, name string, value json.RawMessage) []byte {
	if len(object) > len("{") {
		object = append(object, ',')
	}
	object = append(AppendText(object, name), ':')
	return append(object, value...)
}
