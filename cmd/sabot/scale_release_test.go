package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"github.com/sabot-games/sabot/internal/testkit/gametest"
	"github.com/sabot-games/sabot/internal/testkit/servers"
)

// These benchmarks run this program and the first release in turn, three times each.

// buildFirstRelease needs the repository's history.
func buildFirstRelease(b *testing.B) (program string) {
	folder := b.TempDir()
	const script = `git -C ../.. archive 4950201 | tar -x -C "$0" && go build -C "$0" ./cmd/sabot`
	build := exec.CommandContext(b.Context(), "sh", "-c", script, folder)
	if said, err := build.CombinedOutput(); err != nil {
		b.Fatalf("the first release cannot be built: %v\n%s", err, said)
	}
	return filepath.Join(folder, "sabot")
}

func installProgram(b *testing.B, program, settings string) installation {
	in := install(b, settings)
	in.program = program
	return in
}

// playWith runs the load generator of a program.
func (r *rack) playWith(program string, progress io.Writer, flags ...string) {
	generator := r.installation
	generator.program = program
	generator.log = progress
	generator.run(append([]string{"load", "--url", r.server.URL, "--dealer-token", r.dealer}, flags...)...)
}

// BenchmarkReleaseCrowd uses the first release's load generator, because that release knows no pings.
func BenchmarkReleaseCrowd(b *testing.B) {
	const players = 8000
	first := buildFirstRelease(b)
	milliseconds, kibibytes := map[string][]float64{}, map[string][]float64{}
	for _, program := range slices.Repeat([]string{"", first}, 3) {
		r := rackOf(installProgram(b, program, crowdedTable(1024, "15s")))
		var spent costs
		r.playWith(first, spent.noter(r), "--players", strconv.Itoa(players), "--rounds=3")
		r.server.kill()
		milliseconds[program] = append(milliseconds[program], spent.millisecondsEach(players))
		kibibytes[program] = append(kibibytes[program], spent.kibibytesEach(players))
	}
	reportRatio(b, "cpu-ms/player-round", milliseconds[""], milliseconds[first])
	reportRatio(b, "KiB/player", kibibytes[""], kibibytes[first])
}

func BenchmarkReleaseSolo(b *testing.B) {
	first := buildFirstRelease(b)
	rates := map[string][]float64{}
	for _, program := range slices.Repeat([]string{"", first}, 3) {
		r := rackOf(installProgram(b, program, unthrottled+soloTable))
		rates[program] = append(rates[program], r.dealsPerSecond(2000, 15))
		r.server.kill()
	}
	reportRatio(b, "deals/s", rates[""], rates[first])
}

// dealsPerSecond has each player deal as soon as the deal before is answered. It uses only routes that every release has.
func (r *rack) dealsPerSecond(players, deals int) float64 {
	sockets := map[string]*websocket.Conn{}
	for range players {
		guest := r.server.Guest()
		address := "ws" + strings.TrimPrefix(r.server.URL, "http") + "/api/v1/tables/solo/stream"
		conn, response, err := websocket.DefaultDialer.Dial(address, http.Header{"Authorization": {"Bearer " + guest.Token}})
		gametest.Must(r.t, err)
		gametest.Must(r.t, response.Body.Close())
		defer conn.Close()
		sockets[strings.TrimSuffix(guest.Look("solo").Round, "0")] = conn
	}
	began := time.Now()
	var all errgroup.Group
	for book, conn := range sockets {
		all.Go(func() (err error) {
			for round := 0; round < deals && err == nil; round++ {
				err = dealOver(conn, fmt.Sprint(book, round))
			}
			return err
		})
	}
	gametest.Must(r.t, all.Wait())
	return float64(players*deals) / time.Since(began).Seconds()
}

func dealOver(conn *websocket.Conn, round string) error {
	err := conn.WriteMessage(websocket.TextMessage, fmt.Appendf(nil, `{"type":"deal","id":"1","round":%q,"bets":{"banker":"1.00"}}`, round))
	var message []byte
	for err == nil && !bytes.HasPrefix(message, []byte(`{"type":"answer"`)) {
		_, message, err = conn.ReadMessage()
	}
	if bytes.Contains(message, []byte(`"problem"`)) {
		return fmt.Errorf("a deal got %s", message)
	}
	return err
}

// BenchmarkReleaseAudit has both programs audit the same results, which the first release has played and this one has upgraded.
func BenchmarkReleaseAudit(b *testing.B) {
	first := buildFirstRelease(b)
	atSizes(b, func(b *testing.B, results int) {
		const players = 5000
		old := rackOf(installProgram(b, first, crowdedTable(1024, "1h")))
		old.playWith(first, io.Discard, "--flat-out", "--bets=1", "--players", strconv.Itoa(players), "--rounds", strconv.Itoa(results/players))
		old.server.kill()
		upgraded := install(b, crowdedTable(1024, "1h"))
		gametest.Must(b, os.CopyFS(upgraded.where().Folder, os.DirFS(old.where().Folder)))
		upgraded.catchUp()
		seconds := map[string][]float64{}
		for _, in := range slices.Repeat([]installation{upgraded, old.installation}, 3) {
			began := time.Now()
			in.run("audit")
			seconds[in.program] = append(seconds[in.program], time.Since(began).Seconds())
		}
		reportRatio(b, "audit-s", seconds[""], seconds[first])
	}, 100_000, 1_000_000)
}

// catchUp serves until the statements have every result, so that an audit has all of them to check.
func (in installation) catchUp() {
	defer in.serve().kill()
	db := servers.SQL(in.t, in.where())
	for isDone := false; !isDone; time.Sleep(time.Second) {
		const query = `SELECT coalesce(max(last_result), 0) = (SELECT max(id) FROM results) FROM statement_progress`
		gametest.Must(in.t, db.QueryRowContext(in.t.Context(), query).Scan(&isDone))
	}
}
