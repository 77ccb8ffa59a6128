package dossier

import (
	"fmt"

	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// periodsShown is how many years, and how many quarters, the trends list.
const periodsShown = 4

func (w writer) business() []Point {
	points := []Point{}
	if profile := w.company.Profile; profile.Sector != "" {
		industry := ""
		if profile.Industry != "" {
			industry = ", and its industry " + profile.Industry
		}
		p := w.point(w.company.CiteSector(), "its sector is %s%s.", profile.Sector, industry)
		p.Headline = fmt.Sprintf("%.600s", profile.Description)
		points = append(points, p)
	}
	if size, known := w.company.Snapshots[facts.MarketCap]; known {
		cite := company.CiteSnapshot(size)
		points = append(points, w.point([]company.Citation{cite}, "its market value on %s was %s.",
			calendar.DateOf(cite.AsOf), sum(size.Value, size.Unit)))
	}
	if w.company.IsFinancial() {
		return append(points,
			w.measures(company.ROE, company.NetMargin, company.CapitalAdequacy, company.GrossNPA, company.NetNPA)...)
	}
	return append(points,
		w.measures(company.ROCE, company.ROE, company.OperatingMargin, company.NetMargin, company.CashConversion,
			company.DebtToEquity, company.InterestCover)...)
}

func (w writer) trends() []Point {
	return append(append(w.results(facts.Annual, "year"), w.results(facts.Quarterly, "quarter")...), w.measures(
		company.RevenueGrowth, company.EarningsGrowth, company.RevenueCAGR, company.EarningsCAGR,
		company.QuarterRevenueYoY, company.QuarterPATYoY, company.OperatingMarginChange)...)
}

func (w writer) results(period facts.PeriodType, name string) []Point {
	points := []Point{}
	rows := w.company.Book.Series(period, 1, facts.Revenue, facts.PAT)
	for _, row := range rows[:min(periodsShown, len(rows))] {
		// Years and quarters may each be on a basis of their own.
		basis := map[facts.Basis]string{facts.Consolidated: "consolidated ", facts.Standalone: "standalone "}[row[0].Basis]
		points = append(points, w.point(company.CiteRows(row), "in the %s to %s, %srevenue was %s and profit %s.",
			name, row.End(), basis, sum(row[0].Value, row[0].Unit), sum(row[1].Value, row[1].Unit)))
	}
	return points
}

// sum writes a large amount as its own market does.
func sum(value money.Decimal, currency string) string {
	if currency == "INR" {
		return "INR " + money.Rounded(value.Mul(money.Must("0.0000001"))).Indian() + " crore"
	}
	return currency + " " + money.Rounded(value.Mul(money.Must("0.000001"))).String() + " million"
}

func (w writer) valuation() []Point {
	points := []Point{}
	if price := w.company.LatestPrice(); price != nil {
		points = append(points, w.point([]company.Citation{w.company.CitePrice(*price)}, "the price on %s was %s %s.",
			price.Day, price.Currency, price.Close))
	}
	return append(points, w.measures(company.PE, company.ForwardPE, company.PriceToBook, company.EVToEBITDA,
		company.PEG, company.FCFYield, company.Drawdown)...)
}

func (w writer) shareholding() []Point {
	return w.measures(company.PromoterHolding, company.Pledge, company.PromoterChange, company.FPIChange,
		company.DIIChange)
}

func (w writer) catalysts() []Point {
	return w.events(readiness.CatalystWindow, func(e news.Event) bool {
		return e.Type.IsCatalyst() || e.Type.IsScoredCatalyst()
	})
}

func (w writer) news() []Point {
	return w.events(news.Window, func(news.Event) bool { return true })
}
