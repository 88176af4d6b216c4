package wire

import (
	"encoding/json"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/sabot-games/sabot/internal/testkit/seeded"
	"github.com/sabot-games/sabot/money"
)

func TestTheQuickEncodingIsThatOfTheLibrary(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[ -~]{0,4}`), rapid.Just("\xff"))
	seeded.Check(t, 300, func(t *rapid.T) {
		balance := Balance{money.Amount(rapid.Int64().Draw(t, "amount")), rapid.Int64Range(0, 3).Draw(t, "version")}
		you := rapid.SampledFrom([]json.RawMessage{nil, []byte("null"), []byte(`{"bets":{}}`)}).Draw(t, "you")
		collected := money.Amount(rapid.Int64Range(0, 2).Draw(t, "collected"))
		standing := Standing{text.Draw(t, "round"), text.Draw(t, "phase"), rapid.Int64().Draw(t, "seq"), you, balance, collected, ""}
		standing.Debit = text.Draw(t, "debit")
		for _, message := range []Message{
			{Type: "balance", Balance: &balance},
			{Type: "standing", Standing: &standing},
			{Type: "standing", Standing: &Standing{}},
			{Type: "answer", Answer: &Answer{ID: text.Draw(t, "id"), Standing: &standing}},
		} {
			if want, _ := json.Marshal(message); string(message.Encode()) != string(want) {
				t.Fatalf("got  %s\nwant %s", message.Encode(), want)
			}
		}
	})
}

func TestTheQuickEncodingKnowsEveryField(t *testing.T) {
	fieldCounts := map[reflect.Type]int{
		reflect.TypeFor[Standing](): 7,
		reflect.TypeFor[Balance]():  2,
		reflect.TypeFor[Answer]():   3,
	}
	for kind, fields := range fieldCounts {
		if kind.NumField() != fields {
			t.Errorf("%s has changed, and so must Encode", kind)
		}
	}
}
