package game

import (
	"cmp"
	"crypto/sha256"
	"encoding"
	"encoding/hex"
	"fmt"
	"reflect"
	"strings"
)

// ShapeOf describes the JSON of a type, with one line for each value in it, such as "bets.*: text". It names no Go type, so
// renaming one does not change the description. The type must not contain itself.
func ShapeOf(t reflect.Type) []string { return appendShape(nil, "", t) }

func appendShape(lines []string, path string, t reflect.Type) []string {
	if t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return append(lines, path+": text")
	}
	switch t.Kind() {
	case reflect.Pointer:
		return appendShape(lines, path, t.Elem())
	case reflect.Slice, reflect.Array:
		return appendShape(lines, path+"[]", t.Elem())
	case reflect.Map:
		return appendShape(lines, path+".*", t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			lines = appendField(lines, path, field)
		}
		return lines
	}
	return append(lines, fmt.Sprintf("%s: %s", path, t.Kind()))
}

func appendField(lines []string, path string, field reflect.StructField) []string {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	switch {
	case name == "-":
		return lines
	case field.Anonymous && name == "":
		return appendShape(lines, path, field.Type)
	case !field.IsExported():
		return lines
	}
	path += "." + cmp.Or(name, field.Name)
	if options != "" {
		// A question mark stands for a field that is left out when it is empty.
		path += "?"
	}
	return appendShape(lines, strings.TrimPrefix(path, "."), field.Type)
}

// fingerprintOf returns a short hash of a type's shape.
func fingerprintOf(t reflect.Type) string {
	hash := sha256.Sum256([]byte(strings.Join(ShapeOf(t), "\n")))
	return hex.EncodeToString(hash[:6])
}
