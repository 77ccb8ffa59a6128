package ask

import (
	"cmp"
	"strings"

	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
)

// set reports whether the tool takes the argument.
func (c *call) set(argument string, value any) bool {
	takes := c.topic.takes(argument)
	if takes {
		c.arguments[argument] = value
	}
	return takes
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
	taken := c.set("instrument", name) || c.arguments["underlying"] == nil && c.set("underlying", name)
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

func (c *call) setPeriod(p language.Period, today calendar.Date) {
	year, whole := p.Year()
	t := c.topic
	switch {
	case whole && c.set("financial_year", year.String()):
	case t.takes("from"):
		c.set("to", p.To.String())
		if !p.From.IsZero() {
			c.set("from", p.From.String())
		}
	case t.takes("date"):
		day := cmp.Or(p.From, p.To)
		if p.To < today || day > today {
			c.set("date", day.String())
		}
	case p.To >= today && (p.From.IsZero() || p.From == today): // "So far" is every tool's default.
	case t.takes("as_of"):
		if p.To < today {
			c.set("as_of", p.To.String())
		}
	case c.set("financial_year", year.String()):
		if !p.From.IsZero() && p.From < year.Start() {
			c.doubt = "This goes by financial year, April to March. Do you mean FY " + (year - 1).String() + " or FY " +
				year.String() + "?"
		} else if p.From != year.Start() || p.To < today {
			c.remarks = append(c.remarks, "This goes by financial year, so it is for FY "+year.String())
		}
	case p.To < today && t.reportType == "":
		c.remarks = append(c.remarks, "This is not narrowed to that period")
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
		if !c.set("move_pct", n.Value.InexactFloat64()) && c.topic.takes("quantity") {
			c.percent = n.Value
		}
	case language.Quantity:
		rows := n.Value.InexactFloat64()
		if !c.set("quantity", n.Value.String()) && rows <= mostRows {
			c.rows = int(rows)
		}
	}
}
