// Package apitest is a client of the API for tests.
package apitest

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// Client sends requests to a server as one caller. It is a value: methods such as [Client.As] return a changed copy.
type Client struct {
	T testing.TB
	// URL is the server's address, without a path.
	URL    string
	Token  string
	Header http.Header
	query  string
}

// Fields is a JSON object.
type Fields = map[string]any

// Response is an HTTP response whose body has been read.
type Response struct {
	t      testing.TB
	Status int
	Header http.Header
	Body   []byte
}

// As returns a client of the same server with another token.
func (c Client) As(token string) Client {
	c.Token = token
	return c
}

// AsStaff returns a client that asks the server to identify it by the staff cookie, as the dealer's console does.
func (c Client) AsStaff() Client { return c.WithQuery("as=staff") }

// WithQuery returns a client that adds a query string to every URL.
func (c Client) WithQuery(query string) Client {
	c.query = "?" + query
	return c
}

// With returns a client that also sends a header.
func (c Client) With(name, value string) Client {
	c.Header = c.headers()
	c.Header.Set(name, value)
	return c
}

func (c Client) headers() http.Header {
	header := http.Header{}
	maps.Copy(header, c.Header)
	if c.Token != "" {
		header.Set("Authorization", "Bearer "+c.Token)
	}
	return header
}

// Try sends a request to a path under /api/v1. A string is sent as it is, and any other body as JSON.
func (c Client) Try(method, path string, body any) (Response, error) {
	return c.request(method, "/api/v1"+path, body)
}

// Page gets a path outside the API.
func (c Client) Page(path string) Response {
	c.T.Helper()
	response, err := c.request(http.MethodGet, path, nil)
	if err != nil {
		c.T.Fatal(err)
	}
	return response
}

// Form posts a form to a path outside the API, and follows redirects. The fields are a name, its value, the next name, and so on.
func (c Client) Form(path string, fields ...string) Response {
	c.T.Helper()
	form := url.Values{}
	for i := 0; i+1 < len(fields); i += 2 {
		form.Set(fields[i], fields[i+1])
	}
	response, err := c.With("Content-Type", "application/x-www-form-urlencoded").request(http.MethodPost, path, form.Encode())
	if err != nil {
		c.T.Fatal(err)
	}
	return response
}

func (c Client) request(method, path string, body any) (Response, error) {
	request, err := http.NewRequestWithContext(c.T.Context(), method, c.URL+path+c.query, bytes.NewReader(encode(c.T, body)))
	if err != nil {
		return Response{}, err
	}
	request.Header = c.headers()
	request.Header.Set("Content-Type", cmp.Or(request.Header.Get("Content-Type"), "application/json"))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return Response{t: c.T, Status: response.StatusCode, Header: response.Header, Body: content}, err
}

// Send is like [Client.Try], but fails the test if no response comes.
func (c Client) Send(method, path string, body any) Response {
	c.T.Helper()
	response, err := c.Try(method, path, body)
	if err != nil {
		c.T.Fatal(err)
	}
	return response
}

// Get sends a GET.
func (c Client) Get(path string) Response {
	c.T.Helper()
	return c.Send(http.MethodGet, path, nil)
}

// Post sends a POST.
func (c Client) Post(path string, body any) Response {
	c.T.Helper()
	return c.Send(http.MethodPost, path, body)
}

// Guest creates a guest, and returns a client with their token.
func (c Client) Guest() Client {
	c.T.Helper()
	return c.As(Into[wire.Guest](c.Post("/guests", nil)).Token)
}

// Balance returns the caller's balance as text, such as "100.00".
func (c Client) Balance() string {
	c.T.Helper()
	return Into[wire.Me](c.Get("/me")).Balance.String()
}

// Look returns a table as the caller sees it.
func (c Client) Look(table string) wire.Table {
	c.T.Helper()
	return Into[wire.Table](c.Get("/tables/" + table))
}

// Command builds a command with a new id for the table's current round. Further fields are given as names and values:
//
//	dealer.Command("studio", "card", "card", "9S")
func (c Client) Command(table, kind string, fields ...any) Fields {
	c.T.Helper()
	command := Fields{"id": rand.Text(), "round": c.Look(table).Round, "type": kind}
	for i := 0; i+1 < len(fields); i += 2 {
		command[fmt.Sprint(fields[i])] = fields[i+1]
	}
	return command
}

// Do builds a command as [Client.Command] does and sends it. A refusal fails the test.
func (c Client) Do(table, kind string, fields ...any) wire.Standing {
	c.T.Helper()
	return Into[wire.Standing](c.Post("/tables/"+table+"/commands", c.Command(table, kind, fields...)))
}

// Deal sends a "card" command for each of the cards, as in "9S 2H KD 5C".
func (c Client) Deal(table, cards string) {
	c.T.Helper()
	for name := range strings.FieldsSeq(cards) {
		c.Do(table, "card", "card", name)
	}
}

// Into decodes the body of a response. Any status but 200 fails the test.
func Into[Document any](r Response) (document Document) {
	r.t.Helper()
	if err := json.Unmarshal(r.Body, &document); err != nil || r.Status != http.StatusOK {
		r.t.Fatalf("got %d %s (%v)", r.Status, r.Body, err)
	}
	return document
}

// Refused fails the test unless the response is a problem document with that status and code, whose detail is a sentence.
func (r Response) Refused(status int, code string) wire.Problem {
	r.t.Helper()
	var problem wire.Problem
	err := json.Unmarshal(r.Body, &problem)
	wellFormed := err == nil && r.Header.Get("Content-Type") == wire.ProblemContentType && strings.HasSuffix(problem.Detail, ".")
	if !wellFormed || r.Status != status || problem.Status != status || problem.Code != code {
		r.t.Errorf("got %d %s, want a problem %d %s", r.Status, r.Body, status, code)
	}
	return problem
}

func encode(t testing.TB, body any) []byte {
	t.Helper()
	if text, isText := body.(string); isText || body == nil {
		return []byte(text)
	}
	data, err := json.Marshal(body)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
