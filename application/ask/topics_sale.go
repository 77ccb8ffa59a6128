package ask

import "agent-gateway/application/ask/language"

func saleTopics() []topic {
	return []topic{{
		key: "portfolio_simulate_sale",
		Vocabulary: language.Vocabulary{
			Sure: `$sell|$sold + @supposing, $sell|$sold + @company + @supposing, simulate|simulation,
				$sell + $tax|take home|in hand|net|proceeds|keep|get|pocket|left with|cost me|impact|damage|
					milega|wait + @company,
				bechu|bechun|bechoon|bechne|bechta|bechdu|bech du|bech dun|bech doon`,
			Likely: `after tax|post tax|take home|net proceeds|tax hit|tax impact|exit tax + @company,
				$sell + @company + @number, what if|whatif + @held|@number`,
			Hints:   `$sell, @supposing, @held`,
			Against: `@command, did|have i|history, $fno`,
		},
		covers: []string{
			taxLots,
			holdingsTool,
			"portfolio_get_liabilities",
			"research_get_analysis",
			reportTool + "/open_lots",
			"portfolio_get_transactions",
			reportTool + "/harvest",
		},
		say: func(r *reply) {
			r.Say(r.result,
				"Selling {quantity} {symbol} from {account} at {price:price} on {date}[ would bring {proceeds}]")
			r.Say(r.result, "That is a short-term {stcg:gain} and a long-term {ltcg:gain}")
			r.Say(r.result, "The tax for {financial_year} would change by {extra_tax}, which leaves {net_proceeds}",
				"The tax on it cannot be worked out yet")
			r.List("Waiting would lower the tax:", r.result.Rows("waiting"), 2, "by {saving} from {date} ({why})")
			r.caveats.Say(r.result, "The price is as of {price_as_of}, and nothing was sold", "Nothing was sold")
		},
	}}
}
