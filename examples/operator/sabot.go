package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"
)

type fields = map[string]string

// sabot is a client of the operator's API.
type sabot struct{ address, key string }

// post tries again when it cannot tell what happened. That is safe, since each of these requests counts once.
func (s sabot) post(ctx context.Context, path string, body fields, answer any) (err error) {
	for attempt := range 3 {
		time.Sleep(time.Duration(attempt) * time.Second)
		var isFinal bool
		if isFinal, err = s.try(ctx, path, body, answer); isFinal {
			break
		}
	}
	return err
}

func (s sabot) try(ctx context.Context, path string, body fields, answer any) (isFinal bool, _ error) {
	text, err := json.Marshal(body)
	if err != nil {
		return true, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.address+"/api/v1/operator"+path, bytes.NewReader(text))
	if err != nil {
		return true, err
	}
	request.Header.Set("Authorization", "Bearer "+s.key)
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 10 * time.Second}).Do(request)
	if err != nil {
		return false, err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		err = json.NewDecoder(response.Body).Decode(answer)
		return err == nil, err
	}
	problem := struct{ Detail string }{response.Status}
	_ = json.NewDecoder(response.Body).Decode(&problem) // A proxy's answer has only its status.
	isFinal = response.StatusCode < http.StatusInternalServerError && response.StatusCode != http.StatusTooManyRequests
	return isFinal, errors.New(problem.Detail)
}
