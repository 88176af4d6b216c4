package office

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"net/http"
)

// confirmation is the form at the foot of a page that asks before it acts.
//
// Its button works only once its box is ticked. That takes two gestures on two controls, so the second half of a double
// click or of a double Enter cannot confirm, wherever it lands and however long the page takes to arrive.
type confirmation struct {
	// Address is where the form is sent, and Fields are its hidden fields.
	Address string
	Fields  map[string]string
	// Statement is the box's label, such as "This is the right key."
	Statement string
	Button    string
	// Cancel is the address of the page that the visitor came from.
	Cancel string
}

// hasConfirmed reports whether the request is a [confirmation] that was sent with its box ticked.
func (v visit) hasConfirmed() bool {
	return v.Method == http.MethodPost && v.PostFormValue("checked") == "yes"
}

// seen returns the form's hidden field "seen": the id of the newest log line or pause at the time when the form was shown.
// A handler compares it with the log, to find out what has been done since. It is 0 if the field is missing.
func (v visit) seen() int64 { return numberIn(v.FormValue("seen")) }

// digestOf returns a hash of some values. It has 26 letters and digits, like the result of [crypto/rand.Text].
func digestOf(values ...any) string {
	text, _ := json.Marshal(values) // Its callers pass only text, numbers and documents that were read from JSON.
	sum := sha256.Sum256(text)
	return base32.StdEncoding.EncodeToString(sum[:])[:26]
}
