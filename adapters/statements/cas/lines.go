package cas

import (
	"regexp"
	"strings"
	"time"

	"agent-gateway/adapters/statements/pdftext"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

const (
	datePattern   = `(\d{2}-[A-Za-z]{3}-\d{4})`
	numberPattern = `(\d[\d,]{0,20}(?:\.\d{1,8})?)`
)

var (
	periodLine     = regexp.MustCompile(`(?i)` + datePattern + ` To ` + datePattern)
	folioLine      = regexp.MustCompile(`(?i)^Folio No ?[:.] ?([A-Z]*\d+(?: ?/ ?\d+)?)`)
	panOnLine      = regexp.MustCompile(`PAN ?: ?([A-Z]{5}\d{4}[A-Z])`)
	openingBalance = regexp.MustCompile(`(?i)Opening\s+Unit\s+Balance ?:? ?` + numberPattern + `?`)
	closingBalance = regexp.MustCompile(`(?i)Closing Unit Balance ?:? ?` + numberPattern)
	navOnLine      = regexp.MustCompile(`(?i)NAV on ` + datePattern + ` ?: ?(?:INR|Rs\.?)? ?` + numberPattern)
	costOnLine     = regexp.MustCompile(`(?i)Total Cost Value ?:? ?(?:INR)? ?` + numberPattern)
	dateWord       = regexp.MustCompile(`^` + datePattern + `$`)
	headerOrFooter = regexp.MustCompile(`(?i)^(Page \d+ of \d+|Consolidated Account Statement|CAMSCASWS.*)$`)
)

// lineReader walks a printed statement. Between schemes it gathers the next one's heading.
type lineReader struct {
	*document
	err error

	row        int
	folio, pan string
	heading    []string
	columns    columns
	// open is the scheme whose closing balance has not come yet.
	open *scheme
	// above is the line before this one, if that was part of an entry.
	above *pdftext.Line
}

func (r *lineReader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = r.invalid(r.row, format, args...)
	}
}

func (r *lineReader) read(row int, line pdftext.Line) {
	text := line.String()
	above := r.above
	r.row = row
	r.above = nil
	if len(text) > 4096 {
		r.fail("the line is over the limit of 4096 characters")
		return
	}
	period := periodLine.FindStringSubmatch(text)
	switch {
	case len(line.Words) == 0:
	// The first period is the statement's. Later pages repeat it on a line of its own.
	case period != nil && (r.to.IsZero() || len(period[0]) == len(text)):
		if r.to.IsZero() {
			r.from = r.date(period[1])
			r.to = r.date(period[2])
		}
	case r.columns.learn(line, text), headerOrFooter.MatchString(text):
	case r.open == nil:
		r.between(text)
	case closingBalance.MatchString(text):
		r.open.closing = new(r.number(closingBalance.FindStringSubmatch(text)[1]))
		r.open = nil
		r.between(text)
	case dateWord.MatchString(line.Words[0].Text):
		r.open.entries = append(r.open.entries, r.entry(line))
		r.above = &line
	case folioLine.MatchString(text), openingBalance.MatchString(text):
		r.fail("%s has no closing balance; a page may be missing", r.open.name)
	case above != nil && continues(*above, line):
		r.open.entries[len(r.open.entries)-1].description += " " + text
		r.above = &line
	}
}

// continues reports whether line is the rest of a description that was too long for its column.
func continues(above, line pdftext.Line) bool {
	const lineHeight = 12
	return above.Page == line.Page && above.Words[0].Bottom-line.Words[0].Bottom < lineHeight
}

// between reads what stands between one scheme's closing balance and the next one's opening balance.
func (r *lineReader) between(text string) {
	if folio := folioLine.FindStringSubmatch(text); folio != nil {
		r.folio = folio[1]
		r.pan = ""
		r.heading = nil
	}
	pan := panOnLine.FindStringSubmatch(text)
	if pan != nil && r.pan == "" {
		r.pan = pan[1]
	}
	if len(r.schemes) > 0 {
		r.valuation(r.schemes[len(r.schemes)-1], text)
	}
	opening := openingBalance.FindStringSubmatch(text)
	if opening == nil {
		r.heading = append(r.heading, text)
		return
	}
	r.open = &scheme{row: r.row, folio: r.folio, pan: r.pan, opening: new(r.number(opening[1]))}
	r.open.name, r.open.isin = readHeading(r.heading)
	if r.open.name == "" || r.folio == "" {
		r.fail("no folio and scheme stand above this opening balance")
	}
	r.schemes = append(r.schemes, r.open)
	r.heading = nil
}

func (r *lineReader) valuation(s *scheme, text string) {
	if nav := navOnLine.FindStringSubmatch(text); nav != nil {
		s.navDate = r.date(nav[1])
		s.nav = r.number(nav[2])
	}
	if cost := costOnLine.FindStringSubmatch(text); cost != nil {
		s.cost = r.number(cost[1])
	}
}

func (r *lineReader) date(text string) calendar.Date {
	day, err := time.Parse("02-Jan-2006", text)
	if err != nil || day.Year() < 1950 || day.Year() > 2100 {
		r.fail("%q is not a date", text)
	}
	return calendar.DateOf(day)
}

func (r *lineReader) number(text string) money.Decimal {
	number, err := money.Parse(strings.NewReplacer(",", "", "(", "-", ")", "").Replace(text))
	if err != nil {
		r.fail("%q is not a number", text)
	}
	return number
}
