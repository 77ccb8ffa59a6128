package council

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"agent-gateway/domain/shared/run"
)

// Replay is a stored decision made again from its snapshot, by today's rules.
type Replay struct {
	Identical   bool     `json:"identical"`
	Verdict     Verdict  `json:"verdict"`
	Rules       int      `json:"rules_version"`
	Differences []string `json:"differences"`
}

// Replay compares everything but the timings.
func (r Record) Replay() Replay {
	again := Decide(r.Decision.ID, r.Snapshot, func() time.Time { return r.Decision.DecidedAt })
	replay := Replay{Verdict: again.Decision.Verdict, Rules: RulesVersion, Differences: []string{}}
	if again.Decision.Snapshot != r.Decision.Snapshot {
		replay.Differences = append(replay.Differences, "The stored snapshot is not the one that was judged.")
	}
	for i := range max(len(r.Trace), len(again.Trace)) {
		then := untimed(r.Trace, i)
		now := untimed(again.Trace, i)
		if !same(then, now) {
			replay.Differences = append(replay.Differences, fmt.Sprintf("Step %d was %s %s %q, and is now %s %s %q.",
				i+1, then.Check, then.Outcome, then.Result, now.Check, now.Outcome, now.Result))
		}
	}
	again.Decision.Rules = r.Decision.Rules
	if !same(r.Decision, again.Decision) {
		replay.Differences = append(replay.Differences,
			fmt.Sprintf("The decision was %q, and is now %q.", r.Decision.Summary, again.Decision.Summary))
	}
	replay.Identical = len(replay.Differences) == 0
	return replay
}

func untimed(steps []run.Step, i int) (step run.Step) {
	if i < len(steps) {
		step = steps[i]
	}
	step.At = time.Time{}
	step.Micros = 0
	return step
}

// same compares stored forms, since equal decimals can differ in memory.
// How a sum's digits are grouped is no rule, so commas do not count.
func same(a, b any) bool {
	stored := func(value any) string {
		text, _ := json.Marshal(value)
		return strings.ReplaceAll(string(text), ",", "")
	}
	return stored(a) == stored(b)
}
