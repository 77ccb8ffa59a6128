package taxes

import (
	"fmt"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
)

// Rate is the year's gains at one rate.
type Rate struct {
	Section        string         `json:"section"`
	Term           *tax.Term      `json:"term"`
	Rate           *money.Decimal `json:"rate" jsonschema:"Percent; null for slab rates"`
	Net            money.Amount   `json:"net"`
	SetOff         money.Amount   `json:"set_off"`
	BroughtForward money.Amount   `json:"brought_forward" label:"Earlier losses"`
	Exempt         money.Amount   `json:"exempt"`
	Taxable        money.Amount   `json:"taxable"`
	Tax            money.Amount   `json:"tax"`
}

func (f *file) columns() []tax.Column {
	if f.year.Computation == nil {
		return nil
	}
	return f.year.Computation.Columns
}

func (f *file) rates() []Rate {
	return rowsOf(f.columns(), func(c *tax.Column) Rate {
		return Rate{
			f.rules.Cite(c.Section),
			terms[c.Term],
			c.Rate,
			money.Rounded(c.Net),
			money.Rounded(c.SetOff),
			money.Rounded(c.BroughtForward),
			money.Rounded(c.Exempt),
			money.Rounded(c.Taxable),
			money.Rounded(c.Tax),
		}
	})
}

// Bands is a row of Schedule CG's table F.
type Bands struct {
	Section    string         `json:"section"`
	Rate       *money.Decimal `json:"rate"`
	To15June   money.Amount   `json:"to_15_jun" label:"To 15 Jun"`
	To15Sept   money.Amount   `json:"to_15_sep" label:"To 15 Sep"`
	To15Dec    money.Amount   `json:"to_15_dec" label:"To 15 Dec"`
	To15March  money.Amount   `json:"to_15_mar" label:"To 15 Mar"`
	ToYearsEnd money.Amount   `json:"to_31_mar" label:"To 31 Mar"`
}

func (f *file) advanceTax() []Bands {
	rows := []Bands{}
	for _, c := range f.columns() {
		if b := c.ByBand(); c.Taxable.Add(c.Exempt).IsPos() {
			rows = append(rows, Bands{
				f.rules.Cite(c.Section), c.Rate, money.Rounded(b[0]), money.Rounded(b[1]), money.Rounded(b[2]),
				money.Rounded(b[3]), money.Rounded(b[4]),
			})
		}
	}
	return rows
}

// EarlierLoss is what an earlier year hands on to this one.
type EarlierLoss struct {
	FinancialYear calendar.FinancialYear `json:"financial_year"`
	Confirmed     bool                   `json:"confirmed" jsonschema:"Whether its return is confirmed as filed on time; only then does it apply"`
	ShortTerm     money.Amount           `json:"short_term"`
	LongTerm      money.Amount           `json:"long_term"`
	Speculative   money.Amount           `json:"speculative"`
	Business      money.Amount           `json:"business" label:"F&O"`
}

func (f *file) earlierLosses() []EarlierLoss {
	rows := []EarlierLoss{}
	add := func(stock tax.Stock, confirmed bool) {
		for _, past := range stock {
			if confirmed || f.Profiles[past.Year].FiledOnTime == "" {
				rows = append(rows, EarlierLoss{
					past.Year,
					confirmed,
					money.Rounded(past.ShortTerm),
					money.Rounded(past.LongTerm),
					money.Rounded(past.Speculative),
					money.Rounded(past.Business),
				})
			}
		}
	}
	add(f.year.Confirmed(), true)
	add(f.year.IfAllConfirmed(), false)
	return rows
}

// OtherReading is the year under a reading of unsettled law that the report does not take.
type OtherReading struct {
	Reading  string        `json:"reading"`
	Name     tax.Reading   `json:"name" table:"wide" jsonschema:"For the tax profile"`
	STCG     money.Amount  `json:"stcg" label:"Short-term"`
	LTCG     money.Amount  `json:"ltcg" label:"Long-term"`
	EstTax   *money.Amount `json:"est_tax" label:"Estimated tax"`
	TotalTax *money.Amount `json:"total_tax"`
}

func (f *file) otherReadings() []OtherReading {
	return rowsOf(f.Alternatives(f.year), func(other *tax.Alternative) OtherReading {
		y := other.Year
		row := OtherReading{
			Reading: other.Reading.Meaning(other.Chosen),
			Name:    other.Reading,
			STCG:    money.Rounded(y.ShortTerm),
			LTCG:    money.Rounded(y.LongTerm),
		}
		if y.Computation != nil {
			row.EstTax = money.Known(y.Computation.Tax)
		}
		if y.Liability != nil {
			row.TotalTax = money.Known(y.Liability.Total)
		}
		return row
	})
}

// Liability is the tax on the whole year's income.
type Liability struct {
	TotalIncome        money.Amount `json:"total_income"`
	BasicExemptionUsed money.Amount `json:"basic_exemption_used" jsonschema:"Against gains at special rates"`
	Rebate             money.Amount `json:"rebate"`
	Surcharge          money.Amount `json:"surcharge"`
	Cess               money.Amount `json:"cess"`
	TotalTax           money.Amount `json:"total_tax" jsonschema:"Before tax already paid or withheld"`
	SpeculativeLoss    money.Amount `json:"speculative_loss_carried"`
	BusinessLoss       money.Amount `json:"business_loss_carried"`
}

func liabilityOf(y *tax.Year) *Liability {
	l := y.Liability
	if l == nil {
		return nil
	}
	return &Liability{
		money.Rounded(l.TotalIncome),
		money.Rounded(l.BasicExemptionUsed),
		money.Rounded(l.Rebate),
		money.Rounded(l.Surcharge),
		money.Rounded(l.Cess),
		money.Rounded(l.Total),
		money.Rounded(l.CarryForward.Speculative),
		money.Rounded(l.CarryForward.Business),
	}
}

// Step is one line of the working. What is taken off is negative.
type Step struct {
	Step   string       `json:"step"`
	Amount money.Amount `json:"amount"`
}

type steps []Step

func (s *steps) total(amount money.Decimal, format string, args ...any) {
	*s = append(*s, Step{fmt.Sprintf(format, args...), money.Rounded(amount)})
}

// item leaves out a line that changes nothing.
func (s *steps) item(amount money.Decimal, format string, args ...any) {
	if !amount.IsZero() {
		s.total(amount, format, args...)
	}
}

func (f *file) working() []Step {
	y := f.year
	s := steps{}
	cite := f.rules.Cite
	c := y.Computation
	if c == nil {
		return s
	}
	var net, earlier money.Decimal
	for _, column := range c.Columns {
		net = net.Add(column.Net)
		earlier = earlier.Add(column.BroughtForward)
	}
	s.total(y.ShortTerm, "Short-term gains, net")
	s.total(y.LongTerm, "Long-term gains, net")
	s.item(net.Sub(y.ShortTerm).Sub(y.LongTerm),
		"Indexation, and losses on virtual digital assets that count for nothing")
	s.item(c.CarryForward.ShortTerm.Add(c.CarryForward.LongTerm), "Add back losses that found no gain (section %s)",
		cite(law.SetOff))
	s.item(earlier.Neg(), "Earlier years' losses (section %s)", cite(law.CarryForward))
	s.item(c.Exempt.Neg(), "Exemption, of %s (section %s)", money.Rounded(c.ExemptionLimit).Indian(),
		cite(law.LongEquity))
	s.total(c.Taxable, "Taxable gains")
	s.total(c.Tax, "Estimated tax on gains")
	if y.Liability != nil {
		f.wholeIncome(&s)
	}
	return s
}

func (f *file) wholeIncome(s *steps) {
	y := f.year
	l := f.year.Liability
	cite := f.rules.Cite
	profile := f.Profiles[y.Year]
	s.total(y.Computation.Taxable.Add(y.Computation.Exempt), "Gains in total income, the exempt part included")
	for _, given := range []struct {
		amount *money.Decimal
		name   string
	}{{profile.Salary, "Salary"}, {profile.OtherIncome, "Other income"}} {
		if given.amount != nil {
			s.item(*given.amount, "%s, from the profile", given.name)
		}
	}
	s.item(y.Income.Dividends, "Dividends")
	s.item(y.Income.Interest, "Interest and other distributions")
	s.item(money.Max(money.Zero, y.Speculative), "Intraday profit")
	s.item(money.Max(money.Zero, y.Income.Derivatives), "Profit on futures and options")
	s.item(l.BusinessSetOff.Neg(), "Loss on futures and options, set off (section %s)", cite(law.SetOffOtherHeads))
	s.item(l.BusinessBroughtForward.Neg(), "Earlier years' business losses")
	s.total(l.TotalIncome, "Total income, rounded")
	s.total(l.SlabTax, "Tax at slab rates on %s", money.Rounded(l.SlabIncome).Indian())
	s.total(l.SpecialTax, "Tax at special rates, after %s of unused basic exemption",
		money.Rounded(l.BasicExemptionUsed).Indian())
	s.item(l.Rebate.Neg(), "Rebate (section %s)", cite(law.RebateSection))
	s.item(l.Surcharge, "Surcharge")
	s.total(l.Cess, "Cess")
	s.total(l.Total, "Total tax, rounded")
	s.item(y.Income.Withheld, "Of which withheld from dividends and interest")
	s.item(l.CarryForward.Speculative, "Intraday loss to carry forward")
	s.item(l.CarryForward.Business, "Loss on futures and options to carry forward")
}
