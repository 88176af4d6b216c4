package turnover

// Restate returns what a correction changes in the turnover of its round's day, by the name of the bet. It takes the round's
// sums before and after the correction. The bets are then reported as the correction has settled them, or not at all after a void.
//
// The GGR of that day must stay the money that moved on it, so what was paid in error goes to the day's [CorrectionLine].
// The correction's own outcome books the opposite amount there on the day when it is made. If both days are the same, the two
// cancel out.
func Restate(before, after map[string]Sums, isVoid bool) map[string]Sums {
	changes := map[string]Sums{}
	for bet, sums := range before {
		changes[bet] = Sums{}.Minus(sums)
	}
	for bet, sums := range after {
		if isVoid {
			sums = Sums{Voided: sums.Stakes}
		}
		changes[bet] = changes[bet].Plus(sums)
	}
	var paidInError Total
	for _, change := range changes {
		paidInError = paidInError.Plus(change.GGR())
	}
	changes[CorrectionLine] = Sums{Payouts: paidInError}
	return changes
}
