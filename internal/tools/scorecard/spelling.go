package scorecard

import (
	"cmp"
	"slices"
	"strings"
)

// spelling records how a file abbreviates results, so that checkSpelling can refuse an ambiguous mixture.
type spelling struct {
	// letters maps each initial that the file uses to the line of its first use.
	letters map[rune]int
	// alone counts the tokens that are one result, and runs counts the runs of initials other than BP and PP.
	alone, runs int
	// pairLike is the first line with BP or PP, which could be two results or mean "Banker pair" and "Player pair".
	pairLike int
}

// consume returns the meanings of a token that goes into the record. Unlike meaningsOf, it refuses an unknown token,
// counts the results, and records their spelling.
func (r *reader) consume(line int, token string) []meaning {
	if r.hasStopped {
		return nil
	}
	meanings := r.meaningsOf(token)
	r.results += countFunc(meanings, meaning.isResult)
	r.used.key = r.used.key || r.options.Key[token] != unknown
	switch {
	case meanings == nil:
		r.refuseToken(line, token)
		return nil
	case r.results > mostRounds:
		r.refuseSize(line, mostRounds, "rounds")
		return nil
	case len(meanings) == 1 && meanings[0].isResult():
		r.spelling.alone++
	case (token == "bp" || token == "pp") && len(meanings) == 2:
		r.spelling.pairLike = cmp.Or(r.spelling.pairLike, line)
	case len(meanings) > 1:
		r.spelling.runs++
	}
	if r.wordMeans(token) == unknown {
		for _, letter := range token {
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

// refuseToken refuses an unknown token, with the advice that is most likely to help.
func (r *reader) refuseToken(line int, token string) {
	switch {
	case isNumber(token):
		r.refuse(line, "people number results in different ways: give the key, such as --key 1=banker,0=player,2=tie")
	case titleWords[token] == playersPair:
		r.refuse(line, "%q may or may not be the winner's: take the pairs out of the list, or give them columns of their own", token)
	case titleWords[token] == playersNatural:
		r.refuse(line, "a list cannot mark naturals: give them a column of their own, or leave them out with --key %s=skip", token)
	case slices.Contains(colours, token) || strings.Trim(token, "rbg") == "":
		r.refuse(line, "these look like colours, where B can be blue and so Player: give the key, such as --key R=banker,B=player,G=tie")
	default:
		// In a run such as BBPXT, name only the letter that is unknown.
		if odd := strings.Map(unlessInitial, token); len(odd) == 1 && len(token) > 1 {
			token = odd
		}
		r.refuse(line, "%.24q is no result: say what it is with --key (banker, player, tie, shoe or skip), or use --skip %d", token, line)
	}
}

// checkSpelling refuses initials from different languages, and a BP or PP in a file whose other results all stand alone.
func (r *reader) checkSpelling() {
	var letters []rune
	var last int
	for letter, line := range r.spelling.letters {
		letters = append(letters, letter)
		last = max(last, line)
	}
	used := string(letters)
	if !slices.ContainsFunc(alphabets, func(alphabet string) bool { return strings.Trim(used, alphabet) == "" }) {
		r.refuse(last, "the letters %s are not one language's: give their meanings, such as --key S=shoe or --key E=tie",
			strings.ToUpper(strings.Join(slices.Sorted(strings.SplitSeq(used, "")), ", ")))
	}
	if s := r.spelling; s.pairLike > 0 && s.runs == 0 && s.alone > 2 {
		r.refuse(s.pairLike, "BP or PP can be two results or a pair: write a space in it, or give --key BP=skip,PP=skip for pairs")
	}
}

// unlessInitial is a mapping for strings.Map that removes the letters b, p and t.
func unlessInitial(letter rune) rune {
	if strings.ContainsRune(alphabets[0], letter) {
		return -1
	}
	return letter
}
