package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/store"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

func (p process) awaitHealth(status int) {
	p.T.Helper()
	servers.Until(p.T, "/healthz answers "+http.StatusText(status), func() bool { return p.Page("/healthz").Status == status })
}

// whileFull fills a disk until the server fails for lack of space. It then calls the function then, and frees the space again.
func (h *hall) whileFull(disk string, then func()) {
	ballast, err := os.Create(filepath.Join(disk, "ballast"))
	gametest.Must(h.t, err)
	for err == nil {
		_, err = ballast.Write(make([]byte, 1<<20))
	}
	gametest.Must(h.t, ballast.Close())
	servers.Until(h.t, "there is no room for a guest", func() bool { return h.door.Post("/guests", nil).Status == 503 })
	h.door.awaitHealth(http.StatusServiceUnavailable)
	then()
	gametest.Must(h.t, os.Remove(ballast.Name()))
}

func TestTheDiskIsFull(t *testing.T) {
	t.Parallel()
	disk := servers.SmallDisk(t, 64)
	h := &hall{installation: install(t, unthrottled+studioTable).on("--data", disk)}
	h.fill(h.serve())
	h.playThrough(func() { h.whileFull(disk, func() {}) })
	h.betThrough(func() {})
	h.deal()
	h.whileFull(disk, func() {
		h.door.As(h.dealer).Post(commands, h.dealersCommand("confirm", "")).Refused(503, "outcome_unknown")
	})
	h.payOnce()
	h.door.awaitHealth(http.StatusOK)
}

func TestTheDiskOfPostgresIsFull(t *testing.T) {
	t.Parallel()
	disk := servers.SmallDisk(t, 128)
	postgres := servers.StartPostgresIn(t, disk, "min_wal_size=2MB")
	h := &hall{installation: install(t, unthrottled+studioTable).on("--database", postgres.NewDatabase(t))}
	h.fill(h.serve())
	h.playThrough(func() {
		h.whileFull(disk, func() {})
		// Without room for its log, PostgreSQL stops.
		postgres.Crash()
		postgres.Start()
	})
}

func TestABackupSucceedsWhileTheDataDiskIsFull(t *testing.T) {
	t.Parallel()
	disk := servers.SmallDisk(t, 64)
	h := &hall{installation: install(t, unthrottled+studioTable).on("--data", disk)}
	h.fill(h.serve())
	restored := t.TempDir()
	h.whileFull(disk, func() {
		// A few small writes can still fit into the room that the write-ahead log has.
		servers.Until(t, "a backup cannot be logged", func() bool {
			file := filepath.Join(restored, store.FileName)
			gametest.Must(t, os.RemoveAll(file))
			said, err := h.command("backup", file).CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s", err, said)
			}
			return strings.Contains(string(said), "could not be noted")
		})
	})
	h.on("--data", restored).run("audit")
}

func TestALoneServerIsUnhealthyWhilePostgresIsStopped(t *testing.T) {
	t.Parallel()
	postgres := servers.StartPostgres(t)
	server := install(t, studioTable).on("--database", postgres.NewDatabase(t)).serve()
	server.awaitHealth(http.StatusOK)
	postgres.Crash()
	server.awaitHealth(http.StatusServiceUnavailable)
	postgres.Start()
	server.awaitHealth(http.StatusOK)
}
