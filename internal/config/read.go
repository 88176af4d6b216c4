package config

import (
	"fmt"

	"github.com/sabot-games/sabot/internal/base/textfile"
)

const largestFile = 1 << 20

// Load reads a settings file. With an empty path, it returns the defaults.
func Load(path string) (*Config, error) { return fromFile(path, Parse) }

// fromFile parses a file's text, and adds the file's path to any error. An empty path stands for an empty file.
func fromFile[Read any](path string, parse func([]byte) (Read, error)) (read Read, err error) {
	if path == "" {
		return parse(nil)
	}
	text, err := textfile.Read(path, largestFile)
	if err != nil {
		return read, fmt.Errorf("cannot read the settings: %w", err)
	}
	read, err = parse(text)
	if err != nil {
		return read, fmt.Errorf("%s, %w", path, err)
	}
	return read, nil
}

// Parse reads settings from TOML. A file without tables gets the default lobby. An error starts with the number of the
// line that it is about.
func Parse(text []byte) (*Config, error) {
	config, drafts, err := parseDrafts(text)
	if err != nil {
		return nil, err
	}
	for _, draft := range drafts {
		table, err := draft.setUp()
		if err != nil {
			return nil, draft.locate(err)
		}
		config.Tables = append(config.Tables, table)
	}
	config.Written = writtenIn(text)
	return config, nil
}
