package store

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// tablesOf returns the tables that both engines have in a format, each after the tables that it refers to.
func tablesOf(format int64) []string {
	tables := []string{
		"installation", "players", "operator_keys", "launches", "staff", "invitations", "tokens", "accounts", "books", "snapshots",
		"journal", "transfers", "payments", "receipts", "terms", "rounds", "results", "corrections", "incidents", "disclosures",
		"prizes", "last_bets", "chat", "staff_log",
	}
	if format == 1 {
		return append(tables, "takings")
	}
	return append(tables,
		"turnover", "catalogue", "days", "second_factors", "approvals", "refusals", "notes",
		"operators", "rates", "statement_lines", "statements", "statement_progress", "protection_changes", "round_links",
		"wallet_players", "wallet_calls", "signing_keys", "recordings", "recording_holds", "video_key", "video_publishers",
		"log_texts", "waiting_breaks", "sessions", "progress", "risk_memory", "pay_tables", "alerts", "alert_notes", "webhook_calls", "jackpot",
	)
}

// Move copies an SQLite database into an empty PostgreSQL one, whole or not at all. No server may be using either.
// The source is then marked so that it cannot be opened again.
func Move(ctx context.Context, from, to *Store) error {
	if err := from.Read(ctx, func(source *Tx) error { return to.fillFrom(ctx, source) }); err != nil {
		return err
	}
	if err := from.Write(ctx, func(tx *Tx) error { return tx.Exec(`UPDATE installation SET moved = 1`) }); err != nil {
		return fmt.Errorf("the copy is whole, but the data folder could not be marked, so make sure that no server starts on it: %w", err)
	}
	return nil
}

// UpgradedCopy copies the database into an empty folder, and migrates the copy to the latest format. The database itself stays
// as it is, so an older server can go on using it.
func (s *Store) UpgradedCopy(ctx context.Context, folder string) (*Store, error) {
	if err := s.copyTo(ctx, filepath.Join(folder, FileName)); err != nil {
		return nil, err
	}
	return Open(ctx, Where{Folder: folder}, ToServe)
}

// copyIntoFolder copies the database, row by row, into a new SQLite file of the same format.
func (s *Store) copyIntoFolder(ctx context.Context, folder string) error {
	return s.Read(ctx, func(source *Tx) error {
		format, err := source.format()
		if err != nil {
			return err
		}
		if err := createFile(ctx, filepath.Join(folder, FileName), format); err != nil {
			return err
		}
		copied, err := Open(ctx, Where{Folder: folder}, ToPrepare)
		if err != nil {
			return err
		}
		return errors.Join(copied.fillFrom(ctx, source), copied.Close())
	})
}

// fillFrom copies all of source in one transaction, which may take as long as it needs.
func (s *Store) fillFrom(ctx context.Context, source *Tx) error {
	session, err := s.engine.begin(ctx, filling)
	if err != nil {
		return err
	}
	defer session.end()
	tx := &Tx{store: s, session: session, writes: true}
	if err := tx.Lock(writerLock); err != nil {
		return err
	}
	format, err := tx.format()
	if err != nil {
		return err
	}
	tables := tablesOf(format)
	if err := forEach(tables, tx.requireEmpty); err != nil {
		return err
	}
	if err := tx.requireFormatOf(source); err != nil {
		return err
	}
	for _, table := range tables {
		if err := tx.copyTable(source, table); err != nil {
			return fmt.Errorf("copying %s: %w", table, err)
		}
	}
	return session.commit()
}

func (tx *Tx) requireEmpty(table string) error {
	var used bool
	err := tx.One(`SELECT EXISTS (SELECT 1 FROM `+table+`)`, nil, &used)
	if used {
		return errors.New("the PostgreSQL database has been used already, and a move replaces nothing: make a new one")
	}
	return err
}

func (tx *Tx) requireFormatOf(source *Tx) error {
	from, fromErr := source.format()
	to, toErr := tx.format()
	if err := errors.Join(fromErr, toErr); err != nil {
		return err
	}
	if from != to {
		return fmt.Errorf("a database of format %d cannot be copied into one of format %d", from, to)
	}
	return nil
}

func (tx *Tx) copyTable(source *Tx, table string) error {
	definitions, err := source.definitionsOf(table)
	if err != nil {
		return err
	}
	rows := NewBulkRows(pageRows, strings.Join(definitions, ", "))
	row := make([]any, len(definitions))
	columns := make([]any, len(definitions))
	for i := range row {
		columns[i] = &row[i]
	}
	flush := func() error {
		defer func() { rows.values = rows.values[:0] }()
		return tx.Insert(table, rows, "")
	}
	err = source.Each(`SELECT `+rows.names()+` FROM `+table, nil, columns, func() error {
		for _, value := range row {
			// SQLite's driver reads empty bytes as nil, and would write that as null.
			if bytes, isBytes := value.([]byte); isBytes && len(bytes) == 0 {
				value = []byte{}
			}
			rows.Add(value)
		}
		if len(rows.values) < pageRows*len(row) {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	if err := flush(); err != nil {
		return err
	}
	return tx.continueNumbering(table, rows.columns[0].name)
}

// definitionsOf returns a table's columns as [NewBulkRows] takes them, such as "balance BIGINT".
func (tx *Tx) definitionsOf(table string) ([]string, error) {
	// The source of a copy is a reading transaction, which is never a pipeline.
	rows, err := tx.session.(plainSession).query(`SELECT * FROM `+table+` LIMIT 0`, nil)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	kinds := map[string]string{"INTEGER": "BIGINT", "INT8": "BIGINT", "TEXT": "TEXT", "BLOB": "BYTEA", "BYTEA": "BYTEA"}
	var definitions []string
	for _, c := range columns {
		definitions = append(definitions, c.Name()+" "+kinds[c.DatabaseTypeName()])
	}
	return definitions, errors.Join(err, rows.Err())
}

// continueNumbering sets the PostgreSQL sequence of a table's first column, if it has one, to go on after the copied rows.
func (tx *Tx) continueNumbering(table, firstColumn string) error {
	if !tx.store.shared {
		return nil
	}
	var sequence string
	if err := tx.One(`SELECT coalesce(pg_get_serial_sequence(?, ?), '')`, []any{table, firstColumn}, &sequence); err != nil || sequence == "" {
		return err
	}
	return tx.Exec(`SELECT setval(CAST(CAST(? AS TEXT) AS regclass), max(`+firstColumn+`)) FROM `+table, sequence)
}
