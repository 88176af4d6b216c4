package config

import (
	"bytes"
	"slices"

	"github.com/pelletier/go-toml/v2"
)

// ParseKeys reads a table's keys from TOML that has no [[table]] heading. An error starts with its line.
func ParseKeys(text string) (Keys, error) {
	// The sections are not needed. Splitting checks the limits on size, without which the TOML library could be very slow.
	if _, _, err := split([]byte(text)); err != nil {
		return nil, err
	}
	keys := Keys{}
	return keys, toml.Unmarshal([]byte(text), &keys)
}

// KeysText is the reverse of [ParseKeys].
func KeysText(keys Keys) (string, error) {
	text, err := marshal(withLists(keys, asRows))
	return string(text), err
}

// TablesText writes tables as they stand in a settings file.
func TablesText(tables ...Keys) ([]byte, error) {
	written := make([]Keys, len(tables))
	for i, table := range tables {
		written[i] = withLists(table, asRows)
	}
	return marshal(Keys{"table": written})
}

func marshal(document Keys) ([]byte, error) {
	var text bytes.Buffer
	err := toml.NewEncoder(&text).EnableMarshalerInterface().Encode(document)
	return text.Bytes(), err
}

// asRows converts a list that contains groups, such as a bet's lines, to [rows]. It returns any other list unchanged.
func asRows(list []any) any {
	if slices.ContainsFunc(list, isGroup) {
		return rows(list)
	}
	return list
}

func isGroup(value any) bool {
	_, is := value.(Keys)
	return is
}

// rows is a list that is written with one item on each line, as people type it. The library would give each item a heading.
type rows []any

func (r rows) MarshalTOML() ([]byte, error) {
	text := []byte("[\n")
	for _, row := range r {
		written, err := inline(row)
		if err != nil {
			return nil, err
		}
		text = append(text, "  "+written+",\n"...)
	}
	return append(text, ']'), nil
}

// inline writes a value on one line.
func inline(value any) (string, error) {
	var line bytes.Buffer
	err := toml.NewEncoder(&line).SetTablesInline(true).Encode(Keys{"value": value})
	return string(bytes.TrimSpace(bytes.TrimPrefix(line.Bytes(), []byte("value =")))), err
}
