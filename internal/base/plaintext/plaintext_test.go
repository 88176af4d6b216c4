package plaintext_test

import (
	"strings"
	"testing"

	"github.com/sabot-games/sabot/internal/base/plaintext"
)

func TestAnyScriptStaysAsItIs(t *testing.T) {
	for _, text := range []string{
		"Ștefan", "幸运八", "می\u200cخواهم", "שלום", "👩\u200d🚀", "<b>&amp;</b>", "=1+1", "'; DROP--", strings.Repeat("ü", 12),
	} {
		if got, err := plaintext.Line(text, 12); got != text || err != nil {
			t.Errorf("%q became %q, %v", text, got, err)
		}
	}
}

func TestSpaceAndAccentsAreTidied(t *testing.T) {
	if got, _ := plaintext.Line("  Jose\u0301 \r\n\tB ", 12); got != "José B" {
		t.Errorf("got %q", got)
	}
}

func TestWhatCannotBeShownIsRefused(t *testing.T) {
	for _, text := range []string{"", "  ", "\u200b", "\u3164", "\u2800", "a\x00", "\x1b[31m", "a\u202eb", "\xff", strings.Repeat("a", 13)} {
		if got, err := plaintext.Line(text, 12); err == nil {
			t.Errorf("%q passed as %q", text, got)
		}
	}
}

func TestNamesMatchInAnyScriptAndCase(t *testing.T) {
	for _, pair := range [][2]string{
		{"Ștefan", "șTEFAN"}, {"Straße", "STRASSE"}, {"Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"}, {"Наташа", "НАТАША"},
		{"İlkay Işık", "ilkay  IŞIK"}, {"Ａｎａ", "ana"}, {"Zoë", "ZOE\u0308"},
	} {
		if plaintext.Fold(pair[0]) != plaintext.Fold(pair[1]) {
			t.Errorf("%q do not match", pair)
		}
	}
	names, itself := []string{"Ärne", "ärne", "Arne"}, func(name string) string { return name }
	for name, want := range map[string]int{"ärne": 1, "ÄRNE": 0, "ARNE": 2, "Erne": -1} {
		if got := plaintext.IndexOfName(names, itself, name); got != want {
			t.Errorf("%s is found at %d", name, got)
		}
	}
}
