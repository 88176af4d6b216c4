package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const (
	// probeInterval is how long a probe's result is reused, so that frequent health checks cannot keep the database busy.
	probeInterval = 500 * time.Millisecond
	probeLimit    = 2 * time.Second
	// faultMemory is how long the database counts as unhealthy after the disk has refused a write. A probe alone would not do:
	// it is small, and can pass on a disk that is nearly full.
	faultMemory = 5 * time.Second
	// probeBytes is the room that a data folder must have, which is more than most commits need.
	probeBytes = 256 << 10
)

// health is what is known of whether the database can be written to.
type health struct {
	lastDiskFault atomic.Pointer[diskFault]

	mu       sync.Mutex
	probedAt time.Time
	result   error
}

type diskFault struct {
	err error
	at  time.Time
}

// Health returns why the database cannot be written to, or nil if it can.
func (s *Store) Health(ctx context.Context) error {
	if fault := s.health.lastDiskFault.Load(); fault != nil && time.Since(fault.at) < faultMemory {
		return fault.err
	}
	s.health.mu.Lock()
	defer s.health.mu.Unlock()
	if time.Since(s.health.probedAt) > probeInterval {
		// Others will be given this result, so it must not depend on whether this caller waits for it.
		ctx, stop := context.WithTimeout(context.WithoutCancel(ctx), probeLimit)
		defer stop()
		s.health.result = s.engine.probe(ctx)
		s.health.probedAt = time.Now()
	}
	return s.health.result
}

// noteWrite remembers the error of a write if it means that the disk is full or broken.
func (h *health) noteWrite(err error) {
	if isDiskFault(err) {
		h.lastDiskFault.Store(&diskFault{err, time.Now()})
	}
}

func isDiskFault(err error) bool {
	if failure, ok := errors.AsType[*driver.Error](err); ok {
		primaryCode := failure.Code() & 0xff
		return primaryCode == codes.SQLITE_FULL || primaryCode == codes.SQLITE_IOERR || primaryCode == codes.SQLITE_READONLY
	}
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		const diskFull, systemErrors = "53100", "58"
		return failure.Code == diskFull || strings.HasPrefix(failure.Code, systemErrors)
	}
	return false
}

// probe writes a scratch file. A commit would show less, since it can reuse room that the write-ahead log already has.
func (s *sqlite) probe(context.Context) error {
	scratch := s.path + "-probe"
	defer os.Remove(scratch)
	// Random bytes take up room on a file system that compresses, too.
	content := make([]byte, probeBytes)
	_, _ = rand.Read(content) // It never fails.
	if err := os.WriteFile(scratch, content, 0o600); err != nil {
		return fmt.Errorf("the data folder cannot be written to: %w", err)
	}
	return nil
}

// probe commits an update that changes nothing. It uses the control pool and so does not queue behind the tables' commits,
// which would make a busy server look unhealthy.
func (p *postgres) probe(ctx context.Context) error {
	_, err := p.control.ExecContext(ctx, `UPDATE installation SET moved = moved`)
	return err
}
