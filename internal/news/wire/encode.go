package wire

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// Encode returns the message as JSON. The three messages that every bet causes are built without reflection, which saves
// about a tenth of the cost of a bet. Their bytes are the same as encoding/json's, and a test checks that.
func (m Message) Encode() []byte {
	switch {
	case m.TableID != "":
		table := m.TableID
		m.TableID = ""
		return AppendWithTable(nil, table, m.Encode())
	case m.Type == "balance":
		text := start(`{"type":"balance","balance":`, nil)
		text = m.Balance.appendTo(text)
		return append(text, '}')
	case m.Type == "standing":
		text := start(`{"type":"standing","standing":`, m.Standing.You)
		text = m.Standing.appendTo(text)
		return append(text, '}')
	case m.Type == "answer" && m.Answer.Standing != nil:
		text := start(`{"type":"answer","answer":{"id":`, m.Answer.Standing.You)
		text = AppendText(text, m.Answer.ID)
		text = append(text, `,"standing":`...)
		text = m.Answer.Standing.appendTo(text)
		return append(text, "}}"...)
	}
	data, err := json.Marshal(m)
	if err != nil {
		// This is a bug. A game's own values are already JSON when they are put into a message, and the other fields always encode.
		panic(fmt.Sprintf("wire: a %s message cannot be encoded: %v", m.Type, err))
	}
	return data
}

// AppendWithTable appends an encoded message, with a table_id added to it. A table's news is encoded once for all connections,
// and only those that follow several tables need the id.
func AppendWithTable(to []byte, table string, message []byte) []byte {
	to = append(to, `{"table_id":`...)
	to = AppendText(to, table)
	to = append(to, ',')
	return append(to, message[len("{"):]...)
}

// start returns a buffer that holds prefix, with enough capacity for a typical message that contains you.
func start(prefix string, you []byte) []byte {
	room := 80
	if you != nil {
		room = 192 + len(you)
	}
	return append(make([]byte, 0, room), prefix...)
}

func (s *Standing) appendTo(text []byte) []byte {
	text = append(text, `{"round":`...)
	text = AppendText(text, s.Round)
	text = append(text, `,"phase":`...)
	text = AppendText(text, s.Phase)
	text = append(text, `,"seq":`...)
	text = strconv.AppendInt(text, s.Seq, 10)
	if len(s.You) > 0 {
		text = append(text, `,"you":`...)
		text = append(text, s.You...)
	}
	if s.Balance != (Balance{}) {
		text = append(text, `,"balance":`...)
		text = s.Balance.appendTo(text)
	}
	if s.DebtCollected != 0 {
		text = append(text, `,"debt_collected":`...)
		text = AppendText(text, s.DebtCollected.String())
	}
	if s.Debit != "" {
		text = append(text, `,"debit":`...)
		text = AppendText(text, s.Debit)
	}
	return append(text, '}')
}

func (b *Balance) appendTo(text []byte) []byte {
	text = append(text, `{"amount":`...)
	text = AppendText(text, b.Amount.String())
	text = append(text, `,"version":`...)
	text = strconv.AppendInt(text, b.Version, 10)
	return append(text, '}')
}

// AppendText appends text as a JSON string, exactly as encoding/json writes it. It is fast for ASCII that needs no escaping.
func AppendText(to []byte, text string) []byte {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(text) // Encoding a string cannot fail.
			return append(to, quoted...)
		}
	}
	to = append(to, '"')
	to = append(to, text...)
	return append(to, '"')
}
