package ask

import "agent-gateway/application/ask/language"

func debtTopics() []topic {
	return []topic{{
		key: "portfolio_get_liabilities",
		Vocabulary: language.Vocabulary{
			Sure: `loan|emi|emis|mortgage|karz|karza|karja|karj|qarz|udhar|udhaar|debt free|amortisation|
					amortization|prepay|prepayment|repay|repayment|lender|pay off|paid off|foreclose|लोन,
				owe|owed|owing + bank|still|lenders, interest + loan|emi|mortgage|paying|left|remaining,
				house|home|flat|car|bike|ghar|gaadi + left on|remain|remaining|instalment|installment|payment|
					outstanding|owe|clear|baki`,
			Likely: `liability|debt|owe|owed|owing|borrow|borrowing|outstanding|dues|principal|kist|kisht|tenure|
					leverage`,
			Hints:   `bank, @me`,
			Against: `@company, $tax, fund|equity`,
		},
		say: func(r *reply) {
			if !r.result.Positive("total") {
				r.Add("No loans are recorded")
				return
			}
			r.Say(r.result,
				"On {as_of} the balance of {total:loan} is {totals.balance}"+
					"[, with EMIs of {totals.emi} a month][ and {totals.interest_left} of interest still to pay]")
			r.List("By loan:", r.mentioned(r.result.Rows("liabilities")), 4,
				"{name}, {balance}[ at {rate_pct}%][, EMI {emi}][ next due on {next_due}][, ending on {ends_on}]")
		},
	}, {
		key: "portfolio_get_mandates",
		Vocabulary: language.Vocabulary{
			Sure: `mandate|emandate|nach|enach|autopay|auto pay|autodebit|auto debit|auto deduct|direct debit|
					standing instruction|standing order|ecs|otm|biller,
				mandate|autopay|nach + sip|sips,
				debit|deduction|payment|sip|sips + fail|bounce|reject|decline|limit|go through|authorised|
					authorized|authorisation`,
			Likely:  `debit|upi|bounce, automatic|automatically|auto + bank|deducted|payment|pull|taken|katega|kat`,
			Against: `@command, $fno`,
		},
		say: func(r *reply) {
			mandates := r.mentioned(r.result.Rows("mandates"))
			r.Say(r.result,
				"SIPs draw {totals.monthly_draw} a month on {total:mandate}, "+
					"with {totals.need_attention} needing attention")
			r.List("They are:", mandates, 4,
				"{name}, {status:words}[, limit {limit}][, expiring on {expires}]"+
					"[, next debit {next_debit.amount} on {next_debit.date}]")
			for _, mandate := range mandates.First(4) {
				r.List(mandate.Fill("{name}:"), mandate.Rows("warnings"), 2, "{}")
			}
		},
	}}
}
