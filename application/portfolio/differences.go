package portfolio

import (
	"cmp"
	"fmt"

	"agent-gateway/application/registry"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

// Reconciled counts the checks. Each is one security in one account.
type Reconciled struct {
	Status string `json:"status" jsonschema:"AGREES, DIFFERS or UNCHECKED"`
	Checks int    `json:"checks"`
	Agreed int    `json:"agreed"`
}

// Difference is a check that the ledger fails.
type Difference struct {
	Symbol            string           `json:"symbol"`
	ISIN              *instrument.ISIN `json:"isin" table:"wide"`
	Account           string           `json:"account"`
	Check             ledger.Type      `json:"check" jsonschema:"HOLDING is units held on date; BROKER_LOT is units sold in its financial year"`
	File              string           `json:"file" table:"wide"`
	Date              calendar.Date    `json:"date"`
	StatementQuantity money.Decimal    `json:"statement_quantity"`
	LedgerQuantity    money.Decimal    `json:"ledger_quantity"`
	StatementGain     *money.Amount    `json:"statement_gain,omitempty"`
	LedgerGain        *money.Amount    `json:"ledger_gain,omitempty"`
	LikelyCause       ledger.Cause     `json:"likely_cause"`
	Fix               string           `json:"fix" table:"below"`
}

// Summary puts the figures in a sentence.
func (d Difference) Summary() string {
	if d.StatementGain == nil {
		return fmt.Sprintf("%s held on %s, %s in the ledger.", d.StatementQuantity, d.Date, d.LedgerQuantity)
	}
	return fmt.Sprintf("%s sold in %s for a gain of %s, %s for %s in the ledger.", d.StatementQuantity,
		d.Date.FinancialYear(), d.StatementGain, d.LedgerQuantity, d.LedgerGain)
}

func reconciled(l *ledger.Ledger, accounts ledger.Selection) (totals Reconciled, differences []*ledger.Check) {
	checks := l.Reconciled().Checks
	for i, c := range checks {
		if !accounts[c.Account] {
			continue
		}
		totals.Checks++
		if c.Cause != "" {
			differences = append(differences, &checks[i])
		}
	}
	totals.Agreed = totals.Checks - len(differences)
	switch {
	case totals.Checks == 0:
		totals.Status = "UNCHECKED"
	case len(differences) == 0:
		totals.Status = "AGREES"
	default:
		totals.Status = "DIFFERS"
	}
	return totals, differences
}

func difference(l *ledger.Ledger, c *ledger.Check) Difference {
	d := Difference{
		Symbol:            c.Security.Name(),
		ISIN:              registry.OrNull(cmp.Or(c.Event.ISIN, c.Security.ISIN)),
		Account:           l.Account(c.Account).Name,
		Check:             c.Event.Type,
		File:              l.Import(c.Event.Import).File,
		Date:              c.Date,
		StatementQuantity: c.Stated,
		LedgerQuantity:    c.Replayed,
		LikelyCause:       c.Cause,
		Fix:               fixFor(l, c),
	}
	if c.Event.Type == ledger.BrokerLot {
		d.StatementGain = money.Known(c.StatedGain)
		d.LedgerGain = money.Known(c.ReplayedGain)
	}
	return d
}

var advice = map[ledger.Cause]string{
	ledger.MissingPeriod: "Trades are missing. Import the tradebook or the detailed CAS for the days that no " +
		"file covers.",
	ledger.Allotment: "No trade brought these units. For an IPO, set acquisition to IPO; " +
		"for a gift or a transfer, use TRANSFER_IN with acquired_on; for a demerger, use DEMERGER.",
	ledger.MissingBonus: "A bonus issue, or a split, seems to be missing. " +
		"Run agent-gateway refresh for NSE's list of them.",
	ledger.MissingSplit: "A split seems to be missing. Run agent-gateway refresh for NSE's list of them.",
	ledger.MissingSale: "Units left that the ledger still holds. Import the later tradebook; for a tender, " +
		"a transfer, a gift or a merger, use BUYBACK, TRANSFER, GIFT_OUT or MERGER.",
	ledger.OtherCost: "The same sales come to another gain. Run agent-gateway refresh for splits and bonuses, " +
		"and look for an earlier tradebook or a demerger that the ledger lacks.",
}

// fixFor says what would close a difference, with the ledger rows that do it.
func fixFor(l *ledger.Ledger, c *ledger.Check) string {
	if len(c.Missing) == 0 {
		return advice[c.Cause]
	}
	rows := [][]string{
		{"date", "type", "symbol", "isin", "account", "taxpayer", "quantity", "amount", "acquisition", "ratio", "id"},
	}
	for _, e := range c.Missing {
		row := make([]string, len(rows[0]))
		copy(row, []string{cmp.Or(e.Date.String(), "<date>"), string(e.Type), e.Symbol, string(e.ISIN)})
		if e.Type.IsAction() {
			row[9] = cmp.Or(e.Given().Ratio.String(),
				map[ledger.Type]string{ledger.Bonus: "<new:held>", ledger.Split: "<new:old>"}[e.Type])
		} else {
			account := l.Account(e.Account)
			amount := "<amount>"
			if e.Amount.IsPos() {
				amount = e.Amount.String()
			}
			copy(row[4:], []string{account.Name, account.Taxpayer, e.Quantity.String(), amount, "", "", e.Key})
		}
		rows = append(rows, row)
	}
	return advice[c.Cause] + " Or import this CSV:\n" + LedgerCSV(rows)
}
