package ledger

import (
	"slices"

	"github.com/sabot-games/sabot/money"
)

// Mixed is a sum of amounts in any currencies, such as all stakes on Banker. Its methods return a new sum, so copies can be shared.
type Mixed struct {
	// Amount is the value of it all in the base currency.
	Amount  money.Amount `json:"amount"`
	Foreign []MixedPart  `json:"foreign,omitempty" doc:"The parts that are in other currencies than the base. Only staff get it."`
}

// MixedPart is what a [Mixed] has of one currency. It lets a player see amounts in their own currency exactly, without the rounding of
// two conversions.
type MixedPart struct {
	Currency Currency     `json:"currency"`
	Amount   money.Amount `json:"amount"`
	Value    money.Amount `json:"value" doc:"In the base currency."`
}

// MixedOf returns a sum of one amount.
func MixedOf(d Denomination, amount money.Amount) Mixed { return Mixed{}.Changed(d, 0, amount) }

// Changed returns the sum after one of its amounts has changed. It goes by the values of both, and not by the value of their
// difference, so that taking an amount out again leaves no rounding behind.
func (m Mixed) Changed(d Denomination, from, to money.Amount) Mixed {
	return m.plus(MixedPart{Currency: d.Currency, Amount: to - from, Value: d.Value(to) - d.Value(from)})
}

// Plus returns the two sums added together.
func (m Mixed) Plus(other Mixed) Mixed {
	m.Amount += other.Part(Currency{}).Amount
	for _, part := range other.Foreign {
		m = m.plus(part)
	}
	return m
}

func (m Mixed) plus(added MixedPart) Mixed {
	m.Amount += added.Value
	if added.Currency.IsBase() {
		return m
	}
	part := m.Part(added.Currency)
	part.Amount += added.Amount
	part.Value += added.Value
	var parts []MixedPart
	if part.Amount != 0 {
		parts = append(parts, part)
	}
	for _, other := range m.Foreign {
		if other.Currency != part.Currency {
			parts = append(parts, other)
		}
	}
	slices.SortFunc(parts, func(a, b MixedPart) int { return a.Currency.Compare(b.Currency) })
	m.Foreign = parts
	return m
}

// Part returns what the sum has of one currency, which can be the base.
func (m Mixed) Part(currency Currency) MixedPart {
	inBase := m.Amount
	for _, part := range m.Foreign {
		if part.Currency == currency {
			return part
		}
		inBase -= part.Value
	}
	if currency.IsBase() {
		return MixedPart{Amount: inBase, Value: inBase}
	}
	return MixedPart{Currency: currency}
}

// IsZero reports whether the sum holds nothing. Its Amount alone cannot tell, since a small stake can be worth less than a cent.
func (m Mixed) IsZero() bool { return m.Amount == 0 && len(m.Foreign) == 0 }

// In returns the whole sum in a viewer's currency. What is in that currency counts as it is, and the rest at the viewer's rate.
func (m Mixed) In(viewer Denomination) Mixed {
	own := m.Part(viewer.Currency)
	return Mixed{Amount: viewer.Floor(own.Amount + viewer.Buys(m.Amount-own.Value))}
}
