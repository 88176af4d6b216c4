package load

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"

	"github.com/sabot-games/sabot/internal/news/wire"
)

// Report is what a run measured.
type Report struct {
	Table   string `json:"table"`
	Players int    `json:"players"`
	Rounds  int    `json:"rounds"`
	// Bets is the number of acknowledged bets. BetsPerSecond divides it by the time spent betting.
	Bets          int     `json:"bets"`
	BetsPerSecond float64 `json:"bets_per_second"`

	Acknowledgement Percentiles `json:"acknowledgement_ms,omitzero"`
	Result          Percentiles `json:"result_ms,omitzero"`

	// SeatingSeconds is how long it took to sign the players up and connect them.
	SeatingSeconds float64 `json:"seating_seconds"`
	// LobbyMessages counts those that the visitors received, and ChatMessages those that the server accepted.
	LobbyMessages int64 `json:"lobby_messages"`
	ChatMessages  int64 `json:"chat_messages"`

	Refusals      []Refusal `json:"refusals"`
	Resent        int64     `json:"resent"`
	Reconnections int64     `json:"reconnections"`
	// Lost counts the bets that got no answer, and Unheard the results that did not reach their player.
	Lost            int64    `json:"lost"`
	Unheard         int      `json:"unheard"`
	BalancesChecked int      `json:"balances_checked"`
	WrongBalances   []string `json:"wrong_balances"`
}

// Percentiles summarise latencies, in milliseconds.
type Percentiles struct {
	P50 float64 `json:"p50"`
	P90 float64 `json:"p90"`
	P99 float64 `json:"p99"`
	Max float64 `json:"max"`
}

// Refusal counts the bets that were refused with one code.
type Refusal struct {
	Code   string `json:"code"`
	Count  int    `json:"count"`
	Detail string `json:"detail"`
}

// Print writes the report as text.
func (r Report) Print(w io.Writer) {
	fmt.Fprintf(w, "Table %s. Players: %d. Rounds finished: %d. Bets acknowledged: %d, or %.0f a second of betting.\n\n",
		r.Table, r.Players, r.Rounds, r.Bets, r.BetsPerSecond)
	fmt.Fprintf(w, "%-28s %8s %8s %8s %8s\n", "Milliseconds", "p50", "p90", "p99", "max")
	row := func(name string, p Percentiles) {
		if p == (Percentiles{}) {
			fmt.Fprintf(w, "%-28s %8s\n", name, "none")
			return
		}
		fmt.Fprintf(w, "%-28s %8.1f %8.1f %8.1f %8.1f\n", name, p.P50, p.P90, p.P99, p.Max)
	}
	row("From bet to acknowledgement", r.Acknowledgement)
	row("From confirm to new balance", r.Result)
	fmt.Fprintf(w, "\nBets lost: %d. Sent again: %d. Reconnections: %d. Results not heard: %d.\n",
		r.Lost, r.Resent, r.Reconnections, r.Unheard)
	fmt.Fprintf(w, "Seating took %.1f s. Lobby messages: %d. Chat messages: %d.\n", r.SeatingSeconds, r.LobbyMessages, r.ChatMessages)
	for _, refusal := range r.Refusals {
		fmt.Fprintf(w, "Refused as %s: %d. %s\n", refusal.Code, refusal.Count, refusal.Detail)
	}
	if r.BalancesChecked > 0 {
		fmt.Fprintf(w, "Balances that agree with the results: %d of %d.\n", r.BalancesChecked-len(r.WrongBalances), r.BalancesChecked)
	}
}

// failure returns an error if the report shows that the server failed, or that the run measured nothing useful.
func (r Report) failure() error {
	switch {
	case r.Lost > 0:
		return fmt.Errorf("%d bets got no answer in %s", r.Lost, stallLimit)
	case len(r.WrongBalances) > 0:
		return fmt.Errorf("%d balances are wrong: %s", len(r.WrongBalances), r.WrongBalances[0])
	case r.Unheard > 0:
		return fmt.Errorf("%d results did not reach their players", r.Unheard)
	}
	for _, refusal := range r.Refusals {
		if refusal.Code == "rate_limited" {
			return errors.New("the run was throttled: " + refusal.Detail)
		}
	}
	if r.Bets == 0 && len(r.Refusals) > 0 {
		return errors.New("every bet was refused: " + r.Refusals[0].Detail)
	}
	return nil
}

// adviceFor returns a sentence that says which setting would avoid a refusal, with a leading space. It returns "" if none would.
func adviceFor(problem *wire.Problem) string {
	switch {
	case strings.Contains(problem.Detail, "the setting is"):
		return " For a load test, set it to 0 in the server's settings file."
	case problem.Code == "no_guests":
		return ` The players are guests, so the server needs money = "play" and guests.enabled = true.`
	case problem.Code == "reminder_due":
		return ` For a load test, set protection.reminder to "0s" in the server's settings file.`
	case problem.Code == "insufficient_funds":
		return " Raise guests.balance in the server's settings file."
	}
	return ""
}

func withAdvice(err error) error {
	if problem, isAnswer := errors.AsType[*wire.Problem](err); isAnswer {
		return errors.New(problem.Detail + adviceFor(problem))
	}
	if errors.Is(err, syscall.EMFILE) {
		return fmt.Errorf("%w (raise the limit with ulimit -n)", err)
	}
	return err
}
