package ask

import "agent-gateway/application/ask/language"

const councilDecisions = "options_get_council_decisions"

func councilTopics() []topic {
	return []topic{{
		key: councilDecisions,
		Vocabulary: language.Vocabulary{
			Sure: `council|dissent|dissented,
				$council + say|said|decide|decision|advise|advice|recommend|suggest|verdict|vote|think|view|call|
					bola|kaha|faisla,
				$fno|nifty|banknifty|bank nifty + recommend|recommendation|suggest|suggestion|advice|advise|idea|
					verdict|decision|should i,
				$fno + trade + recommend|recommendation|suggest|suggestion|idea`,
			Likely:  `$council|verdict|decision|vote|ruling|faisla|trade idea|no trade|adjustment`,
			Against: `@command`,
		},
		details: indices(),
		say: func(r *reply) {
			r.Say(r.result, "The Council has made {total:such decision}")
			r.Say(r.result.At("decisions.0"), "The latest[, on {underlying}] as of {as_of}: {summary}")
			r.List("The votes:", r.result.Rows("decisions.0.votes"), 6, "{member:words} {vote:words}")
			r.verbatim = true
		},
	}, {
		key: "options_get_decision_battle",
		Vocabulary: language.Vocabulary{
			Sure: `battle|leaderboard|leader board|scoreboard|standings|head to head|who did better|
					who is winning|whos winning|doing nothing,
				$council|member|members + vs|versus|against me|beat|better|worse|compare|outperform|record|
					track record|accurate|accuracy|any good|best|worst|right|win|winning|performance|perform|
					followed|listened|ranking|$gain|reliable|trust|jeeta|behtar,
				$council + vs|versus|or me|than me|better off + @me`,
			Hints: `$council`,
		},
		details: indices(),
		covers:  []string{councilDecisions},
		say: func(r *reply) {
			r.Add(r.result.Text("conclusion"))
			r.List("The standings:", r.result.Rows("standings"), 4, "{entrant:words}[ {total_pnl}] from {trades:trade}")
			r.verbatim = true
		},
	}, {
		key: "options_get_decision_traces",
		Vocabulary: language.Vocabulary{
			Sure: `trace|audit trail|replay|veto|vetoed,
				$council|decision|verdict|no trade|rejected|reject + why|reason|reasoning|rationale|explain|logic|
					steps|step by step|arrive|reach|basis|behind|walk me|kyun|kyu|kyon,
				$council + decision|verdict|vote|advice|decide|say + why|reason|explain,
				block|reject|turned down|stopped|failed|refused + trade|check|rule|$council|$fno`,
			Likely: `reasoning|threshold|blocked|rationale`,
			Hints:  `why, $council`,
		},
		details: indices(when("replay|reproduce|again", "replay", "true")),
		covers:  []string{councilDecisions},
		say: func(r *reply) {
			steps := r.result.Rows("steps")
			r.Say(r.result,
				"The decision[ on {decision.underlying}] as of {decision.as_of} took {total:step}: {decision.summary}",
				"There is no decision to trace")
			r.List("Checks that failed:", steps.Where("outcome", "FAIL"), 3,
				"{actor:words}, {check:words}[ ({threshold})]: {result}")
			if r.result.True("replay.identical") {
				r.Add("Replayed from its snapshot, it comes out the same")
			}
			r.List("On replay it differs:", r.result.Rows("replay.differences"), 2, "{}")
			r.verbatim = true
		},
	}}
}
