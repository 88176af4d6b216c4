// Package pages serves the pages. It bundles their embedded sources at start-up, so building Sabot needs only Go.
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

// Handler returns the handler of the pages and their assets.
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

// addApp serves a page at some paths, and its bundle under a name. Players never load the console's.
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

type file struct {
	mediaType, tag    string
	plain, compressed []byte
}

func newFile(mediaType string, content []byte) *file {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = writer.Write(content) // Writing to memory cannot fail.
	_ = writer.Close()
	tag := fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content))
	return &file{mediaType: mediaType + "; charset=utf-8", tag: tag, plain: content, compressed: compressed.Bytes()}
}

func (f *file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", f.mediaType)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", f.tag)
	w.Header().Set("Vary", "Accept-Encoding")
	content := f.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		content = f.compressed
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
}
