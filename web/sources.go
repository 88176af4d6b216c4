// Package web holds the sources of Sabot's pages.
package web

import "embed"

// Sources is the pages' HTML, TypeScript and CSS. Its layout is not promised.
//
//go:embed index.html *.ts art dealer shell kit games locales
var Sources embed.FS
