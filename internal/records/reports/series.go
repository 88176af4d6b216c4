package reports

// Series is a report's figures for each day of its period, for a chart. Amounts are in cents, and approximate.
type Series struct {
	Days []Day
	// Peak is the highest amount among the days, or 0 if none is positive.
	Peak float64
}

// Day is one day of a [Series].
type Day struct {
	Date string
	// HasTurnover is false for a day without play, whose amounts are all 0.
	HasTurnover     bool
	Stakes, Payouts float64
	// PayoutsAtExactRTP is what Payouts would be if every decided stake had been paid its exact RTP. Prizes stay as they were.
	PayoutsAtExactRTP float64
}

// Series returns the figures of every day of the period, also of those without play.
func (r Report) Series() Series {
	byDay := map[string]Line{}
	for _, line := range r.ByDay() {
		byDay[line.Name] = line
	}
	var series Series
	for _, date := range r.Period {
		line, hasTurnover := byDay[date]
		day := Day{
			Date:              date,
			HasTurnover:       hasTurnover,
			Stakes:            line.Stakes.Float(),
			Payouts:           line.Payouts.Float(),
			PayoutsAtExactRTP: line.payoutsAtExactRTP(),
		}
		series.Days = append(series.Days, day)
		series.Peak = max(series.Peak, day.Stakes, day.Payouts, day.PayoutsAtExactRTP)
	}
	return series
}
