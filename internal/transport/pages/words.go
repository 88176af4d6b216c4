package pages

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// languagesIn returns the codes of the languages that have a file in a locales folder, such as "de" for de.ts.
func languagesIn(sources fs.FS, folder string) (codes []string) {
	files, _ := fs.Glob(sources, folder+"/[a-z][a-z].ts") // The pattern is valid.
	for _, file := range files {
		codes = append(codes, strings.TrimSuffix(path.Base(file), ".ts"))
	}
	return codes
}

// localesFolders returns every folder named locales, except those under skipped.
func localesFolders(sources fs.FS, skipped string) (folders []string) {
	_ = fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error { // Embedded files can always be read.
		if name == skipped {
			return fs.SkipDir
		}
		if err == nil && entry.Name() == "locales" {
			folders = append(folders, name)
		}
		return err
	})
	return folders
}

// wordsEntry returns the source of a module that exports all of an app's words in one language, by the folder that they come
// from. So a language is added by adding files, and no list has to name them.
func wordsEntry(sources fs.FS, language, skipped string) string {
	var imports, fields strings.Builder
	for i, folder := range localesFolders(sources, skipped) {
		fmt.Fprintf(&imports, "import { %s as words%d } from %q;\n", language, i, "./"+folder+"/"+language+".ts")
		fmt.Fprintf(&fields, "%q: words%d, ", folder, i)
	}
	return imports.String() + "export default { " + fields.String() + "};"
}
