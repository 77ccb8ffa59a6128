package taxes

import (
	"cmp"
	"fmt"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
)

const uncheckedForAll = "A tradebook shows no bonus or split. Run agent-gateway refresh, " +
	"or confirm here that the ledger has every one through this date."

func (f *file) fix(gap *tax.Gap) fix {
	switch gap.Reason {
	case tax.UnmatchedSell, tax.HistoryIncomplete:
		return f.missingUnits(gap)
	case tax.CorporateActionUnresolved:
		return f.missingAction(gap)
	case tax.UnclassifiedInstrument:
		return classFix(gap)
	case tax.STTUnknown:
		return f.perRow(gap,
			"Nothing shows whether the sale bore STT, as one on an exchange or an equity fund's redemption does.",
			FixRow{STTPaid: "<yes or no>"})
	case tax.AcquisitionUnknown:
		if gap.Security.Class == instrument.SGB {
			return f.perRow(gap, "The redemption is exempt only for an original subscriber.",
				FixRow{Acquisition: "<IPO or SECONDARY>"})
		}
		return f.perRow(gap,
			"Nothing shows whether the purchase bore STT. If it was an IPO, RIGHTS, ESOP or GIFT, "+
				"give that as acquisition instead.", FixRow{STTPaid: "<yes or no>"})
	case tax.FMVMissing:
		if gap.Security.FMVContradicted() {
			return fix{
				text: "DECLARE rows give " + gap.Security.Name() +
					" different values of fmv_2018. Undo the import with the wrong one.",
			}
		}
		row := declare(gap.Security, law.ValuationDay.String())
		row.FMV2018 = "<value>"
		return fix{"Run agent-gateway refresh, or give the highest price (or the NAV) on 31 January 2018 of one unit " +
			"as then held. " +
			"For a share listed later, give its cost indexed to FY 2017-18.", []FixRow{row}}
	case tax.FXRateMissing:
		return f.perRow(gap,
			"Run agent-gateway refresh, or give SBI's TT buying rate on the last day of the month before the units "+
				"were bought or sold.", FixRow{FXRate: "<rupees per " + gap.Security.Currency + ">"})
	case tax.CorporateActionsUnchecked:
		row := declare(gap.Security, gap.Unchecked.To.String())
		row.ActionsChecked = "<yes>"
		return fix{
			fmt.Sprintf("No list of corporate actions covers %s to %s. For a company then on NSE, "+
				"run agent-gateway refresh. Otherwise add any bonus or split, and confirm.", gap.Unchecked.From,
				gap.Unchecked.To),
			[]FixRow{row},
		}
	}
	return fix{text: "This gain is taxed at slab rates, which depend on the rest of your income: " + f.profileFix()}
}

func declare(security *ledger.Security, date string) FixRow {
	return FixRow{Date: date, Type: string(ledger.Declare), Symbol: security.Symbol, ISIN: string(security.ISIN)}
}

// perRow asks for the same thing of each ledger row that lacks it.
func (f *file) perRow(gap *tax.Gap, text string, asked FixRow) fix {
	var x fix
	for _, e := range gap.Events {
		e = f.Ledger.RowOf(e)
		if e == nil {
			continue
		}
		if x.text == "" {
			x.text = fmt.Sprintf("%s See %s, row %d.", text, f.Ledger.Import(e.Import).File, e.Row)
		}
		account := f.Ledger.Account(e.Account)
		row := asked
		row.Date = e.Date.String()
		row.Type = string(ledger.Declare)
		row.AppliesTo = string(e.Type)
		row.Taxpayer = account.Taxpayer
		row.Account = account.Name
		row.Symbol = e.Symbol
		row.ISIN = string(e.ISIN)
		if len(x.rows) == 0 || x.rows[len(x.rows)-1] != row {
			x.rows = append(x.rows, row)
		}
	}
	x.text = cmp.Or(x.text,
		"The sale is only supposed, and SBI's rate for the last day of the month before it is not known. "+
			"Run agent-gateway refresh, or try an earlier date.")
	return x
}

func (f *file) missingUnits(gap *tax.Gap) fix {
	if gap.Security == nil {
		text := fmt.Sprintf("Earlier losses are unknown while FY %s is unresolved. Complete that year's report: %s",
			gap.Year, f.command("report tax_lots", gap.Year))
		if gap.OwnLosses {
			text += fmt.Sprintf(
				". Or state what its return carried forward: %s --short-term-loss <amount> --long-term-loss <amount>",
				f.command("profile set", gap.Year))
		}
		return fix{text: text}
	}
	if known, ok := f.fromCheck(gap); ok {
		return known
	}
	account := f.Ledger.Account(gap.Account)
	doubt := gap.Doubt
	if doubt.Event != nil && doubt.Event.Type == ledger.Transfer {
		account = f.Ledger.Account(doubt.Event.Account)
	}
	why := doubt.Why
	row := FixRow{
		Date:     "<acquired on>",
		Type:     string(ledger.Buy),
		Taxpayer: account.Taxpayer,
		Account:  account.Name,
		Symbol:   gap.Security.Symbol,
		ISIN:     string(gap.Security.ISIN),
		Quantity: doubt.Quantity.String(),
		Price:    "<price paid>",
	}
	if doubt.Kind == ledger.Unmatched {
		why = fmt.Sprintf("No purchase covers the sale on %s.", doubt.Date)
		row.Quantity = gap.Quantity.String()
		if doubt.Event.ISIN != "" {
			row.ISIN = string(doubt.Event.ISIN)
		}
	}
	if gap.Security.Class == instrument.ListedEquity {
		row.STTPaid = "<yes if bought on an exchange or else blank>"
		row.Acquisition = "<IPO or blank>"
	}
	return fix{
		why + " Import the earlier statement, or add the bonus, split or purchase that brought the units.",
		[]FixRow{row},
	}
}

func (f *file) missingAction(gap *tax.Gap) fix {
	doubt := gap.Doubt
	row := FixRow{Symbol: gap.Security.Symbol, ISIN: string(gap.Security.ISIN)}
	switch {
	case doubt.Misstated:
		e := doubt.Event
		return fix{
			text: fmt.Sprintf("%s Correct row %d of %s, run agent-gateway imports undo %d, and import the file again.",
				doubt.Why, e.Row, f.Ledger.Import(e.Import).File, e.Import),
		}
	case doubt.Kind == ledger.ISINChanged:
		row.Date = "<ex-date>"
		row.Type = string(ledger.Split)
		row.Ratio = "<new:old>"
		return fix{
			fmt.Sprintf("The ISIN changed from %s between %s and %s, which usually means a split; "+
				"the ratio is 1:1 if the count stayed.", doubt.OldISIN, doubt.LastBought, doubt.Date),
			[]FixRow{row},
		}
	case doubt.Event != nil && doubt.Event.Type == ledger.Buy:
		return fix{text: doubt.Why}
	case doubt.Event != nil && (doubt.Event.Type == ledger.Split || doubt.Event.Type == ledger.Bonus):
		row.Date = doubt.Date.String()
		row.Type = "<SPLIT or BONUS>"
		row.Ratio = "<new:old>"
		return fix{doubt.Why, []FixRow{row}}
	case doubt.Event != nil && doubt.Event.Type == ledger.ReturnOfCapital:
		row.Date = doubt.Date.String()
		row.Type = string(ledger.ReturnOfCapital)
		row.Price = "<rupees per unit>"
		return fix{doubt.Why, []FixRow{row}}
	case doubt.Event != nil && doubt.Event.Type == ledger.Demerger && doubt.Event.Import != 0:
		row = declare(doubt.Event.Security, doubt.Date.String())
		row.AppliesTo = string(ledger.Demerger)
		row.CostShare = "<percent>"
		return fix{doubt.Why + " The company or fund announces the percent of cost that moves.", []FixRow{row}}
	}
	row.Date = doubt.Date.String()
	row.Type = "<DEMERGER or MERGER>"
	row.Ratio = "<new:old>"
	row.ToSymbol = "<resulting symbol>"
	row.CostShare = "<percent or blank>"
	return fix{doubt.Why, []FixRow{row}}
}

func classFix(gap *tax.Gap) fix {
	security := gap.Security
	row := declare(security, gap.Events[0].Date.String())
	stated := security.StatedClasses()
	switch {
	case len(stated) > 1:
		return fix{
			text: fmt.Sprintf(
				"Rows give %s both %s and %s. Undo the import with the wrong one, correct it and import it again.",
				security.Name(), stated[0], stated[1]),
		}
	case security.Class != instrument.Unclassified:
		row.Listed = "<yes for an ETF or no>"
		return fix{
			"An ETF turns long-term after 12 months and an unlisted fund after 24, and nothing shows which this is.",
			[]FixRow{row},
		}
	case slices.ContainsFunc(gap.Events, func(e *ledger.Event) bool { return e.Given().NameOnly }) &&
		security.ISIN == "":
		row.ISIN = "<its ISIN>"
		return fix{
			"The statement gives only a name. Run agent-gateway refresh, or say which security it is.", []FixRow{row},
		}
	}
	row.AssetClass = "<class>"
	return fix{
		"Run agent-gateway refresh, or give its class, such as LISTED_EQUITY, EQUITY_FUND, DEBT_FUND, " +
			"HYBRID_FUND or LOW_EQUITY_FUND.",
		[]FixRow{row},
	}
}
