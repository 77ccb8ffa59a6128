package ask

import (
	"strings"

	"agent-gateway/application/ask/prose"
	"agent-gateway/domain/shared/english"
)

// metrics are in order, so that a longer name comes before a word in it.
func metrics() []detail {
	return []detail{
		when("shareholding|share holding|shareholder|promoter|pledge|pledging|encumbered|girvi|"+
			"fii|fiis|fpi|dii|diis|institutional|institutions|ownership|who owns", "metric", "shareholding"),
		when("governance|auditor|resignation|fraud", "metric", "governance"),
		when("news|headline|announcement|announce|khabar|happening|going on|developments|buzz", "metric", "news"),
		when("market cap|marketcap|mcap|market capitalisation|market capitalization", "metric", "marketCap"),
		when("analyst|analysts|consensus", "metric", "publicAnalystTargetMeanPrice"),
		when("eps|earnings per share", "metric", "eps"),
		when("ebitda", "metric", "ebitda"),
		when("free cash flow|fcf", "metric", "free_cash_flow"),
		when("cash flow|cashflow", "metric", "operating_cash_flow"),
		when("capex", "metric", "capex"),
		when("npa|npas|bad loans", "metric", "gross_npa"),
		when("operating margin|opm", "metric", "operating_margin"),
		when("margin", "metric", "profit_margin"),
		when("operating profit", "metric", "operating_profit"),
		when("revenue|sales|topline|top line|turnover|bikri", "metric", "revenue"),
		when("pat|net profit|net income|bottom line|bottomline|profit|earn|munafa|kamai", "metric", "pat"),
		when("debt|borrowing|karza|leverage", "metric", "debt"),
		when("cash", "metric", "cash_and_equivalents"),
		when("total assets", "metric", "total_assets"),
		when("dividend", "metric", "dividend"),
		when("price|quote|cmp|ltp|trading at|bhav|bhaav|close", "metric", "price"),
		when("quarter|quarterly|qtr|q1|q2|q3|q4|qoq", "period_type", "QUARTERLY"),
		when("annual|yearly", "period_type", "ANNUAL"),
	}
}

func sayFacts(r *reply) {
	name := r.result.Fill("{symbol}")
	metric := r.detail("metric")
	switch metric {
	case "shareholding":
		r.List(name+" shareholding:", r.within(r.result.Rows("shareholding")).First(2), 2,
			"on {period_end}[, promoters {promoter_pct}%][, pledged {pledge_pct}% ({pledge_basis:words})]"+
				"[, foreign investors {fii_fpi_pct}%][, domestic institutions {dii_pct}%]")
	case "news", "governance":
		r.List("Headlines on "+name+", in their publishers' words:", r.result.Rows("events").First(3), 3,
			`"{headline}" ([{publisher}, ]{published_at})`)
		r.verbatim = true
	case "", "price":
		latest := r.result.At("latest_price")
		price := latest.Fill(" was last priced at {value:measure} on {as_of} (source: {source_tier})")
		if price != "" {
			r.Add(r.result.Fill("{symbol}[ ({name})]") + price)
		}
	}
	if metric != "price" || r.period != nil {
		sayFigures(r, name, metric)
	}
	if len(r.Sentences()) == 0 {
		r.Add("I have no such figure for " + name)
	}
}

func sayFigures(r *reply, name, metric string) {
	facts := r.within(r.result.Rows("facts"))
	if metric == "" {
		facts = facts.Where("metric", "revenue", "pat", "eps")
	}
	if len(facts) == 0 {
		if metric != "" {
			r.List(name+":", r.result.Rows("current"), 1,
				"{metric} is {value:measure} as of {as_of} (source: {source_tier})")
		}
		return
	}
	// Only figures of one basis and one length of period can stand side by side.
	first := facts[0]
	facts = facts.Where("reporting_basis", first.Text("reporting_basis")).
		Where("period_type", first.Text("period_type"))
	r.List(name+" "+kindOfFigures(first)+":", facts.First(3), 3, "{metric:words} {value:measure} for {period_end}")
	r.caveats.Say(first, "The latest figure's source is {source_tier}[, {source_url}]")
}

// kindOfFigures writes "(annual, consolidated)". A balance has no length of period, and a basis may be unknown.
func kindOfFigures(fact prose.Value) string {
	period := english.Words(fact.Text("period_type"))
	basis := english.Words(fact.Text("reporting_basis"))
	if period == "" || basis == "" {
		return "figures"
	}
	kind := ""
	if !strings.EqualFold(fact.Text("period_type"), "AS_AT") {
		kind = period + ", "
	}
	if !strings.EqualFold(fact.Text("reporting_basis"), "UNKNOWN") {
		kind += basis
	}
	if kind == "" {
		return "figures"
	}
	return "(" + kind + ")"
}

// within keeps the rows that end in the period asked about, and for a year its annual ones.
// If none does, it says so and keeps all.
func (r *reply) within(rows prose.Rows) prose.Rows {
	if r.period == nil || len(rows) == 0 {
		return rows
	}
	kept := rows.Keep(func(row prose.Value) bool {
		return r.period.From <= row.Date("period_end") && row.Date("period_end") <= r.period.To
	})
	annual := kept.Where("period_type", "ANNUAL")
	if len(annual) > 0 && r.period.To-r.period.From > 360 {
		return annual
	}
	if len(kept) == 0 {
		r.caveats.Add("Nothing was found" + r.during() + ", so these are the latest")
		return rows
	}
	return kept
}
