package ask

import "agent-gateway/application/ask/language"

var notForPerformance = []string{"instrument"}

func wealthTopics() []topic {
	return []topic{{
		key: reportTool + "/summary",
		Vocabulary: language.Vocabulary{
			Sure: `net worth|networth|net asset|am i worth|are we worth|how rich|how wealthy|crorepati|
					millionaire|big picture|financial health|financial position|financial picture|
					financial situation|sampatti|sampati|daulat|assets minus|assets and liabilities|
					where do i stand|where i stand|where do we stand,
				am i worth|are we worth|net worth + loan|debt|liability,
				portfolio + summary|overview|snapshot|summarise|summarize|review|checkup|check up|health|glance|
					recap`,
			Likely: `summary|overview|snapshot|summarise|summarize|dashboard|wealth|finances|financially|
					at a glance|checkup|check up|bird eye|birds eye|tldr|recap|lowdown|rundown,
				how am i doing|how are we doing|how are things,
				total|overall|altogether|everything|kul|all + worth|money|assets|paisa, how much money + have,
				financial + standing|status|state|shape|condition|checkup|report card,
				haal|haalat|sthiti + mera|meri|paisa|portfolio`,
			Hints:   `overall|total|altogether|kul, $family, worth`,
			Against: `@company, $fno, $tax`,
			Vague:   `status|update|briefing|catch me up|bottom line|grand total + @brief, everything + worth`,
		},
		covers:  []string{"portfolio_get_liabilities"},
		ignores: notForPerformance,
		say:     saySummary,
	}, {
		key: reportTool + "/allocation",
		Vocabulary: language.Vocabulary{
			Sure: `allocation|allocate|diversified|diversification|diversify|concentrated|concentration|
					asset class|asset mix|weightage|overweight|underweight|overexposed|over exposed|eggs|basket|
					lopsided|skewed|pie chart|composition|equity vs debt|equity debt|equity to debt|
					equity and debt|debt vs equity|sector wise|sectorwise|by sector,
				$portfolio|asset|equity + split|spread|mix|breakdown|break down|breakup|break up|distributed|
					distribution|divided|balanced|%|percent|percentage|proportion|fraction|portion|kahan|kaha,
				split|divided|spread|balance|ratio + between|across|among`,
			Likely: `exposure|exposed|weight|mix|sector|breakdown|breakup|proportion|rebalance|rebalancing|heavy,
				how much of + $portfolio, where + money|invested + @me,
				%|percent|percentage|share of + $assets|gold|debt + @me,
				how much + in equity|in debt funds|in gold|in stocks|in mutual funds|in funds,
				large cap|mid cap|small cap|largecap|midcap|smallcap|gold|us stocks + how much|%|share|
					exposure + @me,
				too much|too many|too heavy|dependent|reliant|dominate + $assets|$portfolio|one`,
			Hints:   `%|percent|percentage, gold, spread, too much`,
			Against: `$fno, @command, @supposing + $sell`,
		},
		details: []detail{
			when("account|broker|demat", "by", "account"),
			when("$family|person|taxpayer|member", "by", "taxpayer"),
			when("currency|$foreign|country", "by", "currency"),
			when("sector|industry|sectorwise", "by", "sector"),
		},
		ignores: notForPerformance,
		picks:   "instrument",
		say:     sayAllocation,
	}, {
		key: reportTool + "/performance",
		Vocabulary: language.Vocabulary{
			Sure: `xirr|irr|twr|twrr|roi|annualised|annualized|time weighted|money weighted|rate of return|
					return on investment|absolute return|alpha|benchmark,
				cagr + @me,
				$index|fd|fixed deposit|inflation + beat|beaten|outperform|underperform|better|worse|vs|versus|
					compare|against|lag|trail|ahead|behind|keep up,
				$index|fd|fixed deposit + would i have|had i|instead|if i had`,
			Likely: `returns|return + make|made|earn|got|get|give|gave + @me,
				returns|return|performance|perform|performer|cagr|outperform|underperform|compounded|compounding,
				returns|return|performance|perform|performer + $portfolio|$assets|@me,
				$portfolio + grow|grown|grew|growth|doing|done|fared|faring|badha|doubled,
				worth it|was it worth|paid off|any good|good at + picking|investing|investor|picks,
				$portfolio|$assets + per year|a year|yearly|annual|p a + $gain|grow|rate|%`,
			Hints:   `grow|grown|growth, since inception|all time, $index`,
			Against: `$fno, $council`,
		},
		details: []detail{when("$worst", "rank", "worst"), when("$best|which", "rank", "best")},
		say:     sayPerformance,
	}}
}

func saySummary(r *reply) {
	r.Say(r.result, "On {as_of} net worth is {net_worth}: investments of {value}, less loans of {liabilities}",
		"On {as_of} the investments are worth {value}", "On {as_of} no holding has a price, so net worth is unknown")
	r.Say(r.result, "They cost {cost}, which leaves an unrealised {unrealised_gain:gain}")
	r.Say(r.result, "Income in {financial_year} is {income.gross}")
	if family := r.result.Rows("family"); len(family) > 1 {
		r.List("By person:", family, 4, "{taxpayer} {net_worth}")
	}
	r.partial = r.result.Positive("unpriced")
}

func sayAllocation(r *reply) {
	const slice = "{name} {weight_pct}% ({value})"
	r.Say(r.result, "On {as_of} the portfolio is worth {value}",
		"On {as_of} no holding has a price, so there are no weights")
	r.partial = r.result.Positive("unpriced")
	by := r.detail("by")
	switch {
	case r.instrument != "":
		r.List("Of that:", r.result.Rows("by_holding").Where("name", r.instrument), 1, slice)
		return
	case by == "sector":
		r.caveats.Add("The ledger does not know sectors")
	case by != "":
		r.List("By "+by+":", r.result.Rows("by_"+by), 6, slice)
		return
	}
	r.List("By asset class:", r.result.Rows("by_asset_class"), 6, "{name:words} {weight_pct}% ({value})")
	r.List("The largest holdings:", r.result.Rows("by_holding").First(3), 3, "{name} {weight_pct}%")
}

func sayPerformance(r *reply) {
	r.Say(r.result,
		"From {from} to {as_of} the return[ is {xirr_pct}% a year (XIRR), and] "+
			"comes to a {gain:gain}[ on {put_in} put in]",
		"The return is unknown")
	r.Say(r.result,
		"The same cash flows in {benchmark.name} would have made {benchmark.xirr_pct}% a year, without dividends")
	if rank := r.detail("rank"); rank != "" {
		ranked := r.result.Rows("holdings").Ranked("xirr_pct", rank == "best").First(r.count(3))
		r.List("By XIRR, "+rank+" first:", ranked, len(ranked), "{name} {xirr_pct}%")
	}
	r.caveats.Add(r.result.Text("reason"))
	r.caveats.Add(r.result.Text("benchmark.reason"))
	r.partial = r.result.Positive("left_out")
}
