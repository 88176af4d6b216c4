package wire

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// Encode returns the message as it is sent. Those that every bet causes are written out here, as package json would,
// which saves a tenth of a bet's cost.
func (m Message) Encode() []byte {
	switch {
	case m.Type == "balance":
		return append(m.Balance.appendTo(start(`{"type":"balance","balance":`, nil)), '}')
	case m.Type == "standing":
		return append(m.Standing.appendTo(start(`{"type":"standing","standing":`, m.Standing.You)), '}')
	case m.Type == "answer" && m.Answer.Standing != nil:
		text := AppendText(start(`{"type":"answer","answer":{"id":`, m.Answer.Standing.You), m.Answer.ID)
		return append(m.Answer.Standing.appendTo(append(text, `,"standing":`...)), "}}"...)
	}
	data, err := json.Marshal(m)
	if err != nil {
		// Whatever a game shows was encoded before it got into a message.
		panic(fmt.Sprintf("wire: a %s message cannot be encoded: %v", m.Type, err))
	}
	return data
}

// start returns the first words of a message, with room for the rest.
func start(words string, you []byte) []byte {
	room := 80
	if you != nil {
		room = 192 + len(you)
	}
	return append(make([]byte, 0, room), words...)
}

func (s *Standing) appendTo(text []byte) []byte {
	text = AppendText(append(text, `{"round":`...), s.Round)
	text = AppendText(append(text, `,"phase":`...), s.Phase)
	text = strconv.AppendInt(append(text, `,"seq":`...), s.Seq, 10)
	if len(s.You) > 0 {
		text = append(append(text, `,"you":`...), s.You...)
	}
	if s.Balance != (Balance{}) {
		text = s.Balance.appendTo(append(text, `,"balance":`...))
	}
	return append(text, '}')
}

func (b *Balance) appendTo(text []byte) []byte {
	text = AppendText(append(text, `{"amount":`...), b.Amount.String())
	return append(strconv.AppendInt(append(text, `,"version":`...), b.Version, 10), '}')
}

// AppendText appends a JSON string.
func AppendText(to []byte, text string) []byte {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(text) // Any text can be written.
			return append(to, quoted...)
		}
	}
	return append(append(append(to, '"'), text...), '"')
}
