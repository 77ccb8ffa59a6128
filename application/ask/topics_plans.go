package ask

import "agent-gateway/application/ask/language"

func planTopics() []topic {
	return []topic{{
		key: "portfolio_get_goals",
		Vocabulary: language.Vocabulary{
			Sure: `goal|lakshya|retire|retirement|corpus|on track|off track|on course|nest egg|emergency fund|
					college fund|education fund|rainy day|financial independence|financial freedom|
					financially free|down payment|downpayment,
				save|saving|savings|invest|put away|set aside|money|paisa + enough|kaafi|kafi|should i|need to|
					for a|towards`,
			Likely: `college|education|wedding|marriage|shaadi|shadi|padhai|university|school|vacation|fire|
					milestone|shortfall|afford|saving for|saving up,
				target|house|home|car + reach|hit|achieve|progress|far|short|meet|enough,
				on schedule|on pace|behind schedule|savings plan|savings target|financial plan|dream,
				will i|can i|am i|kya main + reach|hit|make it|get to|have|afford|achieve + @distant|crore|target|
					enough|in time,
				@distant + @me,
				house|home|flat|car|trip + buying|buy|save|saving|afford + close|far|when|can i|enough,
				stop working|quit working|quit my job|old age|pension|budhapa|life plan`,
			Hints: `target, progress, enough, daughter|son|kid|kids|child|children|bacchon|beti|beta, house|home,
				savings`,
			Against: `loan|emi, price, @command`,
		},
		ignores: []string{"taxpayer"},
		say: func(r *reply) {
			goals := r.mentioned(r.result.Rows("goals"))
			if len(goals) == 0 {
				r.Add("No goals are recorded")
			}
			for _, goal := range goals.First(4) {
				r.Say(goal, "{name} ({status:words})[ has {current} of {target}][, or {progress_pct}%][, for {by}]")
				if goal.Positive("extra_monthly_needed") {
					r.Say(goal, "{name} needs {extra_monthly_needed} more a month")
				}
			}
		},
	}, {
		key: "portfolio_get_watchlist",
		Vocabulary: language.Vocabulary{
			Sure: `watchlist|watch list|wishlist|wish list|shortlist|shortlisted|radar|eye on|eyeing|nazar|
					buy target|sell target|buy zone|buy level|entry price|entry level|price alert|buy range,
				target|level|alert|buy price|my price + hit|reach|near|close to|cross|touch|trigger + stock|
					anything|any|which|price,
				below|under|above|at|near + my buy price|my buy level|my target|my level|my sell price`,
			Likely: `watch|watching|tracking|monitor|following|i follow|i track|alert|favourite|favorite|
					bookmarked|target price|price target|waiting to buy|interested in,
				my list|waiting on|waiting for|my level|my levels|my target|my price|keeping tabs|keep tabs|
					plan to buy|planning to buy|to buy list|lined up|dekh raha,
				want to buy|wanted to buy|wish to buy|looking to buy + things|stock|what|which|list`,
			Against: `@command, analyst, $council`,
		},
		picks: "instrument",
		say: func(r *reply) {
			rows := r.result.Rows("watchlist")
			r.Say(r.result,
				"The watchlist has {total:instrument}: {totals.at_buy_target} at a buy target and "+
					"{totals.at_sell_target} at a sell target")
			if r.instrument != "" {
				rows = rows.Where("instrument", r.instrument)
				if len(rows) == 0 {
					r.Add(r.instrument + " is not on it")
				}
			}
			r.List("Prices:", rows, r.count(5),
				"{instrument}[ {price:money} on {price_as_of}][, buy below {buy_below:money}]"+
					"[, sell above {sell_above:money}]")
		},
	}, {
		key: "portfolio_get_sip_plans",
		Vocabulary: language.Vocabulary{
			Sure: `sip|sips|systematic|step up|stepup|top up|topup,
				monthly|recurring|regular|every month|each month|per month|har mahine|automatic|
					automatically + invest|investment|contribution|fund|funds|mf|put in|putting,
				instalment|installment|contribution + miss|skip|fund|mf`,
			Likely: `instalment|installment|recurring|auto invest,
				commitment|committed|scheduled + monthly|fund|invest|investment`,
			Against: `@command, loan, should i|need to`,
		},
		say: func(r *reply) {
			plans := r.mentioned(r.result.Rows("sip_plans"))
			r.Say(r.result,
				"Of {total:SIP}, {totals.active} active, the monthly amount is {totals.monthly}; "+
					"{totals.invested} is invested, with {totals.missed:instalment} missed")
			r.List("They are:", plans, 4,
				"{name}, {amount} {frequency:words}, {status:words}[, next on {next_dates.0}]"+
					"[, rising to {next_step_up.amount} on {next_step_up.date}][, missed on {missed_dates.0}]")
		},
	}}
}
