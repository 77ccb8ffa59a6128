package ask

import "agent-gateway/application/ask/language"

func recordTopics() []topic {
	return []topic{{
		key: "portfolio_get_corporate_actions",
		Vocabulary: language.Vocabulary{
			Sure: `corporate action|corp action|corporate event|bonus|stock split|share split|merger|merge|
					demerger|demerge|spin off|spinoff|spun off|amalgamation|buyback|buy back|rights issue|
					record date|ex date|exdate|ex dividend|free shares|face value|subdivision|reverse split,
				dividend + $next|declared|expected`,
			Likely: `split|rights|open offer|tender offer|delisted|renamed|name change, split + @company,
				quantity|share count|number of shares|shares|units + doubled|suddenly|jumped|extra|out of nowhere,
				why|how come|kyun + quantity|share count|number of shares|more shares + up|increase|change|more|
					badh`,
			Hints: `ratio, $next`,
		},
		details: []detail{
			when("$next", "status", "UPCOMING"), when("unresolved|unapplied", "status", "UNRESOLVED"),
		},
		say: sayActions,
	}, {
		key: "portfolio_get_connections",
		Vocabulary: language.Vocabulary{
			Sure: `connection|connected|reconcile|reconciliation|mismatch|discrepancy|sync|synced|data source|
					tally|imported|uploaded|last import,
				$data + $lack|match|agree|correct|accurate|right|reliable|trust|wrong|loaded,
				broker|brokers|accounts|demats|platforms|sources + linked|link|added|loaded|set up|hooked|match|
					agree|differ|different|jude,
				hole|gap|missing + trade history|transaction|trades|months`,
			Likely: `sources|linked|statements|gaps|import|upload|refreshed|last updated|up to date|
					which brokers|what brokers|which accounts|what accounts|how many accounts,
				accounts|brokers + @brief,
				$data|numbers|figures + come from|comes from|based on|cover|covered|period|till when|through when,
				month|period|dates|years + covered|missing|lacking,
				zerodha|groww|upstox|kite|cams|@account + linked|connected|added|loaded|match|same`,
			Vague:   `accounts|brokers|match`,
			Hints:   `$data, $lack, broker`,
			Against: `@company + $lack, research, $tax, @command`,
		},
		say: sayConnections,
	}}
}

func sayActions(r *reply) {
	rows := r.result.Rows("actions")
	r.Say(r.result,
		"Corporate actions on the holdings: {totals.applied} applied, {totals.upcoming} upcoming and "+
			"{totals.unresolved} unresolved")
	if status := r.detail("status"); status != "" {
		rows = rows.Where("status", status)
	}
	r.List("They include:", rows, r.count(4), "{symbol} {type:words}[ {ratio}][ on {ex_date}], {status:words}")
	r.caveats.Say(r.result, "Exchange lists were checked through {actions_checked_through}",
		"No exchange list has been checked, so only the ledger's own are known")
	r.caveats.List("To resolve:", rows.Where("status", "UNRESOLVED"), 1, "{fix}")
}

func sayConnections(r *reply) {
	connections := r.result.Rows("connections")
	r.List("The ledger comes from:", connections, 5,
		"{account}, by {source}[, {from} to {to}][, imported on {last_imported_at}]")
	for _, connection := range connections {
		r.List(connection.Fill("No file of {account} covers:"), connection.Rows("gaps"), 2, "{from} to {to}")
	}
	if r.result.Positive("reconciliation.checks") {
		r.Say(r.result, "{reconciliation.agreed} of {reconciliation.checks:check} against statements agree")
	}
	r.List("These differ:", r.result.Rows("differences"), 3,
		"{symbol} in {account}[, {statement_quantity} in the statement and {ledger_quantity} in the ledger]"+
			"[ (likely cause: {likely_cause:words})]")
	if len(connections) == 0 {
		r.Add("Nothing has been imported")
	}
}
