package pages

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// bundle returns one script and one style sheet from the source text entry and all that it imports. In the sources, each name in
// constants is replaced by its value, which is JSON.
func bundle(sources fs.FS, entry string, constants map[string]string) (script, style []byte, err error) {
	result := api.Build(api.BuildOptions{
		Stdin:   &api.StdinOptions{Contents: entry},
		Define:  constants,
		Plugins: []api.Plugin{readFrom(sources)},
		Bundle:  true,
		Outdir:  "assets",
		Format:  api.FormatESModule,
		Charset: api.CharsetUTF8,
		Engines: []api.Engine{
			{Name: api.EngineChrome, Version: "120"}, {Name: api.EngineFirefox, Version: "128"}, {Name: api.EngineSafari, Version: "17"},
		},
		MinifyIdentifiers: true,
		MinifyWhitespace:  true,
		MinifySyntax:      true,
	})
	if len(result.Errors) > 0 {
		return nil, nil, errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	for _, output := range result.OutputFiles {
		if strings.HasSuffix(output.Path, ".css") {
			style = output.Contents
		} else {
			script = output.Contents
		}
	}
	return script, style, nil
}

// readFrom returns a plugin that makes the bundler read from sources, and never from the disk. Every import must be a relative
// path with its extension.
func readFrom(sources fs.FS) api.Plugin {
	const namespace = "web"
	loaders := map[string]api.Loader{".ts": api.LoaderTS, ".css": api.LoaderCSS}
	return api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if args.Kind == api.ResolveCSSURLToken {
				return api.OnResolveResult{Path: args.Path, External: true}, nil
			}
			return api.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: namespace}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: namespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			text, err := fs.ReadFile(sources, args.Path)
			return api.OnLoadResult{Contents: new(string(text)), Loader: loaders[path.Ext(args.Path)]}, err
		})
	}}
}
