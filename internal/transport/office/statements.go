package office

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sabot-games/sabot/internal/news/wire"
	"github.com/sabot-games/sabot/internal/people/operators"
	"github.com/sabot-games/sabot/internal/store"
)

const statementsPath = Path + "/statements"

type statementPage struct {
	wire.Statement
	// Title is the operator's name.
	Title  string
	Months []string
}

// operatorAskedFor returns the operator that a form names. A partner gets their own, and is told of any other that it does not exist.
func (o *Office) operatorAskedFor(v visit) (*operators.Operator, error) {
	id := cmp.Or(v.FormValue("operator"), v.operator, store.DefaultOperator)
	if !v.sees(id) {
		return nil, operators.ErrUnknownOperator(id)
	}
	return o.Directory.Roster().Operator(id)
}

// readStatement returns the statement that the form asks for, which by default is that of the present month.
func (o *Office) readStatement(v visit) (page statementPage, _ error) {
	operator, err := o.operatorAskedFor(v)
	if err != nil {
		return page, err
	}
	id := operator.ID
	page.Title = operator.Title()
	if page.Months, err = o.Statements.Months(v.Context(), id); err != nil {
		return page, err
	}
	page.Statement, err = o.Statements.Statement(v.Context(), id, cmp.Or(v.FormValue("month"), page.Months[0]))
	if !slices.Contains(page.Months, page.Month) {
		page.Months = append(page.Months, page.Month)
	}
	return page, err
}

func (o *Office) statement(v visit) (answer, error) {
	page, err := o.readStatement(v)
	return show("statement", "Statement", page), err
}

func (o *Office) statementAsCSV(v visit) (answer, error) {
	s, err := o.readStatement(v)
	if err != nil {
		return answer{}, err
	}
	file, err := v.newCSV(fmt.Sprintf("statement-%s-%s.csv", s.Operator, s.Month),
		"operator", "month", "final", "currency", "stakes", "payouts", "voids", "corrections", "jackpot_contributions", "jackpot_prizes",
		"ggr", "base_currency", "ggr_in_base", "revenue_share", "revenue_share_amount")
	if err != nil {
		return answer{}, err
	}
	operator, isFinal := asText(s.Operator), strconv.FormatBool(s.Final)
	for _, l := range s.Currencies {
		file.add(operator, s.Month, isFinal, l.Currency, file.amount(l.Stakes), file.amount(l.Payouts), file.amount(l.Voids),
			file.amount(l.Corrections), file.amount(l.Contributions), file.amount(l.Prizes), file.amount(l.GGR),
			s.BaseCurrency, file.amount(l.GGRInBase), "", "")
	}
	share := strings.Replace(s.Share, ".", file.decimalMark, 1)
	file.add(operator, s.Month, isFinal, "total", "", "", "", "", "", "", "",
		s.BaseCurrency, file.amount(s.GGR), share, file.amount(s.ShareAmount))
	return answer{file: file}, nil
}
