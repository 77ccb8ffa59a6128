package ask

import (
	"cmp"
	"fmt"
	"strings"

	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
)

// set gives the call an argument if the tool takes it, and reports whether it does.
func (c *call) set(argument string, value any) bool {
	takes := c.topic.takes(argument)
	if takes {
		c.arguments[argument] = value
	}
	return takes
}

func (c *call) setDetails(match *language.Match) {
	for _, d := range c.topic.details {
		_, chosen := c.details[d.name]
		if chosen || !match.Has(d.part) {
			continue
		}
		c.details[d.name] = d.value
		if d.value == "true" {
			c.set(d.name, true)
		} else if d.value != "" {
			c.set(d.name, d.value)
		}
	}
}

func (c *call) setOwners(owners []owner) {
	for _, o := range owners {
		taken := c.set(o.argument, o.name)
		if !taken && o.argument == "account" {
			c.remarks = append(c.remarks, "This is not narrowed to the account "+o.name)
		} else if len(o.candidates) > 1 {
			c.doubt = "Which account do you mean: " + strings.Join(o.candidates, " or ") + "?"
		}
	}
}

func (c *call) setInstrument(m *mention) {
	if m == nil {
		if c.topic.needs("instrument") {
			c.doubt = "Which company or fund do you mean?"
		}
		return
	}
	name := cmp.Or(m.symbol, m.typed)
	if c.topic.tool.Scope == access.ResearchRead {
		name = cmp.Or(m.research, m.typed)
	}
	taken := c.set("instrument", name)
	if !taken && c.arguments["underlying"] == nil {
		taken = c.set("underlying", name)
	}
	switch {
	case !taken && c.topic.picks != "instrument":
		if m.symbol != "" && c.topic.reportType != "" {
			c.remarks = append(c.remarks, "This is not narrowed to "+name)
		}
		return
	case m.candidates != nil:
		c.doubt = `Which do you mean by "` + m.typed + `": ` + strings.Join(m.candidates, " or ") + "?"
	case !taken && m.symbol == "":
		c.doubt = `I know no instrument named "` + m.typed + `". What is its symbol or ISIN?`
	}
	c.instrument = name
}

// setPeriod passes the period in the closest form that the tool takes, and remarks on any loss.
func (c *call) setPeriod(p language.Period, today calendar.Date) {
	year, whole := p.Year()
	t := c.topic
	past := p.To < today
	soFar := !past && (p.From.IsZero() || p.From == today)
	switch {
	case whole && t.takes("financial_year"):
		c.set("financial_year", year.String())
	case t.takes("from"):
		c.set("to", p.To.String())
		if !p.From.IsZero() {
			c.set("from", p.From.String())
		}
	case t.takes("date"):
		day := cmp.Or(p.From, p.To)
		if past || day > today {
			c.set("date", day.String())
		}
	case soFar: // That is every tool's default.
	case t.takes("as_of"):
		if past {
			c.set("as_of", p.To.String())
		}
	case t.takes("financial_year"):
		c.setNearestYear(p, past)
	case past && t.reportType == "":
		c.remarks = append(c.remarks, "This is not narrowed to that period")
	}
}

// setNearestYear passes the financial year in which the period ends.
func (c *call) setNearestYear(p language.Period, past bool) {
	year := p.To.FinancialYear()
	c.set("financial_year", year.String())
	spansTwoYears := !p.From.IsZero() && p.From < year.Start()
	if spansTwoYears {
		c.doubt = fmt.Sprintf("This goes by financial year, April to March. Do you mean FY %s or FY %s?", year-1, year)
	} else if p.From != year.Start() || past {
		c.remarks = append(c.remarks, "This goes by financial year, so it is for FY "+year.String())
	}
}

func (c *call) setNumber(n language.Number) {
	const mostRows = 20
	switch n.Role {
	case language.Amount:
		c.set("amount", n.Value.String())
	case language.Price:
		c.set("price", n.Value.String())
	case language.Percent:
		if c.details["direction"] == "down" {
			n.Value = n.Value.Neg()
		}
		taken := c.set("move_pct", n.Value.InexactFloat64())
		if !taken && c.topic.takes("quantity") {
			c.percent = n.Value
		}
	case language.Quantity:
		rows := n.Value.InexactFloat64()
		taken := c.set("quantity", n.Value.String())
		if !taken && rows <= mostRows {
			c.rows = int(rows)
		}
	}
}
