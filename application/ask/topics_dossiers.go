package ask

import (
	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/english"
)

func dossierTopics() []topic {
	return []topic{{
		key: "portfolio_get_ai_research",
		Vocabulary: language.Vocabulary{
			Sure: `dossier|deep dive|deepdive|ai research|research report|research note|write up|writeup|
					bull case|bear case|bull and bear|bull vs bear|bull bear|catalyst|pros and cons|swot|
					due diligence|case for|case against|full report|red flag,
				risks|research|moat|tailwind|headwind|outlook|upside|downside|go wrong|briefing + @company`,
			Likely:  `research|bull|bear|bullish|bearish|memo`,
			Against: `$fno, @command`,
		},
		details: []detail{
			when("bull and bear|bull vs bear|bull bear|pros and cons", "section", ""),
			when("bear|bearish|case against|cons|downside", "section", "bear_case"),
			when("bull|bullish|case for|pros|upside", "section", "bull_case"),
			when("risk|red flag|go wrong", "section", "risks"),
			when("catalyst", "section", "catalysts"),
			when("change|new", "section", "changes"),
		},
		say: sayDossier,
	}, {
		key: "portfolio_get_thesis_drift",
		Vocabulary: language.Vocabulary{
			Sure: `thesis|theses|drift|conviction|investment case|investment rationale|original reason|intact,
				thesis|theses|investment case + $assets|@company,
				reason|reasons|why i|why did i|story|rationale|assumption|claims|premise|wajah + still|changed|
					hold up|holding up|valid|true|broken|weaken|playing out|owning|$bought|$buy|abhi bhi`,
			Likely: `weakening|broken|claims|deteriorate|deteriorating|story,
				still + make sense|makes sense|worth holding|believe|valid, changed + since + $bought`,
		},
		covers: []string{"portfolio_get_transactions", holdingsTool},
		say:    sayTheses,
	}}
}

func sayDossier(r *reply) {
	// A dossier has its own wording, and its points may quote headlines.
	r.verbatim = true
	dossier := r.result.At("dossier")
	if dossier.Text("symbol") == "" {
		r.Say(r.result, "The library has {total:dossier}")
		r.List("The latest:", r.result.Rows("dossiers"), r.count(5),
			"{symbol} of {created_at}[, scoring {overall_score}][, signal {decision_signal:words}]")
		return
	}
	r.Say(dossier, "The dossier on {symbol} is version {version}, of {created_at}")
	sections := []string{r.detail("section")}
	if sections[0] == "" {
		r.Add(dossier.Text("summary"))
		sections = []string{"bull_case", "bear_case"}
	}
	for _, section := range sections {
		name := "Its " + english.Words(section)
		points := dossier.Rows(section)
		r.List(name+":", points, 4/len(sections), `{text}[ "{headline}"]`)
		if len(points) == 0 {
			r.Add(name + ": none")
		}
	}
	r.partial = dossier.Text("status") != "FULL"
	if r.partial {
		r.caveats.List("Lacking:", dossier.Rows("missing"), 3, "{text}")
	}
	r.caveats.Add("Its scores come from fixed rules, and are not advice")
}

func sayTheses(r *reply) {
	theses := r.result.Rows("theses")
	if len(theses) == 0 {
		r.Add("No thesis is recorded")
	}
	for _, thesis := range theses.First(r.count(3)) {
		r.Say(thesis, "The thesis on {symbol} is {status:words}[: {reason}]")
	}
	if len(theses) > r.count(3) {
		r.List("The others:", theses[r.count(3):], 6, "{symbol} {status:words}")
	}
}
