package wallet

import "testing"

func TestATokenIsHiddenAlsoWhenAnErrorPageEscapesIt(t *testing.T) {
	const token = "q8Zr41xW/Lm0pTT7a+Hh52kdE9==" //nolint:gosec // It is made up.
	for said, want := range map[string]string{
		"bad " + token:                           "bad [token]",
		`bad q8Zr41xW\/Lm0pTT7a\u002BHh52kdE9==`: `bad [token]\/[token]\u002B[token]==`,
		"bad q8Zr41xW%2FLm0pTT7a%2BHh52kdE9%3D":  "bad [token]%2F[token]%2B[token]%3D",
	} {
		if got := shownText(said, token); got != want {
			t.Errorf("%q is shown as %q", said, got)
		}
	}
}
