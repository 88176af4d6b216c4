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
