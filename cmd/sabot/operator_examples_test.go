package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sabot-games/sabot/internal/testkit/apitest"
	"github.com/sabot-games/sabot/internal/testkit/gametest"
)

const (
	operatorPage = "../../docs/reference/operator-api.md"
	// manualsServer is the address that the page shows in place of the test server's.
	manualsServer = "http://127.0.0.1:8080"
)

var (
	// examplePattern matches a shell block with one curl command, and the block with its answer.
	examplePattern = regexp.MustCompile("```sh\n(curl [^`]*)\n```\n\n```http\n([^`]*)```")
	// curlPattern matches the only forms of command that the page uses. Its groups are any method, the path, the token and the body.
	curlPattern = regexp.MustCompile(`^curl (?:-X (POST|PUT|DELETE) )?"\$API(/[^"]*)"(?: -H "Authorization: Bearer ([^"]+)")?` +
		`(?: \\\n +-H "Content-Type: application/json" \\\n +-d (?:'([^']*)'|"(.*)"))?$`)
	settingsPattern = regexp.MustCompile("```toml\n([^`]*)```")

	// These match the parts of an answer that differ from run to run.
	timePattern   = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z`)
	randomPattern = regexp.MustCompile(`("(?:token|era)": "|#launch=|/round-links/|"month": ")[\w.-]+`)
	cursorPattern = regexp.MustCompile(`"next": "([^"]+)",\n *"more"`)
	launchPattern = regexp.MustCompile(`#launch=([\w-]+)`)
)

// exampleRequest is a curl command of the page, taken apart.
type exampleRequest struct {
	method, path, token, body string
}

func parseCurl(t *testing.T, command string) exampleRequest {
	t.Helper()
	parts := curlPattern.FindStringSubmatch(command)
	if parts == nil {
		t.Fatalf("the test cannot read this command:\n%s", command)
	}
	singleQuoted := parts[4]
	doubleQuoted := strings.ReplaceAll(parts[5], `\"`, `"`)
	request := exampleRequest{method: http.MethodGet, path: parts[2], token: parts[3], body: singleQuoted + doubleQuoted}
	if request.body != "" {
		request.method = http.MethodPost
	}
	request.method = cmp.Or(parts[1], request.method)
	return request
}

// exampleReader does what someone does who follows the page from top to bottom.
type exampleReader struct {
	t      *testing.T
	server apitest.Client
	// variables are the shell variables that the page asks its reader to set.
	variables  map[string]string
	supervisor apitest.Client
	// roundReads counts the requests for the list of rounds.
	roundReads int
}

// send returns the answer to a request as the page prints it.
func (r *exampleReader) send(request exampleRequest) string {
	r.t.Helper()
	if strings.HasPrefix(request.path, "/operator/rounds") {
		r.playBeforeReadingRounds()
	}
	response := r.server.As(r.expand(request.token)).Send(request.method, r.expand(request.path), r.expand(request.body))
	var body bytes.Buffer
	gametest.Must(r.t, json.Indent(&body, bytes.TrimSpace(response.Body), "", "  "))
	answer := fmt.Sprintf("HTTP/1.1 %d %s\nContent-Type: %s\n\n%s\n",
		response.Status, http.StatusText(response.Status), response.Header.Get("Content-Type"), &body)
	r.remember("CODE", launchPattern, answer)
	r.remember("NEXT", cursorPattern, answer)
	if request.path == "/passes" && response.Status == http.StatusOK {
		r.variables["TOKEN"] = apitest.Into[struct{ Token string }](response).Token
	}
	return strings.ReplaceAll(answer, r.server.URL, manualsServer)
}

func (r *exampleReader) expand(text string) string {
	return os.Expand(text, func(name string) string {
		value, isSet := r.variables[name]
		if !isSet {
			r.t.Fatalf("the page uses $%s before any answer has given it", name)
		}
		return value
	})
}

func (r *exampleReader) remember(variable string, pattern *regexp.Regexp, answer string) {
	found := pattern.FindStringSubmatch(answer)
	if found != nil {
		r.variables[variable] = found[1]
	}
}

// playBeforeReadingRounds does what the page tells in words: a round before the first read, and its correction before the second.
func (r *exampleReader) playBeforeReadingRounds() {
	const table = "studio"
	r.roundReads++
	switch r.roundReads {
	case 1:
		r.supervisor.Do(table, "new-shoe")
		r.supervisor.Deal(table, "3C")
		r.supervisor.Do(table, "open")
		r.server.As(r.variables["TOKEN"]).Do(table, "bet", "bets", apitest.Fields{"player": "10.00"})
		r.supervisor.Do(table, "close")
		r.supervisor.Deal(table, "KS 4H 9D 4C")
		r.supervisor.Do(table, "confirm")
	case 2:
		r.supervisor.Do(table, "correct", "of", "studio.1", "reason", "The nine was a six",
			"player", []string{"KS", "6D"}, "banker", []string{"4H", "4C"})
	}
}

// withoutRandomParts replaces the times, months, tokens, eras and cursors in an answer by fixed words.
func withoutRandomParts(answer string) string {
	answer = timePattern.ReplaceAllString(answer, "TIME")
	answer = randomPattern.ReplaceAllString(answer, "${1}RANDOM")
	return cursorPattern.ReplaceAllString(answer, `"next": "CURSOR", "more"`)
}

// With -update, the test writes the server's answers into the page wherever they differ.
func TestTheManualsOperatorExamplesAreWhatTheServerAnswers(t *testing.T) {
	t.Parallel()
	page := readOperatorPage(t)
	in := install(t, settingsPattern.FindStringSubmatch(page)[1])
	server := in.serve().Client
	reader := exampleReader{
		t:      t,
		server: server,
		variables: map[string]string{
			"KEY":   in.run("key", "add", "my-site"),
			"ADMIN": in.run("staff", "add", "Admin", "--role", "admin"),
			"MONTH": time.Now().UTC().Format("2006-01"),
		},
		supervisor: server.As(in.run("staff", "add", "Sam", "--role", "supervisor")),
	}
	updated := examplePattern.ReplaceAllStringFunc(page, func(example string) string {
		parts := examplePattern.FindStringSubmatch(example)
		command, printed := parts[1], parts[2]
		answer := reader.send(parseCurl(t, command))
		if withoutRandomParts(answer) == withoutRandomParts(printed) {
			return example
		}
		if !*gametest.Update {
			t.Errorf("%s\n\nThe server answers:\n%s\nThe page has:\n%s", command, answer, printed)
		}
		return strings.TrimSuffix(example, printed+"```") + answer + "```"
	})
	if *gametest.Update {
		gametest.Must(t, os.WriteFile(operatorPage, []byte(updated), 0o600))
	}
}

func TestEveryOperatorRouteHasAnExampleInTheManual(t *testing.T) {
	t.Parallel()
	routes := operatorRoutes(t)
	router := http.NewServeMux()
	for _, route := range routes {
		router.Handle(route, http.NotFoundHandler())
	}
	shown := map[string]bool{}
	for _, example := range examplePattern.FindAllStringSubmatch(readOperatorPage(t), -1) {
		request := parseCurl(t, example[1])
		address, err := url.Parse(request.path)
		gametest.Must(t, err)
		_, route := router.Handler(&http.Request{Method: request.method, URL: address})
		if strings.HasPrefix(example[2], "HTTP/1.1 200 ") {
			shown[route] = true
		}
	}
	for _, route := range routes {
		if !shown[route] {
			t.Errorf("%s has no example of %s that succeeds", operatorPage, route)
		}
	}
}

// operatorRoutes lists the routes that an operator's site uses, such as "GET /operator/rounds", from the OpenAPI description.
func operatorRoutes(t *testing.T) []string {
	t.Helper()
	description := apitest.Into[struct {
		Paths map[string]map[string]any
	}](install(t, "").serve().Get("/openapi.json"))
	var routes []string
	for path, operations := range description.Paths {
		path = strings.TrimPrefix(path, "/api/v1")
		if path != "/passes" && !strings.HasPrefix(path, "/operator/") {
			continue
		}
		for method := range operations {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	if len(routes) == 0 {
		t.Fatal("the OpenAPI description has no operator routes")
	}
	return routes
}

func readOperatorPage(t *testing.T) string {
	t.Helper()
	content, err := os.ReadFile(operatorPage)
	gametest.Must(t, err)
	page := strings.ReplaceAll(string(content), "\r\n", "\n")
	commands := strings.Count(page, "\ncurl ")
	examples := len(examplePattern.FindAllString(page, -1))
	if commands != examples {
		t.Fatalf("%s has %d curl commands, but only %d are followed by an answer", operatorPage, commands, examples)
	}
	return page
}
