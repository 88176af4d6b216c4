package games_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

const module = "github.com/sabot-games/sabot/"

func shortName(folder string) string {
	return strings.TrimPrefix(strings.TrimPrefix(folder, module), "internal/")
}

// sources returns each package's files, without its tests.
func sources(t *testing.T) map[string][]*ast.File {
	files, root := map[string][]*ast.File{}, os.DirFS("../..")
	gametest.Must(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && (entry.Name()[0] == '.' || name == "node_modules") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, 0)
		files[shortName(path.Dir(name))] = append(files[shortName(path.Dir(name))], file)
		return err
	}))
	return files
}

func importsOf(files []*ast.File) (own, others []string) {
	for _, file := range files {
		for _, spec := range file.Imports {
			if name := strings.Trim(spec.Path.Value, `"`); strings.HasPrefix(name, module) {
				own = append(own, shortName(name))
			} else {
				others = append(others, name)
			}
		}
	}
	return own, others
}

func TestAGameHasNoInputOrOutputClockChanceOrGoroutine(t *testing.T) {
	all, reached := sources(t), map[string]bool{}
	var reach func(name string)
	reach = func(name string) {
		// The simulator runs a game's model on all cores, and no table calls it.
		if own, _ := importsOf(all[name]); !reached[name] && name != "core/odds" {
			reached[name] = true
			for _, imported := range own {
				reach(imported)
			}
		}
	}
	if reach("games"); !reached["baccarat"] || !reached["games/dice52"] {
		t.Fatalf("the games reach only %v", slices.Collect(maps.Keys(reached)))
	}
	reach("core/protection")
	outside := regexp.MustCompile(`^(os|net|log|database|syscall|context|runtime|crypto/rand)(/|$)`)
	for name := range reached {
		_, others := importsOf(all[name])
		if i := slices.IndexFunc(others, outside.MatchString); i >= 0 {
			t.Errorf("%s imports %s", name, others[i])
		}
		for _, file := range all[name] {
			for node := range ast.Preorder(file) {
				if impurity := impurityIn(node); impurity != "" {
					t.Errorf("%s has %s", name, impurity)
				}
			}
		}
	}
}

var impureCall = regexp.MustCompile(
	`^(time\.(Now|Since|Until|Sleep|After\w*|Tick|New\w+)|fmt\.(Print|Scan)\w*|rand\.(U?[iI]nt\w*|N|Float\w+|Perm|Shuffle))$`)

func impurityIn(node ast.Node) string {
	switch node := node.(type) {
	case *ast.GoStmt:
		return "a goroutine"
	case *ast.SelectorExpr:
		if from, isName := node.X.(*ast.Ident); isName && impureCall.MatchString(from.Name+"."+node.Sel.Name) || node.Sel.Name == "Go" {
			return "a call of " + node.Sel.Name
		}
	}
	return ""
}
