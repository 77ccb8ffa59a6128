package ask

import (
	"slices"
	"strings"

	"agent-gateway/application/ask/language"
	"agent-gateway/application/ask/prose"
	"agent-gateway/domain/shared/english"
)

func companyTopics() []topic {
	return []topic{{
		key: "research_get_facts",
		Vocabulary: language.Vocabulary{
			Sure: `revenue|topline|top line|eps|ebitda|pat|net profit|net income|shareholding|share holding|
					promoter|pledge|pledging|girvi|fii|fiis|fpi|dii|diis|market cap|marketcap|mcap|balance sheet|
					cash flow|cashflow|fcf|capex|npa|npas|financials|quarterly results|earnings|book value|
					who owns|cmp|ltp|share price|stock price,
				news|headline|announcement|khabar|results|margin|turnover|facts|figures|numbers|quarter|q1|q2|q3|
					q4|governance|analyst|institutional|ownership|dividend yield|dividend history|
					dividend per share + @company`,
			Likely: `news|headline|facts|results,
				@company + price|quote|trading at|bhav|bhaav|rate|close|sales|profit|earn|munafa|kamai|debt|
					borrowing|karza|cash|growth|growing|sector|industry|happening|going on|profitable|how did|
					latest|assets|filing|report,
				@company + about|info|details|what does`,
			Hints:   `@company, @known, @company + what|whats|how|show|kya|kaisa`,
			Against: `@me + @held + $gain|$loss|$bought|$sold|did i, @command, $fno`,
		},
		details: metrics(),
		picks:   "period",
		say:     sayFacts,
	}, {
		key: "research_get_analysis",
		Vocabulary: language.Vocabulary{
			Sure: `analyse|analyze|analysis|undervalued|overvalued|overpriced|underpriced|fairly valued|
					fair value|intrinsic|fundamentals|fundamentally|good buy|good stock|good investment|
					good company|worth buying|worth investing|buy or sell|buy or hold|hold or sell|sell or hold|
					buy hold|lena chahiye|kharidna chahiye|scorecard|p/e|pe ratio|p/b|price to book|
					price to earnings|debt to equity|roe|roce|return on equity|return on capital,
				should i|shall i|time to|safe to + $buy|invest|add|hold|keep|average + @company,
				score|rating|pe|pb|grade|signal|cheap|expensive|pricey|costly|bargain|valuation|quality|risky|
					safe|evaluate|assess|sasta|mehnga|mehenga|attractive + @company,
				a buy|a sell|a hold + is + @company`,
			Likely: `score|rating|valuation|signal|cheap|expensive, rate + @known,
				@company + good|bad|solid|strong|weak|healthy|better|compare|vs|versus|think|thoughts|opinion|
					view|take|verdict|recommend|risk|look|accha|acha|achha|kaisa|kaisi|sahi|a buy|a sell|a hold|
					worth holding|keeper|worth it|how is|hows|review|ratios`,
			Hints:   `@company`,
			Against: `@command, $fno, $council`,
		},
		details: []detail{
			when("@always", "allow_partial", "true"),
			when("p/e|pe|price to earnings", "ratio", "pe"),
			when("p/b|pb|price to book", "ratio", "price_to_book"),
			when("debt to equity|d/e", "ratio", "debt_to_equity_pct"),
			when("roce|return on capital", "ratio", "roce_pct"),
			when("roe|return on equity", "ratio", "roe_pct"),
		},
		say: sayAnalysis,
	}, {
		key: "research_get_readiness",
		Vocabulary: language.Vocabulary{
			Sure: `readiness,
				$data|research|information|info|evidence|facts|filings + $lack|ready|available|current|reliable|
					conflict|taiyar + @company,
				ready|enough|able|can you|can we|blocking + analyse|analyze|analysis|research|score + data|ready|
					yet|blocking,
				research + $lack|ready|status`,
			Likely: `@company + $lack|ready`,
		},
		say: func(r *reply) {
			r.Say(r.result,
				"Research on {symbol} is {overall_completeness_pct}% complete ({overall_status:words}), "+
					"with {confidence:words} confidence")
			r.Say(r.result, "As to analysis: {analysis_eligibility.reason}")
			lacking := r.result.Rows("requirements").Keep(func(row prose.Value) bool {
				return !slices.Contains([]string{"READY_FRESH", "NOT_APPLICABLE"}, row.Text("status"))
			})
			r.List("Not ready:", lacking, 5, "{requirement_id:words} ({status:words})")
		},
	}}
}

func sayAnalysis(r *reply) {
	if ratio := r.detail("ratio"); ratio != "" {
		var found prose.Rows
		for _, area := range r.result.Rows("area_scores") {
			found = append(found, area.Rows("metrics").Where("metric", ratio)...)
		}
		name, percent := strings.CutSuffix(ratio, "_pct")
		lead := r.result.Fill("The " + strings.ToUpper(english.Words(name)) + " of {symbol} is")
		value := "{value}"
		if percent {
			value += "%"
		}
		r.List(lead, found.First(1), 1, value)
		if len(found) == 0 {
			r.Add(lead + " not among its scored figures")
		}
	}
	r.Say(r.result,
		"{symbol} scores {overall_score} out of 100 as of {as_of}[, and the rules signal {decision_signal:words}]"+
			"[, with {confidence:words} confidence]",
		"{symbol} cannot be scored[: {analysis_eligibility.reason}]")
	r.Say(r.result, "Quality scores {quality_score}[, opportunity {opportunity_score}][ and risk {risk_score}]")
	r.List("By area:", r.result.Rows("area_scores").First(4), 4, "{area:words} {score}")
	r.List("Risk flags:", r.result.Rows("risk_overrides"), 3, "{code:words}")
	r.partial = r.result.Text("status") != "FULL"
	if r.partial {
		r.caveats.List("Lacking:", r.result.Rows("gaps"), 4, "{requirement_id:words} ({status:words})")
	}
	r.caveats.Add("These are rule-based scores, not advice")
}
