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

// refusal is Sabot's answer that it has not carried a request out. After any other error, nobody knows whether it has.
type refusal struct {
	Status       int
	Code, Detail string
}

func (r *refusal) Error() string { return r.Detail }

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
	// An answer without a code is a proxy's, which may have passed the request on.
	if err := json.NewDecoder(response.Body).Decode(refused); err != nil || refused.Code == "" || response.StatusCode >= 500 {
		return fmt.Errorf("the answer is %s", response.Status)
	}
	return refused
}
