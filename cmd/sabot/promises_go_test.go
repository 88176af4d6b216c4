package main

import (
	"go/importer"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

const modulePrefix = "github.com/sabot-games/sabot/"

var publicPackages = []string{"card", "money", "baccarat", "baccarat/roads", "dice52"}

// describeGoAPI lists what the public packages export, as the type checker sees it.
func describeGoAPI(t *testing.T, all facts) {
	sources := importer.ForCompiler(token.NewFileSet(), "source", nil)
	for _, path := range publicPackages {
		library, err := sources.Import(modulePrefix + path)
		gametest.Must(t, err)
		for _, name := range library.Scope().Names() {
			if token.IsExported(name) {
				describeGoName(all, path+"."+name, library.Scope().Lookup(name))
			}
		}
	}
}

func describeGoName(all facts, subject string, object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		all.add(subject, "const %s = %s", goType(object.Type()), object.Val().ExactString())
	case *types.Var:
		all.add(subject, "var %s", goType(object.Type()))
	case *types.Func:
		all.add(subject, "%s", goType(object.Type()))
	case *types.TypeName:
		describeGoType(all, subject, object.Type())
		describeGoMethods(all, subject, object.Type())
	}
}

func describeGoType(all facts, subject string, named types.Type) {
	if types.Comparable(named) {
		all.add(subject, "comparable")
	}
	switch shape := named.Underlying().(type) {
	case *types.Struct:
		all.add(subject, "type struct")
		for i := range shape.NumFields() {
			field := shape.Field(i)
			if !field.Exported() {
				continue
			}
			all.add(subject+within+field.Name(), "field %s", goType(field.Type()))
			if field.Embedded() {
				all.add(subject+within+field.Name(), "embedded")
			}
			if tag := reflect.StructTag(shape.Tag(i)).Get("json"); tag != "" {
				all.add(subject+within+field.Name(), "in JSON %s", tag)
			}
		}
	case *types.Interface:
		all.add(subject, "type interface")
		// A caller's own implementation lacks any method that is added later.
		for method := range shape.Methods() {
			all.add(subject+within+method.Name(), demandsPresence)
		}
	default:
		all.add(subject, "type %s", goType(shape))
	}
}

// describeGoMethods lists a method of the value for the pointer too, so that a pointer receiver may become a value receiver.
func describeGoMethods(all facts, subject string, named types.Type) {
	for receiver, owner := range map[string]types.Type{"value": named, "pointer": types.NewPointer(named)} {
		for method := range types.NewMethodSet(owner).Methods() {
			if method.Obj().Exported() {
				all.add(subject+within+method.Obj().Name(), "method of the %s, %s", receiver, goType(method.Type()))
			}
		}
	}
}

// goType leaves out the names of a function's parameters and results, on which no caller depends.
func goType(of types.Type) string {
	signature, isFunction := of.(*types.Signature)
	if !isFunction {
		return strings.ReplaceAll(types.TypeString(of, nil), modulePrefix, "")
	}
	var generics strings.Builder
	for parameter := range signature.TypeParams().TypeParams() {
		generics.WriteString("[" + goType(parameter) + " " + goType(parameter.Constraint()) + "]")
	}
	unnamed := types.NewSignatureType(nil, nil, nil, withoutNames(signature.Params()), withoutNames(signature.Results()), signature.Variadic())
	return "func" + generics.String() + strings.ReplaceAll(strings.TrimPrefix(unnamed.String(), "func"), modulePrefix, "")
}

func withoutNames(tuple *types.Tuple) *types.Tuple {
	variables := slices.Collect(tuple.Variables())
	for i, variable := range variables {
		variables[i] = types.NewParam(token.NoPos, nil, "", variable.Type())
	}
	return types.NewTuple(variables...)
}
