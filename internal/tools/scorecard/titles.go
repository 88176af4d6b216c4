package scorecard

import (
	"regexp"
	"slices"
	"strings"
)

// role is what a column or a field holds. Each of Banker's follows Player's.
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
	roles
)

// titleWords has Player's roles for either side's.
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

// idle are the words in a title that change nothing.
var idle = strings.Fields("id name no nr num number numero nummer index in of de du del des la s shown record final 家 结 結 号 號 数 數")

var wordStart = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)

// roleOf reads a title such as "Ergebnis", "shoe_id", "PlayerHand" or "B3".
func (r *reader) roleOf(title string) role {
	title = clipped(title)
	own, isKnown := r.knownRoles[title]
	if !isKnown {
		own = roleOfTitle(title)
	}
	// JSON repeats its titles in every round.
	if len(r.knownRoles) < mostColumns {
		r.knownRoles[title] = own
	}
	switch column := r.options.Column; {
	case column == "":
	case fold(strings.TrimSpace(title)) == fold(column):
		r.used.column = true
		return result
	case own == result || own >= playersCards:
		return ignored
	}
	return own
}

func roleOfTitle(title string) role {
	switch strings.Trim(fold(title), " .") {
	case "#", "no", "nr", "n°", "nr. crt":
		return roundNumber
	case "赢家", "贏家", "win":
		return result
	}
	words := signsIn(fold(wordStart.ReplaceAllString(title, "$1 $2")))
	if len(words) == 0 || words[0] != "is" && words[0] != "has" {
		return roleOfWords(words)
	}
	// "isVoid" and "hasPlayerPair" are marks, but "isWinner" is no column of results.
	if own := roleOfWords(words[1:]); markWords[own] != ignored {
		return own
	}
	return ignored
}

func roleOfWords(words []string) role {
	hasNumber := slices.ContainsFunc(words, isNumber)
	words = slices.DeleteFunc(words, isNumber)
	side := slices.IndexFunc(words, func(word string) bool {
		return vocabulary[word] == player || vocabulary[word] == banker || (word == "p" || word == "b") && (hasNumber || len(words) > 1)
	})
	var named []role
	for i, word := range words {
		if i != side && !slices.Contains(idle, word) {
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

func roleOfASide(named []role, side role) role {
	switch highest := slices.Max(append(named, ignored)); {
	case highest >= playersCards:
		return highest + side
	case highest == ignored || highest == roundNumber:
		return playersCards + side
	}
	return ignored
}
