package proof_test

import (
	"encoding/json"
	"errors"
	"os"
	"testing"

	"github.com/sabot-games/sabot/internal/records/proof"
)

// No change to a record can find another seed for one of the commitments.
func FuzzARecordPassesOnlyWithItsOwnDisclosure(f *testing.F) {
	var cases []struct{ Record json.RawMessage }
	text, err := os.ReadFile("testdata/records.json")
	if err := errors.Join(err, json.Unmarshal(text, &cases)); err != nil {
		f.Fatal(err)
	}
	passes := func(text []byte) (commitment, disclosure string, _ bool) {
		record, err := proof.Read(text)
		if err == nil {
			_, err = proof.Check(record)
		}
		return record.Commitment, record.Disclosure, err == nil
	}
	disclosures := map[string]string{}
	for _, c := range cases {
		f.Add([]byte(c.Record))
		if commitment, disclosure, ok := passes(c.Record); ok {
			disclosures[commitment] = disclosure
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		if commitment, disclosure, ok := passes(text); ok && disclosures[commitment] != "" && disclosures[commitment] != disclosure {
			t.Errorf("%s passes", text)
		}
	})
}
