package scorecard

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sabot-games/sabot/baccarat"
)

// meaning is what a word stands for: a [baccarat.Side], or one of these.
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

// All words are written as fold leaves them. Each Chinese character is a word.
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

func byWord[Meaning comparable](lists map[Meaning]string) map[string]Meaning {
	words := map[string]Meaning{}
	for meaning, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[word] = meaning
		}
	}
	return words
}

// alphabets are the initials of Banker, Player and a tie. A file must keep to one, or S might be "Spieler" or "shoe".
var alphabets = []string{"bpt", "bpe", "bje", "bjt", "bsu", "bpu"}

var initials = map[rune]meaning{'b': banker, 'p': player, 'j': player, 's': player, 't': tie, 'e': tie, 'u': tie}

// fold takes case, accents and the width of letters out of a text.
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

// Key is a file's own signs, which go before all known words.
type Key map[string]meaning

var spacedEquals = regexp.MustCompile(` *= *`)

// UnmarshalText reads pairs such as "1=banker,0=player,2=tie".
func (k *Key) UnmarshalText(text []byte) error {
	*k = Key{}
	names := map[string]meaning{"b": banker, "p": player, "t": tie, "skip": filler}
	pairs := spacedEquals.ReplaceAllString(fold(string(text)), "=")
	for pair := range strings.FieldsFuncSeq(pairs, func(r rune) bool { return strings.ContainsRune(",; ", r) }) {
		at := max(strings.LastIndex(pair, "="), 0)
		sign, name := pair[:at], strings.TrimPrefix(pair[at:], "=")
		means := max(names[name], vocabulary[name])
		if signs := signsIn(sign); len(signs) != 1 || signs[0] != sign || means == unknown {
			return fmt.Errorf("%.24q must be a word, number or symbol, then =, then banker, player, tie, shoe or skip", pair)
		}
		if (*k)[sign] != unknown {
			return fmt.Errorf("%.24q is there twice", sign)
		}
		(*k)[sign] = means
	}
	return nil
}

// spelling is how a file has written results as letters.
type spelling struct {
	// letters has the line at which each was first used.
	letters map[rune]int
	// alone and runs count the results that stand by themselves, and the other groups of letters.
	alone, runs int
	// pairLike is the first line with BP or PP.
	pairLike int
}

// meaningsOf returns what a sign stands for, or nothing if it is unknown. It can be a run of letters, such as BBP.
func (r *reader) meaningsOf(sign string) (meanings []meaning) {
	if means := r.wordMeans(sign); means != unknown {
		return []meaning{means}
	}
	for _, letter := range sign {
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

func (r *reader) wordMeans(sign string) meaning {
	if means := r.options.Key[sign]; means != unknown {
		return means
	}
	return vocabulary[sign]
}

// use is meaningsOf for a sign that goes into the record.
func (r *reader) use(line int, sign string) []meaning {
	if r.hasStopped {
		return nil
	}
	meanings := r.meaningsOf(sign)
	r.results += countFunc(meanings, meaning.isResult)
	r.used.key = r.used.key || r.options.Key[sign] != unknown
	switch {
	case meanings == nil:
		r.refuseSign(line, sign)
		return nil
	case r.results > mostRounds:
		r.refuseSize(line, mostRounds, "rounds")
		return nil
	case len(meanings) == 1 && meanings[0].isResult():
		r.spelling.alone++
	case (sign == "bp" || sign == "pp") && len(meanings) == 2:
		r.spelling.pairLike = cmp.Or(r.spelling.pairLike, line)
	case len(meanings) > 1:
		r.spelling.runs++
	}
	if r.wordMeans(sign) == unknown {
		for _, letter := range sign {
			if r.options.Key[string(letter)] != unknown {
				r.used.key = true
			} else if r.spelling.letters[letter] == 0 {
				r.spelling.letters[letter] = line
			}
		}
	}
	return meanings
}

var colours = strings.Fields("r g red blue green rot blau grun rosu albastru verde rouge bleu vert rojo azul 红 紅 蓝 藍 绿 綠")

func (r *reader) refuseSign(line int, sign string) {
	switch {
	case isNumber(sign):
		r.refuse(line, "people number results in different ways: give the key, such as --key 1=banker,0=player,2=tie")
	case titleWords[sign] == playersPair:
		r.refuse(line, "%q may or may not be the winner's: take the pairs out of the list, or give them columns of their own", sign)
	case titleWords[sign] == playersNatural:
		r.refuse(line, "a list cannot mark naturals: give them a column of their own, or leave them out with --key %s=skip", sign)
	case slices.Contains(colours, sign) || strings.Trim(sign, "rbg") == "":
		r.refuse(line, "these look like colours, where B can be blue and so Player: give the key, such as --key R=banker,B=player,G=tie")
	default:
		// In a run of letters, it is the odd one out that needs a meaning.
		if odd := strings.Map(unlessInitial, sign); len(odd) == 1 && len(sign) > 1 {
			sign = odd
		}
		r.refuse(line, "%.24q is no result: say what it is with --key (banker, player, tie, shoe or skip), or use --skip %d", sign, line)
	}
}

func (r *reader) checkSpelling() {
	var used string
	var last int
	for letter, line := range r.spelling.letters {
		used, last = used+string(letter), max(last, line)
	}
	if !slices.ContainsFunc(alphabets, func(alphabet string) bool { return strings.Trim(used, alphabet) == "" }) {
		r.refuse(last, "the letters %s are not one language's: give their meanings, such as --key S=shoe or --key E=tie",
			strings.ToUpper(strings.Join(slices.Sorted(strings.SplitSeq(used, "")), ", ")))
	}
	if s := r.spelling; s.pairLike > 0 && s.runs == 0 && s.alone > 2 {
		r.refuse(s.pairLike, "BP or PP can be two results or a pair: write a space in it, or give --key BP=skip,PP=skip for pairs")
	}
}

func unlessInitial(letter rune) rune {
	if strings.ContainsRune(alphabets[0], letter) {
		return -1
	}
	return letter
}

// isShoeMark is true of a text such as "New shoe" or "Schlitten 2", which has no result in it.
func (r *reader) isShoeMark(text string) bool { return r.areShoeMark(signsIn(fold(text))) }

func (r *reader) areShoeMark(signs []string) bool {
	isResult := func(sign string) bool { return !isNumber(sign) && r.spellsResults(sign) }
	return slices.ContainsFunc(signs, func(sign string) bool { return r.wordMeans(sign) == newShoe }) && !slices.ContainsFunc(signs, isResult)
}
