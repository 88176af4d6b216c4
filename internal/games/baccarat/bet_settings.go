package baccarat

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/sabot-games/sabot/baccarat"
	"github.com/sabot-games/sabot/internal/base/plaintext"
	"github.com/sabot-games/sabot/internal/core/betting"
	"github.com/sabot-games/sabot/internal/core/game"
	"github.com/sabot-games/sabot/money"
)

const (
	longestName   = 40
	mostLanguages = 16
)

var languageCode = regexp.MustCompile(`^[a-z]{2,3}$`)

// BetSettings is what a table sets for one bet, under "bets.NAME". docs/reference/side-bets.md describes it.
type BetSettings struct {
	betting.Settings

	// Name is a text, or a table of texts by language.
	Name       any             `toml:"name"`
	Lines      *[]LineSettings `toml:"lines"`
	UntilRound int             `toml:"until_round"`
}

// terms validates the settings, and returns the bet's terms without its limits.
func (s BetSettings) terms(bet Bet, rule baccarat.BankerPays) (terms BetTerms, err error) {
	key := "bets." + bet.String()
	switch {
	case !bet.IsSideBet() && (s.Lines != nil || s.Name != nil || s.UntilRound != 0):
		return terms, game.BadSetting(key, "is a main bet, and only a side bet can have lines, a name or until_round")
	case s.Lines != nil && s.Pays != nil:
		return terms, game.BadSetting(key+".pays", "cannot stand beside lines, which have their own prizes")
	case s.Pays != nil && *s.Pays == money.Odds{}:
		return terms, game.BadSetting(key+".pays", `must be odds, such as "8:1"`)
	case s.UntilRound < 0:
		return terms, game.BadSetting(key+".until_round", "must be a round's number")
	}
	terms.UntilRound = s.UntilRound
	if terms.Name, err = s.names(key + ".name"); err != nil {
		return terms, err
	}
	usual := usualBets()[rule][bet]
	if _, isInPayTable := bet.inPayTable(); isInPayTable && s.Lines == nil {
		terms.Pays = *cmp.Or(s.Pays, &usual.pays)
		return terms, nil
	}
	terms.Lines, err = s.lines(key, usual.lines)
	terms.Pays = terms.Lines.TopOdds()
	return terms, err
}

// lines returns the lines that the settings give, or else the bet's usual ones.
func (s BetSettings) lines(key string, usual baccarat.Definition) (baccarat.Definition, error) {
	switch {
	case s.Lines != nil:
		lines, err := definitionOf(*s.Lines)
		if err != nil {
			return nil, game.BadSetting(key+".lines", "is wrong: %s", err)
		}
		return lines, nil
	case s.Pays == nil:
		return usual, nil
	case len(usual) > 1:
		return nil, game.BadSetting(key+".pays", "cannot stand for this bet's several prizes: give lines in its place")
	}
	return baccarat.Definition{{When: usual[0].When, Pays: baccarat.Prize{Odds: *s.Pays}}}, nil
}

// names reads the setting "name". A single text counts as English, which the pages fall back on in every language.
func (s BetSettings) names(key string) (Names, error) {
	written, isTable := s.Name.(map[string]any)
	switch {
	case s.Name == nil || isTable && len(written) == 0:
		return nil, nil //nolint:nilnil // A bet needs no name.
	case !isTable:
		written = map[string]any{"en": s.Name}
	case len(written) > mostLanguages:
		return nil, game.BadSetting(key, "can have %d languages", mostLanguages)
	}
	names := Names{}
	for _, language := range slices.Sorted(maps.Keys(written)) {
		text, isText := written[language].(string)
		if !isText || !languageCode.MatchString(language) {
			return nil, game.BadSetting(key, `must be a text, or texts by language such as { en = "Nine", de = "Neun" }`)
		}
		name, err := plaintext.Line(text, longestName)
		if err != nil {
			return nil, game.BadSetting(key, "%s", err)
		}
		names[language] = name
	}
	return names, nil
}
