package scorecard

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sabot-games/sabot/baccarat"
)

// meaning is what a token stands for: a [baccarat.Side], the start of a shoe, or a filler word that is passed over.
type meaning byte

const (
	unknown meaning = iota
	newShoe
	filler

	player = meaning(baccarat.Player)
	banker = meaning(baccarat.Banker)
	tie    = meaning(baccarat.Tie)
)

func (m meaning) isResult() bool { return m > filler }

// The word lists are in folded form: lower case and without accents. Each Chinese character is a word of its own.
const (
	roundWords = "round rounds hand game coup no nr number runde spiel nummer runda mana joc manche jeu tour main partie ronda mano " +
		"partida numero 第 局 手 号 號"
	shoeWords = "shoe shuffle schuh schlitten sabot zapato 靴 鞋"
)

var vocabulary = byWord(map[meaning]string{
	banker:  "banker bank banco banca bancher bancherul bankier bankhalter banque banquier banquero zhuang 庄 莊",
	player:  "player punto ponte jucator jucatorul spieler joueur jugador xian 闲 閒 閑",
	tie:     "tie tied draw egalitate egal remiza unentschieden gleichstand patt remis egalite nul empate 和",
	newShoe: shoeWords,
	filler: roundWords + " win wins won gewinnt castiga gagne gana the der die le la el new neuer nou nouveau nuevo " +
		"家 赢 贏 胜 勝 新",
})

// byWord inverts a map from meanings to space-separated words.
func byWord[Meaning comparable](lists map[Meaning]string) map[string]Meaning {
	words := map[string]Meaning{}
	for meaning, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] = meaning
		}
	}
	return words
}

// alphabets lists the initials of Banker, Player and Tie in each supported language. A file must keep to one alphabet,
// because otherwise an S could be "Spieler" or "shoe".
var alphabets = []string{"bpt", "bpe", "bje", "bjt", "bsu", "bpu"}

var initials = map[rune]meaning{'b': banker, 'p': player, 'j': player, 's': player, 't': tie, 'e': tie, 'u': tie}

// fold normalises text for comparison. It lowers the case, removes accents and invisible characters, and turns full-width
// characters into ordinary ones.
func fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text)
	}
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Mn, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(text))
}

// meaningsOf returns what a token stands for, or nil if it is unknown. A run of initials such as BBP has several meanings.
func (r *reader) meaningsOf(token string) (meanings []meaning) {
	if means := r.wordMeans(token); means != unknown {
		return []meaning{means}
	}
	for _, letter := range token {
		means := r.options.Key[string(letter)]
		if means == unknown {
			means = initials[letter]
		}
		if means == unknown {
			return nil
		}
		meanings = append(meanings, means)
	}
	return meanings
}

// wordMeans returns the meaning of a whole token, from --key or else from the vocabulary.
func (r *reader) wordMeans(token string) meaning {
	if means := r.options.Key[token]; means != unknown {
		return means
	}
	return vocabulary[token]
}

// isShoeBoundary reports whether text announces a shoe and has no result in it, as in "New shoe" or "Schlitten 2".
func (r *reader) isShoeBoundary(text string) bool { return r.areShoeBoundary(tokensIn(fold(text))) }

func (r *reader) areShoeBoundary(tokens []string) bool {
	isResult := func(token string) bool { return !isNumber(token) && r.spellsResults(token) }
	isShoeWord := func(token string) bool { return r.wordMeans(token) == newShoe }
	return slices.ContainsFunc(tokens, isShoeWord) && !slices.ContainsFunc(tokens, isResult)
}
