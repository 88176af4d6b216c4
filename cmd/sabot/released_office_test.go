package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestTheOfficeTellsAllAboutRoundsThatTheFirstReleaseStored(t *testing.T) {
	t.Parallel()
	in, kept := unpack(t, releasedFormats+"/1.json")
	admin := in.serve().As(kept.Tokens["admin"])
	markup := regexp.MustCompile(`(<[^>]*>|\s)+`)
	for path, parts := range map[string][]string{
		"log?q=adjust":    {"(1) #GHHFT misread (paid 7.50", "(2) #QGQW2 more than they have"},
		"tables/cards":    {"corrected"},
		"tables/dice":     {"adjusted"},
		"rounds/cards.1":  {"Dealt by Admin", "Admin discards a card: 2C", "Corrected by Admin"},
		"rounds/cards.2":  {"Voided by Admin", "Admin voids the round: a card fell"},
		"rounds/dice.1":   {"Dealt by Admin", "Admin makes an adjustment for player 1: misread", "(1) #GHHFT gains 7.50"},
		"rounds/dice.2":   {"Voided by Admin", "a die cracked"},
		"rounds/auto.1":   {"Voided by the table", "restored from a backup"},
		"rounds/solo.1.1": {"Voided by Admin", "a fault"},

		"rounds/cards.1?do=void&reason=why": {"amended before", "Who gains and who loses"},
	} {
		text := markup.ReplaceAllString(string(admin.Page("/office/"+path).Body), " ")
		for _, part := range parts {
			if !strings.Contains(text, part) {
				t.Errorf("%s lacks %q: %s", path, part, text)
			}
		}
	}
}
