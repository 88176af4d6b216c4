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
	"strings"
	"sync"
	"time"

	"github.com/sabot-games/sabot/web"
)

// Handler returns the handler of the pages and their assets. The first call bundles them, and later calls wait for its result.
var Handler = sync.OnceValues(func() (http.Handler, error) {
	mux := http.NewServeMux()
	mux.Handle("GET /art/{name}", http.FileServerFS(web.Sources))
	mux.Handle("GET /dealer", http.RedirectHandler("/staff", http.StatusFound))
	err := errors.Join(
		addApp(mux, "main", "player/main.ts", "player/index.html", "/{$}", "/tables/{id}"),
		addApp(mux, "dealer", "dealer/main.ts", "dealer/index.html", "/staff", "/staff/tables/{id}"),
	)
	if err != nil {
		return nil, fmt.Errorf("cannot build the pages: %w", err)
	}
	return mux, nil
})

// addApp serves one HTML page at each of the paths, and the bundle of entry as /assets/NAME.js and /assets/NAME.css. The
// players' pages and the console are bundled separately, so that players never download the console.
func addApp(mux *http.ServeMux, name, entry, page string, paths ...string) error {
	script, style, bundleErr := bundle(web.Sources, entry)
	markup, pageErr := fs.ReadFile(web.Sources, page)
	for _, path := range paths {
		mux.Handle("GET "+path, newFile("text/html", markup))
	}
	mux.Handle("GET /assets/"+name+".js", newFile("text/javascript", script))
	mux.Handle("GET /assets/"+name+".css", newFile("text/css", style))
	return errors.Join(bundleErr, pageErr)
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
