package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// facts is a set of lines of the form "subject: statement", such as "GET /me > 200 > name: string, always".
// A subject is a path from something that users name, such as a route or a command, and never has an internal name in it.
//
// Most statements offer something, and must stay. One that starts with "demands" restricts the caller instead,
// so it may go or become looser, but may not appear or become tighter.
type facts map[string]bool

const (
	// within separates the steps of a subject.
	within = " > "
	// always ends the statement about a field that no answer leaves out. A field may gain it, and may not lose it.
	always = ", always"
	// demandsPresence is the statement about an input that cannot be left out.
	demandsPresence = "demands presence"
)

func (f facts) add(subject, format string, args ...any) {
	f[strings.TrimSpace(subject+": "+fmt.Sprintf(format, args...))] = true
}

func factsIn(text string) facts {
	all := facts{}
	for line := range strings.Lines(text) {
		all[strings.TrimSpace(line)] = true
	}
	return all
}

// bySubject returns the sorted statements about each subject.
func (f facts) bySubject() map[string][]string {
	statements := map[string][]string{}
	for fact := range f {
		subject, statement, _ := strings.Cut(fact, ": ")
		statements[subject] = append(statements[subject], statement)
		slices.Sort(statements[subject])
	}
	return statements
}

// brokenPromises returns a sentence for each difference that could stop a program that was written against a release.
func brokenPromises(promised, today facts) (broken []string) {
	then, now := promised.bySubject(), today.bySubject()
	for fact := range promised {
		subject, statement, _ := strings.Cut(fact, ": ")
		switch {
		case isDemand(statement) || today[fact] || today[fact+always]:
		case isListedValue(statement) && now[subject] != nil && !slices.ContainsFunc(now[subject], isListedValue):
			// The list has gone, so every value is allowed.
		case now[subject] == nil:
			broken = append(broken, "gone: "+fact)
		default:
			broken = append(broken, fmt.Sprintf("changed: %s (today: %s)", fact, strings.Join(now[subject], "; ")))
		}
	}
	for fact := range today {
		subject, statement, _ := strings.Cut(fact, ": ")
		// A demand on something new affects no old caller, unless that caller must now supply the new thing.
		affectsOldCallers := then[subject] != nil || statement == demandsPresence && then[parentOf(subject)] != nil
		wasImplied := slices.ContainsFunc(then[subject], func(earlier string) bool { return impliesDemand(earlier, statement) })
		if isDemand(statement) && affectsOldCallers && !wasImplied {
			broken = append(broken, "stricter: "+fact)
		}
	}
	slices.Sort(broken)
	return broken
}

func isListedValue(statement string) bool { return strings.HasPrefix(statement, "can be ") }

func isDemand(statement string) bool { return strings.HasPrefix(statement, "demands ") }

func parentOf(subject string) string { return subject[:max(strings.LastIndex(subject, within), 0)] }

// impliesDemand reports whether all that met an earlier demand, such as "demands maxLength 40", also meets a later one.
func impliesDemand(earlier, later string) bool {
	earlierKind, earlierBound, earlierErr := boundOf(earlier)
	laterKind, laterBound, laterErr := boundOf(later)
	switch {
	case earlierErr != nil || laterErr != nil || earlierKind != laterKind:
		return earlier == later
	case strings.Contains(strings.ToLower(laterKind), "max"):
		return laterBound >= earlierBound
	case strings.Contains(strings.ToLower(laterKind), "min"):
		return laterBound <= earlierBound
	}
	return earlier == later
}

func boundOf(demand string) (kind string, bound float64, err error) {
	kind, number, _ := strings.Cut(strings.TrimPrefix(demand, "demands "), " ")
	bound, err = strconv.ParseFloat(number, 64)
	return kind, bound, err
}

func TestOnlyAChangeThatCanStopAnOldCallerBreaksAPromise(t *testing.T) {
	t.Parallel()
	const promised = `in: object
		in > name: string
		in > name: demands presence
		in > name: demands minLength 2
		in > name: demands maxLength 40
		in > note: string
		in > kind: string
		in > kind: can be a
		out > id: integer, always
		out > next: string`
	for name, change := range map[string]struct{ remove, add, want string }{
		"nothing":                   {},
		"a new answer field":        {add: "out > more: string, always"},
		"a new optional input":      {add: "in > tag: string\nin > tag: demands maxLength 9"},
		"a demand in a new input":   {add: "in > tag: object\nin > tag > id: string\nin > tag > id: demands presence"},
		"an input becomes optional": {remove: "in > name: demands presence"},
		"a field is always there":   {remove: "out > next: string", add: "out > next: string, always"},
		"a higher maximum":          {remove: "in > name: demands maxLength 40", add: "in > name: demands maxLength 100"},
		"a lower minimum":           {remove: "in > name: demands minLength 2", add: "in > name: demands minLength 1"},
		"a list becomes free text":  {remove: "in > kind: can be a"},

		"a listed value goes": {"in > kind: can be a", "in > kind: can be b", "changed: in > kind: can be a (today: can be b; string)"},
		"a field goes":        {remove: "out > next: string", want: "gone: out > next: string"},
		"another type":        {"out > next: string", "out > next: integer", "changed: out > next: string (today: integer)"},
		"a field may be left out": {
			"out > id: integer, always", "out > id: integer", "changed: out > id: integer, always (today: integer)",
		},
		"a new required input":      {add: "in > tag: string\nin > tag: demands presence", want: "stricter: in > tag: demands presence"},
		"an input becomes required": {add: "in > note: demands presence", want: "stricter: in > note: demands presence"},
		"a new limit":               {add: "in > note: demands maxLength 9", want: "stricter: in > note: demands maxLength 9"},
		"a new pattern":             {add: "in > name: demands pattern ^a", want: "stricter: in > name: demands pattern ^a"},
		"a lower maximum": {
			"in > name: demands maxLength 40", "in > name: demands maxLength 5", "stricter: in > name: demands maxLength 5",
		},
		"a higher minimum": {
			"in > name: demands minLength 2", "in > name: demands minLength 10", "stricter: in > name: demands minLength 10",
		},
	} {
		today := factsIn(promised + "\n" + change.add)
		delete(today, change.remove)
		if got := strings.Join(brokenPromises(factsIn(promised), today), "\n"); got != change.want {
			t.Errorf("%s: got %q, want %q", name, got, change.want)
		}
	}
}
