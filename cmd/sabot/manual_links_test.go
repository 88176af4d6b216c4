package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

var (
	fencedBlock     = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	inlineCode      = regexp.MustCompile("`[^`\n]*`")
	markdownLink    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*?)\r?$`)
	notInAnchors    = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchorsOf returns the anchors that GitHub gives a page's headings. A heading that repeats gets -1, -2 and so on.
func anchorsOf(page string) []string {
	var anchors []string
	seen := map[string]int{}
	for _, heading := range markdownHeading.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		words := notInAnchors.ReplaceAllString(strings.ToLower(heading[1]), "")
		anchor := strings.ReplaceAll(words, " ", "-")
		if seen[anchor] == 0 {
			anchors = append(anchors, anchor)
		} else {
			anchors = append(anchors, fmt.Sprintf("%s-%d", anchor, seen[anchor]))
		}
		seen[anchor]++
	}
	return anchors
}

// relativeLinksOf returns the targets of a page's links and pictures, except those on other sites.
func relativeLinksOf(t *testing.T, files fs.FS, name string) []string {
	t.Helper()
	page, err := fs.ReadFile(files, name)
	gametest.Must(t, err)
	prose := inlineCode.ReplaceAllString(fencedBlock.ReplaceAllString(string(page), ""), "")
	var links []string
	for _, link := range markdownLink.FindAllStringSubmatch(prose, -1) {
		if !strings.Contains(link[1], "://") {
			links = append(links, link[1])
		}
	}
	return links
}

// resolveLink returns the file and the anchor that a link on a page points to.
func resolveLink(page, link string) (file, anchor string) {
	file, anchor, _ = strings.Cut(link, "#")
	if file == "" {
		return page, anchor
	}
	return path.Join(path.Dir(page), file), anchor
}

func linkLeadsSomewhere(files fs.FS, page, link string) bool {
	file, anchor := resolveLink(page, link)
	if anchor == "" {
		_, err := fs.Stat(files, file)
		return err == nil
	}
	target, err := fs.ReadFile(files, file)
	return err == nil && slices.Contains(anchorsOf(string(target)), anchor)
}

func brokenLinksOf(t *testing.T, files fs.FS, page string) []string {
	t.Helper()
	return slices.DeleteFunc(relativeLinksOf(t, files, page), func(link string) bool {
		return linkLeadsSomewhere(files, page, link)
	})
}

func manualPages(t *testing.T, project fs.FS) []string {
	t.Helper()
	var pages []string
	gametest.Must(t, fs.WalkDir(project, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			pages = append(pages, name)
		}
		return err
	}))
	return pages
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	t.Parallel()
	project := os.DirFS("../..")
	for _, page := range append(manualPages(t, project), "README.md") {
		for _, link := range brokenLinksOf(t, project, page) {
			t.Errorf("%s links to %s, which does not exist", page, link)
		}
	}
}

func TestTheManualsIndexListsEveryPage(t *testing.T) {
	t.Parallel()
	const index = "docs/README.md"
	project := os.DirFS("../..")
	listed := map[string]bool{index: true}
	for _, link := range relativeLinksOf(t, project, index) {
		file, _ := resolveLink(index, link)
		listed[file] = true
	}
	for _, page := range manualPages(t, project) {
		if !listed[page] {
			t.Errorf("%s does not list %s", index, page)
		}
	}
}

func TestTheManualsLinkCheckFindsBrokenLinks(t *testing.T) {
	t.Parallel()
	const links = "# Top\n" +
		"[a](#top) [b](../b.md#a-tables-risk) [c](../b.md#twice-1) [d](https://example.org) `x[0](y)`\n" +
		"[e](b.md) [f](#bottom) [g](../b.md#comment) [h](../b.md#twice-2)\n"
	files := fstest.MapFS{
		"docs/a.md": {Data: []byte(links)},
		"b.md":      {Data: []byte("## A table's `risk`\n## Twice\n## Twice\n```sh\n# comment\n```\n")},
	}
	got := brokenLinksOf(t, files, "docs/a.md")
	want := []string{"b.md", "#bottom", "../b.md#comment", "../b.md#twice-2"}
	if !slices.Equal(got, want) {
		t.Errorf("the broken links are %q, want %q", got, want)
	}
}
