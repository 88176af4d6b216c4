// Package pages serves the players' pages and the dealer's console. Their TypeScript and CSS are embedded in the program and
// bundled at start-up, so building Sabot needs only Go.
package pages

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sabot-games/sabot/web"
)

// app is one of the two sets of pages. They are bundled separately, so that players never download the console.
type app struct {
	// name starts the file names of its assets, as in /assets/main.js.
	name string
	// folder has the app's main.ts and index.html. otherFolder is the other app's folder, whose translations are left out.
	folder, otherFolder string
	// ownWords is the locales folder whose files decide which languages the app offers.
	ownWords string
	paths    []string
}

var (
	players = app{
		name: "main", folder: "player", otherFolder: "dealer", ownWords: "locales", paths: []string{"/{$}", "/tables/{id}", "/multi"},
	}
	console = app{
		name: "dealer", folder: "dealer", otherFolder: "player", ownWords: "dealer/locales", paths: []string{"/staff", "/staff/tables/{id}"},
	}
)

// Handler returns the handler of the pages and their assets. The first call bundles them, and later calls wait for its result.
var Handler = sync.OnceValues(func() (http.Handler, error) {
	mux := http.NewServeMux()
	mux.Handle("GET /art/{name}", http.FileServerFS(web.Sources))
	mux.Handle("GET /dealer", http.RedirectHandler("/staff", http.StatusFound))
	mux.Handle("GET /lobby", http.RedirectHandler("/", http.StatusFound))
	manifest, manifestErr := fs.ReadFile(web.Sources, "player/manifest.json")
	mux.Handle("GET /manifest.webmanifest", newFile("application/manifest+json", manifest))
	playersPage, playersErr := players.addTo(mux)
	_, consoleErr := console.addTo(mux)
	scriptsErr := errors.Join(addScript(mux, "office", "office/main.ts"), addScript(mux, "too-old", "kit/too-old.ts"))
	mux.Handle("GET /", notFound(playersPage))
	if err := errors.Join(manifestErr, playersErr, consoleErr, scriptsErr); err != nil {
		return nil, fmt.Errorf("cannot build the pages: %w", err)
	}
	return mux, nil
})

// addScript serves a script that belongs to neither app.
func addScript(mux *http.ServeMux, name, source string) error {
	script, _, err := bundle(web.Sources, fmt.Sprintf("import %q;", "./"+source), nil)
	mux.Handle("GET /assets/"+name+".js", newFile("text/javascript", script))
	return err
}

// addTo serves the app's one HTML page at each of its paths, and its script, style sheet and words under /assets. It returns
// that page.
func (a app) addTo(mux *http.ServeMux) (markup []byte, err error) {
	languages := languagesIn(web.Sources, a.ownWords)
	for _, language := range languages {
		words, _, err := bundle(web.Sources, wordsEntry(web.Sources, language, a.otherFolder), nil)
		if err != nil {
			return nil, err
		}
		mux.Handle("GET /assets/"+a.name+"."+language+".js", newFile("text/javascript", words))
	}
	constants := map[string]string{"APP_NAME": strconv.Quote(a.name), "LANGUAGES": strconv.Quote(strings.Join(languages, " "))}
	script, style, bundleErr := bundle(web.Sources, fmt.Sprintf("import %q;", "./"+a.folder+"/main.ts"), constants)
	markup, pageErr := fs.ReadFile(web.Sources, a.folder+"/index.html")
	for _, path := range a.paths {
		mux.Handle("GET "+path, newFile("text/html", markup))
	}
	mux.Handle("GET /assets/"+a.name+".js", newFile("text/javascript", script))
	mux.Handle("GET /assets/"+a.name+".css", newFile("text/css", style))
	return markup, errors.Join(bundleErr, pageErr)
}

// notFound answers a browser with the players' page, which says in their language that the address leads nowhere.
func notFound(markup []byte) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.Header.Get("Accept"), "text/html") {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(markup) // The client may have gone.
	})
}

// file is a page or an asset, held in memory both plain and gzipped.
type file struct {
	mediaType, etag   string
	plain, compressed []byte
}

func newFile(mediaType string, content []byte) *file {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write(content) // Writing to memory cannot fail.
	_ = writer.Close()
	etag := fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content))
	return &file{mediaType: mediaType + "; charset=utf-8", etag: etag, plain: content, compressed: compressed.Bytes()}
}

func (f *file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", f.mediaType)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", f.etag)
	w.Header().Set("Vary", "Accept-Encoding")
	content := f.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		content = f.compressed
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
