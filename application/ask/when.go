package ask

import (
	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/calendar"
)

// periodTerm says when a period is, and what kind of span.
func (r *reader) periodTerm(p language.Period, words []language.Word) term {
	when := "@past"
	switch {
	case p.To == r.today && (p.From == r.today || p.From.IsZero()):
		when = "@today"
	case p.Coming || p.From > r.today || p.From.IsZero() && p.To > r.today:
		when = "@future"
	case p.To >= r.today:
		when = "@current"
	}
	_, wholeYear := p.Year()
	// A lone "2024" may be a financial year, so a report that goes by those takes it, and asks which.
	loneYear := len(words) == 1 && len(words[0].Text) == len("2024") && p.To-p.From > 360
	extent := "@span"
	switch {
	case wholeYear || loneYear || p.From == r.today.FinancialYear().Start() && p.To == r.today:
		extent = "@year"
	case p.From.IsZero():
		extent = "@until"
	case p.From == p.To:
		extent = "@day"
	case p.From.Time().Day() == 1 && (p.To == r.today || (p.To+1).Time().Day() == 1):
		extent = "@months"
	}
	t := term{period: &p, words: words, meanings: []string{"@period", when, extent}}
	if (extent == "@until" || extent == "@day") && p.To == p.To.FinancialYear().End() {
		t.meanings = append(t.meanings, "@yearend")
	}
	next, _ := language.Calendar{Today: r.today, Ahead: true}.PeriodAt(words, 0)
	if (extent == "@until" || extent == "@day") && next.To == p.To && when != "@today" {
		t.meanings = append(t.meanings, "@dated")
	}
	// In January, "March" is read as the last one, but may as well be the next.
	if isIn(p, r.today.FinancialYear()) || isIn(next, r.today.FinancialYear()) {
		t.meanings = append(t.meanings, "@thisyear")
	}
	return t
}

// ahead reads a day or month that has no year as the next one, and not the last.
func (r *reader) ahead(t term) term {
	p, length := language.Calendar{Today: r.today, Ahead: true}.PeriodAt(t.words, 0)
	if length == 0 {
		return t
	}
	again := r.periodTerm(p, t.words)
	again.borrowed = t.borrowed
	return again
}

func isIn(p language.Period, year calendar.FinancialYear) bool {
	return p.To.FinancialYear() == year && (p.From.IsZero() || p.From >= year.Start())
}
