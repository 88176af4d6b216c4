package office

import "testing"

func TestCommonSpellingsAreReadAndAmbiguousOnesAreLeftToBeRefused(t *testing.T) {
	for _, c := range []struct {
		read        func(string) string
		typed, want string
	}{
		{typedDecimal, " 4,97", "4.97"}, {typedDecimal, "17 500", "17500"}, {typedDecimal, "17,500", "17,500"},
		{typedWholeNumber, "20,000", "20000"}, {typedWholeNumber, "1.5", "1.5"},
		{typedPercentage, "12,5 %", "12.5%"}, {typedPercentage, "12", "12%"}, {typedPercentage, "", ""},
		{typedColour, "FFB7C5", "#FFB7C5"}, {typedColour, "#fc0", "#ffcc00"}, {typedColour, "pink", "pink"},
	} {
		if got := c.read(c.typed); got != c.want {
			t.Errorf("%q is read as %q, want %q", c.typed, got, c.want)
		}
	}
}
