// Package seeded runs property tests the same way every time.
package seeded

import (
	"flag"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Check runs a property test checks times, from a fixed seed. The flags -rapid.seed and -rapid.checks override the seed and
// the number. It works by setting those global flags, so tests that use it must not run in parallel with each other.
func Check(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	set := func(setting *flag.Flag, value string) {
		if err := setting.Value.Set(value); err != nil {
			t.Fatal(err)
		}
	}
	for name, value := range map[string]int{"rapid.seed": 1, "rapid.checks": checks} {
		if setting := flag.Lookup(name); setting.Value.String() == setting.DefValue {
			set(setting, strconv.Itoa(value))
			t.Cleanup(func() { set(setting, setting.DefValue) })
		}
	}
	rapid.Check(t, property)
}
