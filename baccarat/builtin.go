package baccarat

import "github.com/sabot-games/sabot/money"

// This file defines every built-in bet. Settlement and the exact odds read these definitions, and know no bet by its name.

// definitionAt returns the lines of one of the twenty bets when it pays the given odds. It returns nil for any other value.
func definitionAt(bet Bet, odds money.Odds, rule BankerPays) Definition {
	wins := func(when Conditions) Line { return Line{when, Prize{odds}} }
	tieIsPush := Line{When: Conditions{Winner: is(Tie)}}
	anyPair := is(MixedPair, SuitedPair)
	switch bet {
	case BetPlayer:
		return Definition{wins(Conditions{Winner: is(Player)}), tieIsPush}
	case BetBanker:
		return append(bankersException(odds, rule), wins(Conditions{Winner: is(Banker)}), tieIsPush)
	case BetTie:
		return Definition{wins(Conditions{Winner: is(Tie)})}
	case BetPlayerPair:
		return Definition{wins(Conditions{PlayerPair: anyPair})}
	case BetBankerPair:
		return Definition{wins(Conditions{BankerPair: anyPair})}
	case BetEitherPair:
		return Definition{wins(Conditions{PlayerPair: anyPair}), wins(Conditions{BankerPair: anyPair})}
	case BetPerfectPair:
		return Definition{wins(Conditions{PlayerPair: is(SuitedPair)}), wins(Conditions{BankerPair: is(SuitedPair)})}
	case BetBig:
		return Definition{wins(Conditions{Cards: is(5, 6)})}
	case BetSmall:
		return Definition{wins(Conditions{Cards: is(4)})}
	case BetSuper6:
		return Definition{wins(bankerWinsWith(6))}
	}
	if bet < Bet(betCount) {
		return Definition{wins(Conditions{Winner: is(Tie), PlayerTotal: is(int(bet - firstEgalite))})}
	}
	return nil
}

// bankersException returns the line by which a rule gives the house its edge on Banker. A commission needs none.
func bankersException(odds money.Odds, rule BankerPays) Definition {
	switch rule {
	case HalfOnSix:
		return Definition{{bankerWinsWith(6), Prize{odds.Half()}}}
	case PushOnThreeCard7:
		return Definition{{When: bankerWinsWith(7, 3)}}
	}
	return nil
}

// NamedDefinition is a bet's name with its lines.
type NamedDefinition struct {
	Name  string
	Lines Definition
}

// FurtherBets returns ten popular side bets besides the twenty of [Bets], at their usual prizes. Most have several prizes,
// so they have no place in a [PayTable]. Use their definitions to settle and analyse them.
func FurtherBets() []NamedDefinition {
	sevenBeatsSix := func(cards int) Conditions {
		return Conditions{PlayerTotal: is(7), BankerTotal: is(6), Cards: is(cards)}
	}
	anyPair := is(MixedPair, SuitedPair)
	return []NamedDefinition{
		{"player-bonus", bonus(Player)},
		{"banker-bonus", bonus(Banker)},
		{"banker-three-card-7", Definition{{bankerWinsWith(7, 3), toOne(40)}}},
		{"player-three-card-8", Definition{{playerWinsWith(8, 3), toOne(25)}}},
		{"lucky-6", Definition{{bankerWinsWith(6, 2), toOne(12)}, {bankerWinsWith(6, 3), toOne(20)}}},
		{"small-6", Definition{{bankerWinsWith(6, 2), toOne(22)}}},
		{"big-6", Definition{{bankerWinsWith(6, 3), toOne(50)}}},
		{"lucky-7", Definition{{playerWinsWith(7, 2), toOne(6)}, {playerWinsWith(7, 3), toOne(15)}}},
		{"super-lucky-7", Definition{{sevenBeatsSix(4), toOne(30)}, {sevenBeatsSix(5), toOne(40)}, {sevenBeatsSix(6), toOne(100)}}},
		{"tiered-pair", Definition{
			{Conditions{PairsMatch: is(true)}, toOne(100)},
			{Conditions{PlayerPair: anyPair, BankerPair: anyPair}, toOne(20)},
			{Conditions{PlayerPair: anyPair}, toOne(4)},
			{Conditions{BankerPair: anyPair}, toOne(4)},
		}},
	}
}

// bonus returns the bet that a side wins with a natural, or by a wide margin without one.
func bonus(side Side) Definition {
	lines := Definition{
		{Conditions{Winner: is(side), Natural: is(true)}, toOne(1)},
		{When: Conditions{Winner: is(Tie), Natural: is(true)}},
	}
	for i, odds := range []int64{30, 10, 6, 4, 2, 1} {
		lines = append(lines, Line{Conditions{Winner: is(side), Margin: is(9 - i), Natural: is(false)}, toOne(odds)})
	}
	return lines
}

// bankerWinsWith returns the conditions for a Banker win with that total. cards, if given, is the size of Banker's hand.
func bankerWinsWith(total int, cards ...int) Conditions {
	return Conditions{Winner: is(Banker), BankerTotal: is(total), BankerCards: cards}
}

func playerWinsWith(total, cards int) Conditions {
	return Conditions{Winner: is(Player), PlayerTotal: is(total), PlayerCards: is(cards)}
}

// is lists the values that a condition allows.
func is[Value any](allowed ...Value) []Value { return allowed }

func toOne(wins int64) Prize { return Prize{money.NewOdds(wins, 1)} }
