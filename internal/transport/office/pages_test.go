package office

import (
	"io/fs"
	"regexp"
	"testing"
)

// All pages are parsed into one set, in which a later definition would silently replace an earlier one.
func TestNoTemplateIsDefinedTwice(t *testing.T) {
	paths, err := fs.Glob(files, "pages/*.html")
	if err != nil {
		t.Fatal(err)
	}
	definition := regexp.MustCompile(`{{-? *define "([^"]+)"`)
	definedIn := map[string]string{}
	for _, path := range paths {
		text, err := files.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range definition.FindAllStringSubmatch(string(text), -1) {
			name := found[1]
			if earlier := definedIn[name]; earlier != "" {
				t.Errorf("%q is defined in %s and in %s", name, earlier, path)
			}
			definedIn[name] = path
		}
	}
	if definedIn["top"] == "" {
		t.Error("the frame's own definition was not found")
	}
}
