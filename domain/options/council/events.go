package council

import (
	"fmt"
	"strings"
	"time"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/run"
)

// invertedAbove is how far this expiry's implied volatility may exceed the next one's before it points to an event.
const invertedAbove = 1.15

func (s *sitting) eventVote(motion *Motion) Vote {
	const rule = "Oppose selling options through an event."
	var ahead []string
	var figures []run.Figure
	for _, check := range []func() run.Step{s.scheduled, s.priced} {
		step := s.record(EventRisk, check())
		figures = append(figures, step.Inputs...)
		if step.Outcome == run.Fail {
			ahead = append(ahead, step.Result)
		}
	}
	lean, _ := s.lean(motion.Legs)
	events := strings.Join(ahead, " ")
	switch {
	case ahead != nil && lean < 0:
		return s.vote(EventRisk, Against, rule, events+" The trade sells options through it.", figures...)
	case ahead != nil && motion.Adjusts != nil:
		return s.vote(EventRisk, For, rule, events+" The trade cuts the risk before it.", figures...)
	case ahead != nil:
		return s.vote(EventRisk, Neutral, rule, events+" The trade does not sell options through it.", figures...)
	case !s.knowsCalendar():
		return s.vote(EventRisk, Abstain, rule, noActionList, figures...)
	case motion.Adjusts != nil:
		return s.vote(EventRisk, Neutral, rule, "No known event before expiry calls for a change.", figures...)
	}
	return s.vote(EventRisk, For, rule, "No known event falls before expiry.", figures...)
}

const noActionList = "No list of the company's corporate actions was known on that day. For a run on today's data, " +
	"run refresh first."

func (s *sitting) knowsCalendar() bool {
	return s.market.Chain.Currency == rupees && (s.market.Chain.Index || s.market.ActionsKnown)
}

func (s *sitting) scheduled() run.Step {
	from := s.Day() + 1
	to := s.pricer.Expiry
	var events []string
	if s.market.Chain.Currency == rupees {
		events = fixtures(from, to, s.market.Chain.Index)
	}
	for _, action := range s.market.Actions {
		if from <= action.ExDate && action.ExDate <= to {
			events = append(events, fmt.Sprintf("%q goes ex on %s", action.Purpose, action.ExDate))
		}
	}
	step := run.Step{
		Check:     "calendar",
		Rule:      "Look for the Union Budget, a company's results season and its corporate actions.",
		Threshold: "none before expiry",
		Inputs:    []run.Figure{figure("days examined", fmt.Sprintf("%s to %s", from, to))},
		Outcome:   run.Pass,
		Result:    "None.",
	}
	if events != nil {
		step.Outcome = run.Fail
		step.Result = "Before expiry: " + strings.Join(events, "; ") + "."
	} else if !s.knowsCalendar() {
		step.Outcome = run.Skipped
		step.Result = noActionList
	}
	return step
}

// fixtures are India's events that need no list. The Budget has come on 1 February since 2017. SEBI's listing
// regulation 33 allows 45 days for a quarter's results and 60 for the year's, and few come in the first week.
func fixtures(from, to calendar.Date, index bool) (events []string) {
	for year := from.Time().Year(); year <= to.Time().Year(); year++ {
		budget := calendar.NewDate(year, time.February, 1)
		if from <= budget && budget <= to {
			events = append(events, "the Union Budget is due on "+budget.String())
		}
		for _, month := range []time.Month{time.January, time.April, time.July, time.October} {
			ended := calendar.NewDate(year, month, 0)
			allowed := 45
			if month == time.April {
				allowed = 60
			}
			if !index && ended.AddDays(8) <= to && from <= ended.AddDays(allowed) {
				events = append(events, "results may come, being due by "+ended.AddDays(allowed).String())
			}
		}
	}
	return events
}

func (s *sitting) priced() run.Step {
	step := run.Step{
		Check:     "term_structure",
		Rule:      "Implied volatility well above the next expiry's shows that the market expects an event.",
		Threshold: fmt.Sprintf("below %v times", invertedAbove),
		Outcome:   run.Skipped,
		Result:    "There is no later expiry to compare with.",
	}
	near, found := atTheMoney(s.pricer)
	series := s.market.Chain.Series
	for i := range series {
		if !found || series[i].Expiry <= s.pricer.Expiry {
			continue
		}
		if far, trades := atTheMoney(s.market.Chain.Pricer(&series[i])); trades {
			times := near.volatility / far.volatility
			step.Inputs = []run.Figure{
				s.quoted("implied volatility to "+s.pricer.Expiry.String(), percent(near.volatility)),
				s.quoted("implied volatility to "+series[i].Expiry.String(), percent(far.volatility)),
			}
			step.Outcome = run.PassIf(times < invertedAbove)
			step.Result = fmt.Sprintf("This expiry's implied volatility is %s times the next one's.", ratio(times))
			break
		}
	}
	return step
}
