package main

import (
	"encoding/json"
	"fmt"
	"os"
)

// report is a result that can be printed as text or as JSON.
type report interface {
	Text() string
	Document() any
}

func printReport(r report, asJSON bool) error {
	if !asJSON {
		_, err := fmt.Print(r.Text())
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r.Document())
}

// writeSVG writes a picture to a file, or with "-" to standard output.
func writeSVG(path, picture string) error {
	if path == "-" {
		_, err := fmt.Print(picture)
		return err
	}
	if err := os.WriteFile(path, []byte(picture), 0o644); err != nil { //nolint:gosec // A picture is no secret.
		return fmt.Errorf("cannot write the picture: %w", err)
	}
	return nil
}
