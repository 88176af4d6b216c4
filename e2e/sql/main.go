// Command sql runs statements on an SQLite file, so that a browser test can cause a real fault in a running server.
package main

import (
	"context"
	"database/sql"
	"log"
	"os"

	_ "modernc.org/sqlite" // the "sqlite" driver
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: sql FILE STATEMENTS")
	}
	db, err := sql.Open("sqlite", os.Args[1]+"?_pragma=busy_timeout(10000)")
	if err == nil {
		_, err = db.ExecContext(context.Background(), os.Args[2]) //nolint:gosec // Running the caller's SQL is this test helper's job.
	}
	if err != nil {
		log.Fatal(err)
	}
}
