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
	script, style, bundleErr := bundle(web.Sources, "main.ts")
	page, pageErr := fs.ReadFile(web.Sources, "index.html")
	if err := errors.Join(bundleErr, pageErr); err != nil {
		return nil, fmt.Errorf("cannot build the pages: %w", err)
	}
	mux := http.NewServeMux()
	index := newFile("text/html", page)
	mux.Handle("GET /{$}", index)
	mux.Handle("GET /tables/{id}", index)
	mux.Handle("GET /assets/main.js", newFile("text/javascript", script))
	mux.Handle("GET /assets/main.css", newFile("text/css", style))
	mux.Handle("GET /art/{name}", http.FileServerFS(web.Sources))
	return mux, nil
})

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
