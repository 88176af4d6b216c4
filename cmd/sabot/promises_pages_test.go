package main

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

const promisedSoloTable = "[[table]]\nid = \"solo\"\ngame = \"solo-baccarat\"\n"

// undescribedRoutes are the routes that the OpenAPI description leaves out. Add new ones before a release is frozen.
var undescribedRoutes = []string{
	"GET /healthz", "GET /api/v1/openapi.json",
	"GET /", "GET /tables/solo", "GET /staff", "GET /staff/tables/solo", "GET /dealer",
	"GET /assets/main.js", "GET /assets/main.css", "GET /assets/dealer.js", "GET /assets/dealer.css",
	"GET /office/", "GET /office/office.css", "GET /office/tables/solo", "GET /office/pause", "POST /office/pause",
	"GET /office/rounds", "GET /office/rounds/solo.1.1", "POST /office/rounds/solo.1.1",
	"GET /office/players", "GET /office/players/1", "POST /office/players/1", "GET /office/players.csv",
	"GET /office/chat", "POST /office/chat/1", "GET /office/jackpots", "GET /office/reports", "GET /office/reports.csv",
	"GET /office/staff", "POST /office/staff", "GET /office/log",
}

// describePages visits each of the [undescribedRoutes] as an admin.
func describePages(t *testing.T, all facts) {
	in := install(t, promisedSoloTable)
	server := in.serve()
	server.Guest().Do("solo", "deal", "bets", apitest.Fields{"banker": "10.00"})
	admin := in.run("staff", "add", "Admin", "--role", "admin")
	for _, route := range undescribedRoutes {
		status, mediaType, body := visitRoute(t, server.URL, route, admin)
		switch {
		case strings.HasPrefix(route, "GET "):
			all.add(route, "answers %d %s", status, mediaType)
		case mediaType == "text/html":
			// The form is sent empty, so the office may refuse it, but does so with a page. A missing route gets plain text.
			all.add(route, "takes a form")
		}
		if mediaType == "text/csv" {
			describeColumns(t, all, route, body)
		}
	}
}

var (
	metricsAddress = regexp.MustCompile(`(http://127\.0\.0\.1:\d+)/metrics`)
	metricType     = regexp.MustCompile(`(?m)^# TYPE (sabot_\w+) (\w+)$`)
	metricSample   = regexp.MustCompile(`(?m)^(sabot_\w+)\{(.*)\} `)
	metricLabel    = regexp.MustCompile(`(\w+)="`)
)

// describeMetrics lists the routes of the --metrics port, and Sabot's own metrics with their types and labels.
func describeMetrics(t *testing.T, all facts) {
	in := install(t, promisedSoloTable)
	logFile, err := os.Create(filepath.Join(in.folder, "log"))
	gametest.Must(t, err)
	defer logFile.Close()
	in.log = logFile
	in.serve("--metrics", "127.0.0.1:0").Guest().Do("solo", "deal", "bets", apitest.Fields{"banker": "10.00"})
	logged, err := os.ReadFile(logFile.Name())
	gametest.Must(t, err)
	address := metricsAddress.FindSubmatch(logged)
	if address == nil {
		t.Fatalf("the log has no address for the metrics:\n%s", logged)
	}
	var metrics string
	for _, route := range []string{"GET /debug/pprof/heap", "GET /debug/pprof/profile?seconds=1", "GET /metrics"} {
		status, mediaType, body := visitRoute(t, string(address[1]), route, "")
		all.add(route, "answers %d %s", status, mediaType)
		metrics = body
	}
	for _, metric := range metricType.FindAllStringSubmatch(metrics, -1) {
		all.add(metric[1], "%s", metric[2])
	}
	for _, sample := range metricSample.FindAllStringSubmatch(metrics, -1) {
		for _, label := range metricLabel.FindAllStringSubmatch(sample[2], -1) {
			all.add(sample[1], "label %s", label[1])
		}
	}
}

// visitRoute follows redirects, so a page may move as long as its old address leads to it.
func visitRoute(t *testing.T, origin, route, token string) (status int, mediaType, body string) {
	t.Helper()
	method, address, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(t.Context(), method, origin+address, nil)
	gametest.Must(t, err)
	request.Header.Set("Authorization", "Bearer "+token)
	answer, err := http.DefaultClient.Do(request)
	gametest.Must(t, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	gametest.Must(t, err)
	mediaType, _, _ = strings.Cut(answer.Header.Get("Content-Type"), ";")
	return answer.StatusCode, mediaType, string(text)
}
