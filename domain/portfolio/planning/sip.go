package planning

import (
	"cmp"
	"iter"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// SIP is a standing order to buy one instrument.
type SIP struct {
	Heading
	Instrument string        `json:"instrument"`
	Amount     money.Decimal `json:"amount"`
	Frequency  string        `json:"frequency"`
	// Start is the first instalment, and sets the day of the rest.
	Start calendar.Date `json:"start"`
	End   calendar.Date `json:"end,omitzero"`
	// A step-up applies from each anniversary of Start.
	StepUpPercent *money.Decimal `json:"step_up_pct,omitempty"`
	StepUpAmount  money.Decimal  `json:"step_up_amount,omitzero"`
	PausedFrom    calendar.Date  `json:"paused_from,omitzero"`
	PausedUntil   calendar.Date  `json:"paused_until,omitzero"`
	Mandate       string         `json:"mandate,omitempty"`
	Goal          string         `json:"goal,omitempty"`
}

// Horizon is later than any date that a plan can hold.
var Horizon = calendar.MustDate("2101-01-01")

var frequencies = map[string]struct{ days, months, perYear int }{
	"WEEKLY":      {days: 7, perYear: 52},
	"FORTNIGHTLY": {days: 14, perYear: 26},
	"MONTHLY":     {months: 1, perYear: 12},
	"QUARTERLY":   {months: 3, perYear: 4},
	"YEARLY":      {months: 12, perYear: 1},
}

// Kind implements Plan.
func (*SIP) Kind() Kind { return SIPKind }

// Fields implements Plan.
func (s *SIP) Fields() []Field {
	return s.fieldsWith(
		text("instrument", &s.Instrument),
		amount("amount", &s.Amount).required(),
		date("start", &s.Start).required(),
		choice("frequency", &s.Frequency, "WEEKLY", "FORTNIGHTLY", "MONTHLY", "QUARTERLY", "YEARLY"),
		date("end", &s.End),
		percent("step_up_pct", &s.StepUpPercent),
		amount("step_up_amount", &s.StepUpAmount),
		date("paused_from", &s.PausedFrom),
		date("paused_until", &s.PausedUntil),
		text("mandate", &s.Mandate),
		text("goal", &s.Goal),
	)
}

func (s *SIP) complete() error {
	s.Name = cmp.Or(s.Name, s.Instrument)
	s.Instrument = cmp.Or(s.Instrument, s.Name)
	s.Frequency = cmp.Or(s.Frequency, "MONTHLY")
	switch {
	case s.Instrument == "":
		return wrong("instrument", "a sip needs it")
	case !s.End.IsZero() && s.End < s.Start:
		return wrong("end", "it is before start")
	case s.StepUpPercent != nil && s.StepUpAmount.IsPos():
		return wrong("step_up_amount", "give it or step_up_pct, not both")
	case !s.PausedUntil.IsZero() && (s.PausedFrom.IsZero() || s.PausedUntil < s.PausedFrom):
		return wrong("paused_until", "it needs a paused_from that is no later")
	}
	return nil
}

// link returns where the SIP names a plan of this kind, or nil if it cannot.
func (s *SIP) link(kind Kind) *string {
	switch kind {
	case GoalKind:
		return &s.Goal
	case MandateKind:
		return &s.Mandate
	}
	return nil
}

// Instalment is one payment that falls due.
type Instalment struct {
	Date   calendar.Date
	Amount money.Decimal
}

// Instalments yields those due from one day through another, oldest first.
func (s *SIP) Instalments(from, through calendar.Date) iter.Seq[Instalment] {
	return func(yield func(Instalment) bool) {
		every := frequencies[s.Frequency]
		amount := s.Amount
		years := 1
		anniversary := s.Start.AddMonths(12)
		for n := 0; ; n++ {
			// Counting from Start brings the 31st back after a shorter month.
			due := s.Start.AddMonths(n * every.months).AddDays(n * every.days)
			if due > min(through, cmp.Or(s.End, Horizon)) {
				return
			}
			if due >= anniversary {
				years++
				amount = s.stepUp(amount)
				anniversary = s.Start.AddMonths(12 * years)
			}
			if due >= from && !s.PausedOn(due) && !yield(Instalment{due, amount}) {
				return
			}
		}
	}
}

// stepUp rounds a percentage to the rupee, and compounds it.
func (s *SIP) stepUp(amount money.Decimal) money.Decimal {
	if s.StepUpPercent != nil {
		return amount.Add(money.Percent(amount, *s.StepUpPercent).RoundHAZ(0))
	}
	return amount.Add(s.StepUpAmount)
}

// PausedOn reports whether day is within the pause, both ends included.
func (s *SIP) PausedOn(day calendar.Date) bool {
	return !s.PausedFrom.IsZero() && s.PausedFrom <= day && day <= cmp.Or(s.PausedUntil, Horizon)
}

// DaysApart is the days between instalments, or zero if they are counted in months.
func (s *SIP) DaysApart() int { return frequencies[s.Frequency].days }

// PerMonth spreads an instalment of this SIP over the months.
func (s *SIP) PerMonth(instalment money.Decimal) money.Decimal {
	return money.Scale(instalment, money.Int(int64(frequencies[s.Frequency].perYear)), money.Int(12))
}

// Next returns the first instalment on or after day, or the zero Instalment.
func (s *SIP) Next(day calendar.Date) Instalment {
	for due := range s.Instalments(day, Horizon) {
		return due
	}
	return Instalment{}
}
