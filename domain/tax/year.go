package tax

import (
	"slices"
	"sync"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Case is one taxpayer's affairs. Tax is never pooled across taxpayers.
type Case struct {
	Portfolio *portfolio.Portfolio
	// Snapshot must have the disposals of the years asked about, as the portfolio's Latest does.
	Snapshot *portfolio.Snapshot
	Accounts ledger.Selection
	Profiles Profiles
	// Derivatives may be nil.
	Derivatives Derivatives

	totals map[calendar.FinancialYear]func() *Year
}

// Remembering returns the case, which must not change again, working out each earlier year only once.
func (c Case) Remembering() Case {
	totals := map[calendar.FinancialYear]func() *Year{}
	for year := law.FirstYear; year <= law.LastYear; year++ {
		totals[year] = sync.OnceValue(func() *Year { return c.gather(year, c.Profiles[year], false) })
	}
	remembering := c
	remembering.totals = totals
	return remembering
}

func (c Case) totalsOf(year calendar.FinancialYear) *Year {
	if remembered := c.totals[year]; remembered != nil {
		return remembered()
	}
	return c.gather(year, c.Profiles[year], false)
}

// Year is one financial year's sales and what follows from them.
type Year struct {
	Year  calendar.FinancialYear
	Gains []Gain
	// ShortTerm, LongTerm and Speculative are net over matched lots, before indexation, set-off and exemption.
	ShortTerm, LongTerm, Speculative money.Decimal
	Income                           Income
	Gaps                             []*gap.Gap
	// Computation is nil while there are Gaps. Liability is nil then too, and while there are TotalTaxGaps.
	Computation *Computation
	Liability   *Liability
	// WouldSave is the tax that earlier losses would save once their returns are confirmed.
	WouldSave money.Decimal

	profile   Profile
	earlier   carried
	columns   columns
	unsettled Readings
	atSlab    gapGroups
}

// Assess works out one year.
func (c Case) Assess(year calendar.FinancialYear) (*Year, error) {
	if year < law.FirstYear {
		return nil, fault.New(fault.Invalid, "tax is worked out for FY %s and later, not for FY %s",
			law.FirstYear, year)
	}
	return c.assess(year, c.Profiles[year], c.carriedInto(year)), nil
}

func (c Case) assess(year calendar.FinancialYear, profile Profile, earlier carried) *Year {
	y := c.gather(year, profile, true)
	y.earlier = earlier
	lost := earlier.capitalLostIn
	if lost != 0 && slices.ContainsFunc(y.columns, func(c Column) bool { return c.Net.IsPos() }) {
		code := gap.YearsLossesUnknown
		if earlier.olderAtStake {
			code = gap.OlderLossesUnknown
		}
		y.Gaps = append(y.Gaps, &gap.Gap{Code: code, Year: lost})
	}
	if len(y.Gaps) == 0 {
		y.conclude()
	}
	// Beside other gaps, name this one too, so that the user can close them all at once.
	if y.Computation == nil && y.compute(y.columns, earlier.confirmed) == nil {
		for _, g := range y.atSlab.sorted(c.Portfolio.Ledger) {
			g.DependsOn = y.TotalTaxGaps()
			y.Gaps = append(y.Gaps, g)
		}
	}
	return y
}

// gather assesses the year's lots. An earlier year needs only its totals, so it does not keep them.
func (c Case) gather(year calendar.FinancialYear, profile Profile, keep bool) *Year {
	disposals := c.Snapshot.DisposalsIn(year.Start(), year.End())
	y := &Year{Year: year, profile: profile, atSlab: gapGroups{}}
	if keep {
		y.Gains = make([]Gain, 0, len(disposals))
	}
	gaps := gapGroups{}
	fromLedger := c.ledgerGapsOf(year)
	ends := bandEnds(year)
	band := 0
	g := new(Gain)
	for i := range disposals {
		d := &disposals[i]
		if !c.Accounts[d.Sale.Event.Account] {
			continue
		}
		if keep {
			y.Gains = y.Gains[:len(y.Gains)+1]
			g = &y.Gains[len(y.Gains)-1]
		}
		for d.Sale.Event.Date > ends[band] {
			band++
		}
		g.assess(d, c.Portfolio.Ledger, profile.Readings)
		y.count(g, band)
		gaps.raiseFor(g, c.Portfolio.Ledger)
		fromLedger.countTouching(g)
	}
	fromLedger.addTo(gaps)
	y.Gaps = gaps.sorted(c.Portfolio.Ledger)
	y.Income = c.income(year)
	return y
}

func (y *Year) count(g *Gain, band int) {
	if g.Unsettled != "" && !y.unsettled.Has(g.Unsettled) {
		y.unsettled = append(y.unsettled, g.Unsettled)
	}
	if g.Exempt() || !g.InRupees() {
		return
	}
	switch g.Term {
	case Short:
		y.ShortTerm = y.ShortTerm.Add(g.Amount())
	case Long:
		y.LongTerm = y.LongTerm.Add(g.Amount())
	case Intraday:
		y.Speculative = y.Speculative.Add(g.Amount())
		return
	}
	switch g.Section {
	case "":
		return
	case law.ShortOther, law.DeemedShort:
		y.atSlab.add(gapOf(gap.SlabIncomeUnknown, g, g.Sale.Event))
	}
	y.columns.add(g, band)
}

// TotalTaxGaps returns what stands between the year and its Liability, apart from Gaps.
func (y *Year) TotalTaxGaps() (gaps []*gap.Gap) {
	if fields := y.profile.Lacks(y.Year); len(fields) > 0 {
		gaps = append(gaps, &gap.Gap{Code: gap.ProfileIncomplete, Year: y.Year, Fields: fields})
	}
	gaps = append(gaps, y.Income.Gaps...)
	if lost := y.earlier.businessLostIn; lost != 0 {
		gaps = append(gaps, &gap.Gap{Code: gap.BusinessLossUnknown, Year: lost})
	}
	return gaps
}

// Confirmed returns the earlier years' losses that apply.
func (y *Year) Confirmed() Stock { return y.earlier.confirmed }

// IfAllConfirmed returns those that would apply if every return were confirmed.
func (y *Year) IfAllConfirmed() Stock { return y.earlier.ifConfirmed }

func (y *Year) schedule() law.Schedule {
	return law.ScheduleFor(y.Year, y.profile.Regime, y.profile.Age)
}

func (y *Year) exemption() money.Decimal { return law.On(y.Year.End()).Exemption }

func (y *Year) slabs() *slabs {
	if len(y.TotalTaxGaps()) > 0 {
		return nil
	}
	return &slabs{y.schedule(), y.setOffHeads(y.earlier.confirmed).normal}
}

// compute is the tax on capital gains alone: a business loss does not lower it.
func (y *Year) compute(net columns, earlier Stock) *Computation {
	return compute(net, earlier, y.exemption(), y.slabs())
}

func (y *Year) conclude() {
	y.Computation = y.compute(y.columns, y.earlier.confirmed)
	if y.Computation == nil {
		return
	}
	if ifConfirmed := y.compute(y.columns, y.earlier.ifConfirmed); ifConfirmed != nil {
		y.WouldSave = money.Max(money.Zero, y.Computation.Tax.Sub(ifConfirmed.Tax))
	}
	if y.slabs() != nil {
		y.Liability = y.liability(y.setOffHeads(y.earlier.confirmed))
	}
}
