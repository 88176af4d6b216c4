package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

type fields = map[string]string

// sabot is a client of the operator's API.
type sabot struct{ address, key string }

// refusal is an answer in which Sabot says that it did not carry out the request. After any other error, such as a
// timeout, the request may or may not have been carried out.
type refusal struct {
	Status       int
	Code, Detail string
}

func (r *refusal) Error() string { return r.Detail }

// post sends body to a route of the operator's API, and decodes a successful answer into answer.
func (s sabot) post(ctx context.Context, path string, body fields, answer any) error {
	text, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.address+"/api/v1/operator"+path, bytes.NewReader(text))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+s.key)
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 10 * time.Second}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return json.NewDecoder(response.Body).Decode(answer)
	}
	refused := &refusal{Status: response.StatusCode}
	err = json.NewDecoder(response.Body).Decode(refused)
	// An answer without a code comes from a proxy, which may have passed the request on. A 5xx leaves the outcome open too.
	if err != nil || refused.Code == "" || response.StatusCode >= 500 {
		return fmt.Errorf("the answer is %s", response.Status)
	}
	return refused
}
