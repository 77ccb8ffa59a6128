package taxes

import (
	"fmt"
	"slices"
	"strings"

	"agent-gateway/application/note"
	"agent-gateway/application/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

type notes []string

func (n *notes) add(applies bool, format string, args ...any) {
	if applies {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}

// commonNotes go on every tax result.
func (f *file) commonNotes() notes {
	n := notes{}
	taxpayers := f.Ledger.Taxpayers()
	n.add(len(f.Ledger.Events) == 0, portfolio.EmptyLedgerNote)
	n.add(len(taxpayers) > 1, "Tax is per taxpayer. This is for %s; the taxpayers are: %s.", f.taxpayer,
		strings.Join(taxpayers, ", "))
	n.add(f.year.Year > law.LastYear,
		"FY %s is later than the rate table, so it assumes the latest rates, those of FY %s.",
		f.year.Year, law.LastYear)
	var idle []string
	for _, e := range f.Book.Idle() {
		if e.Date <= f.year.Year.End() && (e.Account == ledger.EveryAccount || f.Accounts[e.Account]) {
			idle = append(idle, fmt.Sprintf("%s of %s on %s", e.Type, e.Name(), e.Date))
		}
	}
	n.add(len(idle) > 0, "These rows change no lot, since no purchase matches their symbol, ISIN and account: %s.",
		note.Some(idle))
	return n
}

// command spells out a command for this taxpayer and year.
func (f *file) command(words string, year calendar.FinancialYear) string {
	command := fmt.Sprintf("agent-gateway %s --fy %s", words, year)
	if f.taxpayer != ledger.Self {
		command += " --taxpayer " + shellWord(f.taxpayer)
	}
	return command
}

// shellWord keeps a name from a file from being anything but one argument.
func shellWord(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

var profileFlags = map[string]string{
	"regime": "--regime <new or old>",
	"income": "--salary <taxable salary> --other-income <other taxable income>",
	"age":    "--age <years>",
}

// profileFix says what is needed before slab rates can apply.
func (f *file) profileFix() string {
	profile, steps := f.year.Lacks()
	if len(profile) > 0 {
		command := "run " + f.command("profile set", f.year.Year)
		for _, lacking := range profile {
			command += " " + profileFlags[lacking]
		}
		steps = append([]string{command}, steps...)
	}
	return strings.Join(steps, "; ")
}

// notes says what a reader must know before relying on the figures.
func (f *file) notes(report *TaxLots) []string {
	y := f.year
	n := f.commonNotes()
	var seen struct{ intraday, uncharged, earlyBuyback, buyback, repaid bool }
	for i := range y.Gains {
		g := &y.Gains[i]
		sale := g.Sale.Event
		seen.intraday = seen.intraday || g.Intraday
		seen.uncharged = seen.uncharged ||
			sale.Exchange != "" && sale.Charges.IsZero() && sale.Security.Listed != ledger.No
		seen.earlyBuyback = seen.earlyBuyback ||
			g.Section == law.ExemptBuyback && y.Year == 2019 && sale.Security.Class == instrument.ListedEquity
		seen.buyback = seen.buyback || sale.Type == ledger.Buyback && f.rules.NewAct
	}
	seen.repaid = slices.ContainsFunc(y.Income.Receipts, func(r ledger.Receipt) bool {
		return r.Event.Type == ledger.ReturnOfCapital && r.Event.Security.IssuePrice.IsZero()
	})
	n.add(report.Status == Partial, "Tax is not estimated until each unresolved item is fixed, "+
		"and the gains cover matched lots only. To fix many at once: %s --format csv > gaps.csv, fill it in, "+
		"and import it.", f.command("report gaps", y.Year))
	n.add(len(report.Unresolved) < report.UnresolvedTotal,
		"Only %d of %d unresolved items are shown; a higher limit shows more.", len(report.Unresolved),
		report.UnresolvedTotal)
	n.add(report.Status == Complete && y.Liability == nil && len(y.Gains) > 0, "The estimate is before cess, "+
		"surcharge, rebate and any unused basic exemption. For those, %s.", f.profileFix())
	n.add(seen.intraday, "Intraday results are speculative business income, taxed at slab rates outside the estimate.")
	n.add(seen.uncharged, "A tradebook records no brokerage or other charges, so its gains are before them.")
	n.add(seen.earlyBuyback, "A buyback announced by 5 July 2019 was not exempt; enter such a one as a SELL.")
	n.add(seen.buyback, "A promoter pays more on a buyback; that is not included.")
	n.add(seen.repaid,
		"Repayments are taken as income once they pass the units' cost. "+
			"The law measures them against the issue price, which a DECLARE row can give as issue_price.")
	n.add(f.exemptDividends().GreaterThan(money.Int(1_000_000)),
		"Dividends above 10 lakh bore 10%% under section 115BBDA; that is not included.")
	for _, other := range report.OtherReadings {
		chosen := f.Profiles[y.Year].Readings.Has(other.Name)
		n.add(true,
			"The law is unsettled here, and the report takes it that %s. The other reading is shown; "+
				"the profile's --reading %s switches.", other.Name.Meaning(chosen), other.Name)
	}
	for _, past := range report.EarlierLosses {
		n.add(!past.Confirmed, "The losses of FY %s apply once its return is confirmed: %s --filed-on-time yes",
			past.FinancialYear, f.command("profile set", past.FinancialYear))
	}
	return n
}

func (f *file) exemptDividends() (total money.Decimal) {
	for _, r := range f.year.Income.Receipts {
		if r.Exempt() && !r.Event.Security.Class.IsFund() {
			total = total.Add(r.Gross)
		}
	}
	return total
}
