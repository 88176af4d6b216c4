package scorecard

import (
	"regexp"
	"slices"
	"strings"
)

// role is what a column or a JSON field holds. The order matters: each of Banker's roles directly follows Player's,
// and the roles from playersCards on are all about the hands.
type role int

const (
	ignored role = iota
	result
	tableName
	shoeName
	roundNumber
	voided
	playersCards
	bankersCards
	playersTotal
	bankersTotal
	playersPair
	bankersPair
	playersNatural
	bankersNatural
	eitherNatural
	roleCount
)

// titleWords maps a word in a title to its role. A word such as "cards" maps to Player's role, whichever side it is about.
var titleWords = byWord(map[role]string{
	result: "result results outcome outcomes winner winners ergebnis ergebnisse resultat resultate resultats gewinner sieger ausgang " +
		"rezultat rezultate rezultatul castigator castigatorul gagnant vainqueur resultado resultados ganador 果",
	tableName:      "table tisch masa mesa 桌",
	shoeName:       shoeWords,
	roundNumber:    "round hand game coup runde spiel runda mana joc manche tour main partie ronda mano partida 局",
	voided:         "void voided cancelled canceled storniert annulliert anulat anulata annule anulado",
	playersCards:   "card cards karte karten blatt carte carti cartile cartes carta cartas 牌",
	playersTotal:   "total score points value sum punkte summe puncte scor puntos 点 點",
	playersPair:    "pair paar pereche paire par pareja 对 對",
	playersNatural: "natural naturals naturel naturell naturala",
})

// neutralWords are the words in a title that do not affect its role.
var neutralWords = strings.Fields("id name no nr num number numero nummer index in of de du del des la s shown record final 家 结 結 号 號 数 數")

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// roleOf returns the role of a title such as "Ergebnis", "shoe_id", "PlayerHand" or "B3". With --column, that column
// is the only one with results, and the hands are ignored.
func (r *reader) roleOf(title string) role {
	title = clipped(title)
	itsRole, isKnown := r.knownRoles[title]
	if !isKnown {
		itsRole = roleOfTitle(title)
	}
	// Roles are cached, because JSON repeats its titles in every round.
	if len(r.knownRoles) < mostColumns {
		r.knownRoles[title] = itsRole
	}
	switch column := r.options.Column; {
	case column == "":
	case fold(strings.TrimSpace(title)) == fold(column):
		r.used.column = true
		return result
	case itsRole == result || itsRole >= playersCards:
		return ignored
	}
	return itsRole
}

func roleOfTitle(title string) role {
	switch strings.Trim(fold(title), " .") {
	case "#", "no", "nr", "n°", "nr. crt":
		return roundNumber
	case "赢家", "贏家", "win":
		return result
	}
	words := tokensIn(fold(wordStart.ReplaceAllString(title, "$1 $2")))
	if len(words) == 0 || words[0] != "is" && words[0] != "has" {
		return roleOfWords(words)
	}
	// "isVoid" and "hasPlayerPair" are marks, but "isWinner" is no column of results.
	if itsRole := roleOfWords(words[1:]); markWords[itsRole] != ignored {
		return itsRole
	}
	return ignored
}

// roleOfWords returns the role of a title from its words. A word that is not known makes the column ignored.
func roleOfWords(words []string) role {
	hasNumber := slices.ContainsFunc(words, isNumber)
	words = slices.DeleteFunc(words, isNumber)
	// side is the index of the word that names Player or Banker, or -1. A bare P or B counts only with more, as in "P1".
	side := slices.IndexFunc(words, func(word string) bool {
		return vocabulary[word] == player || vocabulary[word] == banker || (word == "p" || word == "b") && (hasNumber || len(words) > 1)
	})
	var named []role
	for i, word := range words {
		if i != side && !slices.Contains(neutralWords, word) {
			named = append(named, titleWords[word])
		}
	}
	switch {
	case slices.Contains(named, ignored), side >= 0 && (slices.Contains(words, "id") || slices.Contains(words, "name")):
	case slices.Equal(words, []string{"game", "shoe"}):
		return shoeName
	case side >= 0 && (vocabulary[words[side]] == banker || words[side] == "b"):
		return roleOfASide(named, bankersCards-playersCards)
	case side >= 0:
		return roleOfASide(named, 0)
	case slices.Contains(named, result):
		return result
	case slices.Equal(named, []role{playersNatural}):
		return eitherNatural
	case len(named) > 0 && slices.Max(named) < playersCards:
		return slices.Max(named)
	}
	return ignored
}

// roleOfASide returns the role of a title that names a side. named is the roles of its other words, and side is 0 for Player
// and 1 for Banker. "Player" and "Player hand" both mean the cards.
func roleOfASide(named []role, side role) role {
	highest := slices.Max(append(named, ignored))
	switch {
	case highest >= playersCards:
		return highest + side
	case highest == ignored || highest == roundNumber:
		return playersCards + side
	}
	return ignored
}
