package load

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sabot-games/sabot/internal/news/wire"
)

const (
	largestAnswer = 16 << 20
	answerLimit   = 10 * time.Second
)

// client talks to one address. It follows no redirect and uses no proxy, so the load cannot be sent anywhere else.
type client struct {
	api     string
	http    *http.Client
	sockets *websocket.Dialer
}

func newClient(address string) (*client, error) {
	link, err := url.Parse(address)
	if err != nil || link.Host == "" || link.Scheme != "http" && link.Scheme != "https" || strings.Trim(link.Path, "/") != "" {
		return nil, fmt.Errorf("%.80q is not a server's address, such as http://127.0.0.1:8080", address)
	}
	return &client{
		api: link.Scheme + "://" + link.Host + "/api/v1",
		http: &http.Client{
			Transport: &http.Transport{MaxIdleConnsPerHost: hands}, Timeout: answerLimit,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		sockets: &websocket.Dialer{HandshakeTimeout: answerLimit, ReadBufferSize: 2048, WriteBufferPool: &sync.Pool{}},
	}, nil
}

// ask sends a request once, and decodes its answer into document. A body makes it a POST.
func (c *client) ask(ctx context.Context, token, path string, body []byte, document any) error {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, c.api+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header = headerFor(token)
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return problemIn(response)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, largestAnswer))
	if err == nil && json.Unmarshal(content, document) != nil {
		return wire.NewProblem(response.StatusCode, "not_sabot", "The answer is not Sabot's.")
	}
	return err
}

// insist asks again for as long as the failure is one that passes.
func (c *client) insist(ctx context.Context, token, path string, body []byte, document any) error {
	for began := time.Now(); ; {
		err := c.ask(ctx, token, path, body, document)
		if err == nil || !passes(err) || time.Since(began) > patience || !sleep(ctx, pause) {
			return err
		}
	}
}

func (c *client) me(ctx context.Context, token string) (me wire.Me, err error) {
	err = c.insist(ctx, token, "/me", nil, &me)
	return me, err
}

func (c *client) openStream(ctx context.Context, token, table string) (*websocket.Conn, error) {
	address := "ws" + strings.TrimPrefix(c.api, "http") + tablePath(table) + "/stream"
	socket, response, err := c.sockets.DialContext(ctx, address, headerFor(token))
	if response == nil {
		return nil, err
	}
	defer response.Body.Close()
	if err != nil {
		return nil, problemIn(response)
	}
	socket.SetReadLimit(largestAnswer)
	return socket, nil
}

func tablePath(table string) string { return "/tables/" + url.PathEscape(table) }

func headerFor(token string) http.Header {
	if token == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
}

func problemIn(response *http.Response) error {
	problem := wire.NewProblem(response.StatusCode, "not_sabot", "The server answered "+response.Status+".")
	_ = json.NewDecoder(io.LimitReader(response.Body, largestAnswer)).Decode(problem) // Without a document, the status must do.
	return problem
}

// passes reports whether the same request may succeed later.
func passes(err error) bool {
	problem, isAnswer := errors.AsType[*wire.Problem](err)
	return !isAnswer || problem.Status >= http.StatusInternalServerError
}

func codeOf(err error) string {
	if problem, isAnswer := errors.AsType[*wire.Problem](err); isAnswer {
		return problem.Code
	}
	return ""
}
