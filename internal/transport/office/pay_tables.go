package office

import (
	"fmt"
	"strings"
	"time"

	"github.com/sabot-games/sabot/internal/records/risk"
	"github.com/sabot-games/sabot/internal/store"
)

// readPayTables first has the latest rounds counted. It does not wait long for that, since there can be years of them after an upgrade.
func (o *Office) readPayTables(v visit) (page payTablesPage, err error) {
	page.IsComplete = o.Scanner.CatchUp(v.Context())
	page.MadeAt = store.Now()
	page.PayTables, err = store.Get(v.Context(), o.Store, risk.PayTables)
	return page, err
}

type payTablesPage struct {
	PayTables  []risk.PayTable
	MadeAt     time.Time
	IsComplete bool
}

func (o *Office) payTables(v visit) (answer, error) {
	page, err := o.readPayTables(v)
	return show("pay-tables", "RTP by pay table", page), err
}

func (o *Office) payTablesAsCSV(v visit) (answer, error) {
	page, err := o.readPayTables(v)
	if err != nil {
		return answer{}, err
	}
	file, err := v.newCSV("pay-tables.csv", "table", "pay_table", "from", "to", "bet", "pays", "rounds", "stakes", "payouts",
		"actual_rtp", "theoretical_rtp", "band_from", "band_to")
	if err != nil {
		return answer{}, err
	}
	for _, p := range page.PayTables {
		for _, t := range p.Bets() {
			// A spreadsheet would take "8:1" for a time, and some ids for numbers.
			file.add(p.Table, "#"+p.ID, instantCell(p.From), instantCell(p.To), t.Bet, strings.Replace(t.Pays, ":", " to ", 1), fmt.Sprint(t.Rounds),
				file.amount(t.Stakes()), file.amount(t.Payouts()),
				file.ratio(t.ActualRTP()), file.ratio(t.TheoreticalRTP()), file.ratio(t.Lowest()), file.ratio(t.Highest()))
		}
	}
	return answer{file: file}, nil
}
