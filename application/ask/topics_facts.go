package ask

import (
	"strings"

	"agent-gateway/application/ask/prose"
)

// metrics are in order, so that a longer name comes before a word in it.
func metrics() []detail {
	var details []detail
	for _, pair := range [][2]string{
		{
			"shareholding|share holding|shareholder|promoter|pledge|pledging|encumbered|girvi|fii|fiis|fpi|dii|diis|institutional|institutions|ownership|who owns",
			"shareholding",
		},
		{"governance|auditor|resignation|fraud", "governance"},
		{"news|headline|announcement|announce|khabar|happening|going on|developments|buzz", "news"},
		{"market cap|marketcap|mcap|market capitalisation|market capitalization", "marketCap"},
		{"analyst|analysts|consensus", "publicAnalystTargetMeanPrice"},
		{"eps|earnings per share", "eps"},
		{"ebitda", "ebitda"},
		{"free cash flow|fcf", "free_cash_flow"},
		{"cash flow|cashflow", "operating_cash_flow"},
		{"capex", "capex"},
		{"npa|npas|bad loans", "gross_npa"},
		{"operating margin|opm", "operating_margin"},
		{"margin", "profit_margin"},
		{"operating profit", "operating_profit"},
		{"revenue|sales|topline|top line|turnover|bikri", "revenue"},
		{"pat|net profit|net income|bottom line|bottomline|profit|earn|munafa|kamai", "pat"},
		{"debt|borrowing|karza|leverage", "debt"},
		{"cash", "cash_and_equivalents"},
		{"total assets", "total_assets"},
		{"dividend", "dividend"},
		{"price|quote|cmp|ltp|trading at|bhav|bhaav|close", "price"},
	} {
		details = append(details, when(pair[0], "metric", pair[1]))
	}
	return append(details, when("quarter|quarterly|qtr|q1|q2|q3|q4|qoq", "period_type", "QUARTERLY"),
		when("annual|yearly", "period_type", "ANNUAL"))
}

func sayFacts(r *reply) {
	name := r.result.Fill("{symbol}")
	metric := r.detail("metric")
	switch metric {
	case "shareholding":
		r.List(name+" shareholding:", r.within(r.result.Rows("shareholding")).First(2), 2,
			"on {period_end}[, promoters {promoter_pct}%][, pledged {pledge_pct}% ({pledge_basis:words})][, "+
				"foreign investors {fii_fpi_pct}%][, domestic institutions {dii_pct}%]")
	case "news", "governance":
		r.List("Headlines on "+name+", in their publishers' words:", r.result.Rows("events").First(3), 3,
			`"{headline}" ([{publisher}, ]{published_at})`)
		r.verbatim = true
	case "", "price":
		if price := r.result.At("latest_price").Fill(
			" was last priced at {value:measure} on {as_of} (source: {source_tier})"); price != "" {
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
	kind := strings.TrimSuffix(strings.TrimPrefix(first.Fill("{period_type:words}, {reporting_basis:words}"),
		"as at, "), "unknown")
	r.List(name+" "+strings.Replace("("+kind+")", "()", "figures", 1)+":", facts.First(3), 3,
		"{metric:words} {value:measure} for {period_end}")
	r.caveats.Say(first, "The latest figure's source is {source_tier}[, {source_url}]")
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
