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
	answerTimeout = 10 * time.Second
)

// client is an API client for one server. It follows no redirect and uses no proxy, so the load cannot go anywhere else.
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
			Transport:     &http.Transport{MaxIdleConnsPerHost: parallelCalls},
			Timeout:       answerTimeout,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		sockets: &websocket.Dialer{HandshakeTimeout: answerTimeout, ReadBufferSize: 2048, WriteBufferPool: &sync.Pool{}},
	}, nil
}

// call sends a request once, and decodes the answer into document. It is a POST if body is not nil, and otherwise a GET.
func (c *client) call(ctx context.Context, token, path string, body []byte, document any) error {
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

// callWithRetries is like call, but retries a temporary failure until [stallLimit] has passed.
func (c *client) callWithRetries(ctx context.Context, token, path string, body []byte, document any) error {
	began := time.Now()
	for {
		err := c.call(ctx, token, path, body, document)
		if err == nil || !isTemporary(err) || time.Since(began) > stallLimit {
			return err
		}
		if !sleep(ctx, retryDelay) {
			return err
		}
	}
}

func (c *client) me(ctx context.Context, token string) (me wire.Me, err error) {
	err = c.callWithRetries(ctx, token, "/me", nil, &me)
	return me, err
}

func (c *client) openStream(ctx context.Context, token string) (*socket, error) {
	address := "ws" + strings.TrimPrefix(c.api, "http") + "/stream"
	conn, response, err := c.sockets.DialContext(ctx, address, headerFor(token))
	if response == nil {
		return nil, err
	}
	defer response.Body.Close()
	if err != nil {
		return nil, problemIn(response)
	}
	conn.SetReadLimit(largestAnswer)
	return &socket{Conn: conn}, nil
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
	_ = json.NewDecoder(io.LimitReader(response.Body, largestAnswer)).Decode(problem) // If that fails, the problem above stands.
	return problem
}

// isTemporary reports whether the same request may succeed later, which is so after a network error or a 5xx status.
func isTemporary(err error) bool {
	problem, isAnswer := errors.AsType[*wire.Problem](err)
	return !isAnswer || problem.Status >= http.StatusInternalServerError
}

func codeOf(err error) string {
	if problem, isAnswer := errors.AsType[*wire.Problem](err); isAnswer {
		return problem.Code
	}
	return ""
}
