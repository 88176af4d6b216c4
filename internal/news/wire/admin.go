package wire

import (
	"encoding/json"
	"time"

	"github.com/sabot-games/sabot/money"
)

// TableSettings is a table as an admin sees it.
type TableSettings struct {
	ID       string         `json:"id"`
	Closed   bool           `json:"closed" doc:"The table has been told to close. It may still be finishing what is in play."`
	InFile   bool           `json:"in_file" doc:"The settings file lists the table."`
	Version  int64          `json:"version" doc:"Grows with every change. Send it in If-Match, so as not to overwrite another admin's."`
	Settings map[string]any `json:"settings" doc:"The keys that are set, as in a [[table]] of the settings file."`
	RTPs     []BetRTP       `json:"rtps"`
}

// BetRTP is the exact return to player of one bet.
type BetRTP struct {
	Bet string  `json:"bet"`
	RTP float64 `json:"rtp" doc:"What comes back on average for a stake of 1."`
}

// AllTableSettings is every table, open or closed, in the order of the lobby.
type AllTableSettings struct {
	Tables []TableSettings `json:"tables"`
}

// Approval is a command that moves more than one member of staff may move alone.
type Approval struct {
	ID      int64           `json:"id"`
	At      time.Time       `json:"at"`
	Table   string          `json:"table"`
	By      string          `json:"by" doc:"Who sent the command."`
	Command json.RawMessage `json:"command"`
	Amount  money.Amount    `json:"amount" doc:"All that it pays and takes back, added up."`
	State   string          `json:"state" enum:"pending,approved,done,failed,rejected,expired" doc:"Approved lasts until the table answers."`

	DecidedBy string    `json:"decided_by,omitempty"`
	DecidedAt time.Time `json:"decided_at,omitzero"`
	Note      string    `json:"note,omitempty" doc:"Why it was rejected, or why its table refused it."`
}

// Approvals is the requests that are waiting, and then the latest hundred of the others.
type Approvals struct {
	Approvals []Approval `json:"approvals"`
}

// Enrolment is a new secret for an authenticator app.
type Enrolment struct {
	Secret string   `json:"secret" doc:"In base 32, to be typed in."`
	URI    string   `json:"uri" doc:"The same as an otpauth address."`
	QR     []string `json:"qr" doc:"That address as a QR code: one row after another, with 1 for a dark square."`
}
