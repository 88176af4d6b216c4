package office

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/base/refusal"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/internal/engine/table"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/money"
)

// operatorTexts are the settings that the form has as plain text fields, under their own keys.
var operatorTexts = []string{"name", "time_zone", "revenue_share", "accent_colour", "felt_colour", "help_url"}

// typedFrom fills the form in with an operator's settings.
func typedFrom(operator *operators.Operator, tables []table.Table) url.Values {
	s := operator.Written
	typed := url.Values{
		"id": {operator.ID}, "seen": {fmt.Sprint(operator.Version)},
		"currencies": {strings.Join(s.Currencies, ", ")}, "frame_origins": {strings.Join(s.FrameOrigins, "\n")},
	}
	keys := s.Keys()
	for _, key := range operatorTexts {
		var text string
		_ = json.Unmarshal(keys[key], &text) // A setting that is not set leaves its field empty.
		typed.Set(key, text)
	}
	if operator.ID == "" {
		typed.Set("is_new", "yes")
	}
	if s.Wallet != nil {
		typed.Set("wallet_url", s.Wallet.URL)
		typed.Set("wallet_form", s.Wallet.Form)
		typed.Set("wallet_key", s.Wallet.PublicKey)
	}
	if s.MinimumAge != 0 {
		typed.Set("minimum_age", fmt.Sprint(s.MinimumAge))
	}
	if s.SharedChat == nil || *s.SharedChat {
		typed.Set("shared_chat", "yes")
	}
	for _, t := range tables {
		if spec := t.Spec(); operator.Has(spec.ID, spec.Exclusive) {
			typed.Add("has", spec.ID)
		}
	}
	for _, limit := range s.Limits {
		typed.Add("group", limit.Group)
		typed.Add("group_table", limit.Table)
		typed.Add("group_min", textUnlessZero(limit.MinBet))
		typed.Add("group_max", textUnlessZero(limit.MaxBet))
	}
	return typed
}

func textUnlessZero(amount money.Amount) string {
	if amount == 0 {
		return ""
	}
	return amount.String()
}

// patchIn returns the settings that a form has filled in. It names every key but the logo, which stays unless the form changes it.
func patchIn(v visit) (map[string]json.RawMessage, error) {
	typed := func(name string) string { return strings.TrimSpace(v.PostFormValue(name)) }
	listIn := func(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }
	hasIt := func(table string) bool { return slices.Contains(v.PostForm["has"], table) }
	values := map[string]any{
		"currencies": listIn(strings.ToUpper(typed("currencies"))), "frame_origins": typedOrigins(listIn(typed("frame_origins"))),
		// The form says which tables were exclusive when it was shown. A table that has become so since is not given away by its tick.
		"exclusive_tables": slices.DeleteFunc(slices.Clone(v.PostForm["exclusive"]), func(table string) bool { return !hasIt(table) }),
		"withheld_tables":  slices.DeleteFunc(slices.Clone(v.PostForm["common"]), hasIt),
		"shared_chat":      nil,
		"wallet":           walletIn(v),
	}
	for _, key := range operatorTexts {
		values[key] = typed(key)
	}
	values["revenue_share"] = typedPercentage(typed("revenue_share"))
	values["accent_colour"] = typedColour(typed("accent_colour"))
	values["felt_colour"] = typedColour(typed("felt_colour"))
	if typed("shared_chat") == "" {
		values["shared_chat"] = false
	}
	age, err := strconv.Atoi(cmp.Or(typed("minimum_age"), "0"))
	if err != nil {
		return nil, refusal.Invalid("malformed", "The minimum age is a whole number, such as 18.")
	}
	values["minimum_age"] = age
	if values["limits"], err = limitsIn(operatorForm{Typed: v.PostForm}); err != nil {
		return nil, err
	}
	if err := addLogo(values, v); err != nil {
		return nil, err
	}
	var patch map[string]json.RawMessage
	text, err := json.Marshal(values)
	return patch, errors.Join(err, json.Unmarshal(text, &patch))
}

func walletIn(v visit) *operators.Wallet {
	address := strings.TrimSpace(v.PostFormValue("wallet_url"))
	// A browser sends a text area's lines with carriage returns, and a pasted key may be indented.
	var key strings.Builder
	for line := range strings.Lines(strings.TrimSpace(v.PostFormValue("wallet_key"))) {
		key.WriteString(strings.TrimSpace(line) + "\n")
	}
	if address == "" && key.Len() == 0 {
		return nil
	}
	return &operators.Wallet{URL: address, Form: v.PostFormValue("wallet_form"), PublicKey: key.String()}
}

func limitsIn(form operatorForm) (limits []operators.GroupLimit, _ error) {
	for _, row := range form.LimitRows() {
		least, leastErr := money.Parse(cmp.Or(typedDecimal(row[2]), "0"))
		most, mostErr := money.Parse(cmp.Or(typedDecimal(row[3]), "0"))
		if err := cmp.Or(leastErr, mostErr); err != nil {
			return nil, refusal.Invalid("bad_amount", "A group's limit is wrong: %s.", err)
		}
		limits = append(limits, operators.GroupLimit{Group: row[0], Table: row[1], Bounds: game.Bounds{MinBet: least, MaxBet: most}})
	}
	return limits, nil
}

func addLogo(values map[string]any, v visit) error {
	if v.PostFormValue("remove_logo") != "" {
		values["logo"] = nil
	}
	upload, _, err := v.FormFile("logo")
	if err != nil {
		return nil // The form has no file.
	}
	defer upload.Close()
	// One byte too many is enough for the logo to be refused.
	file, err := io.ReadAll(io.LimitReader(upload, operators.LargestLogo+1))
	values["logo"] = operators.LogoOf(file)
	return err
}
