package ask

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"agent-gateway/application/ask/language"
	"agent-gateway/application/ask/prose"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/english"
	"agent-gateway/domain/shared/money"
)

// set gives the call an argument. A second value for one is a doubt.
func (c *call) set(argument string, value any, words string) {
	earlier, isSet := c.arguments[argument]
	if isSet && earlier != value {
		c.doubt = fmt.Sprintf("I can take one %s at a time. Do you mean %v or %v?", argument, earlier, value)
	}
	c.arguments[argument] = value
	c.narrow(words)
}

func (c *call) narrow(words string) {
	if !slices.Contains(c.narrowing, words) {
		c.narrowing = append(c.narrowing, words)
	}
}

func (c *call) setInstrument(m *mention) {
	c.instrument = m.symbol
	if c.topic.tool.Scope == access.ResearchRead && m.research != "" {
		c.instrument = m.research
	}
	words := "for " + c.instrument
	switch {
	case c.topic.has("instrument"):
		c.set("instrument", c.instrument, words)
	case c.topic.has("underlying"):
		c.set("underlying", c.instrument, words)
	case c.topic.has("instruments"):
		c.add("instruments", c.instrument)
	}
	c.narrow(words)
	candidates := m.candidates
	if m.heldNamesake != "" && c.topic.tool.Scope == access.PortfolioRead {
		candidates = []string{m.heldNamesake, m.symbol}
	}
	if candidates != nil {
		c.doubt = `Which do you mean by "` + m.typed + `": ` + strings.Join(candidates, " or ") + "?"
	}
}

// setBenchmark leaves the Nifty 50 to the tool, whose default it is.
func (c *call) setBenchmark(index string) {
	if index != "NIFTY" {
		c.set("benchmark", index, "against "+index)
	}
}

func (c *call) setHolder(candidates []holder) {
	h := candidates[0]
	c.set(h.argument, h.name, "for the "+h.argument+" "+h.name)
	if len(candidates) > 1 {
		c.doubt = "Which do you mean: " + h.name + " or " + candidates[1].name + "?"
	}
}

// setPeriod passes the period in the form that the topic takes. If that would change it, it asks instead.
func (c *call) setPeriod(p language.Period, today calendar.Date) {
	year, whole := p.Year()
	yearSoFar := p.From == year.Start() && p.To == today
	t := c.topic
	switch {
	case t.has("financial_year") && (whole || yearSoFar):
		c.set("financial_year", year.String(), "in FY "+year.String())
	case t.has("session") && p.From == today && p.To == today: // The tool takes the last day of trading.
	case t.has("from"):
		c.setSpan(p, today)
	case t.has("paying") && (p.From > today || p.From.IsZero() || p.From == p.To):
		c.setDayOfPaying(cmp.Or(p.From, p.To), today)
	case t.has("days_ahead"):
		c.set("days_ahead", int(p.To-today), "on "+prose.Day(p.To))
	case t.has("expiry"):
		c.set("expiry", p.To.String(), "expiring on "+prose.Day(p.To))
	case t.has("days_back") && !p.From.IsZero():
		c.arguments["changes_in_days"] = max(1, int(today-p.From))
		c.period = &p
		c.narrow(during(p))
	case t.has("date"):
		day := cmp.Or(p.From, p.To)
		if p.To < today || day > today {
			c.set("date", day.String(), "on "+prose.Day(day))
		}
	case t.has("as_of"):
		if p.To < today {
			c.set("as_of", p.To.String(), "as of "+prose.Day(p.To))
		}
	case t.has("within"):
		c.period = &p
		c.narrow(during(p))
	case p.From.IsZero() && p.To == year.End(), p.From == p.To && p.To == year.End():
		c.set("financial_year", year.String(), "in FY "+year.String())
	default:
		c.set("financial_year", year.String(), during(p))
		c.doubt = fmt.Sprintf("This goes by financial year, April to March. Do you mean FY %s?", year)
		if !p.From.IsZero() && p.From < year.Start() {
			c.doubt = fmt.Sprintf("This goes by financial year, April to March. Do you mean FY %s or FY %s?", year-1, year)
		}
	}
}

func (c *call) setSpan(p language.Period, today calendar.Date) {
	p.To = min(p.To, today)
	if p.From.IsZero() && c.topic.personal && !slices.Contains(c.tags, "ever") { // Gains up to a day are that year's.
		p.From = p.To.FinancialYear().Start()
	}
	c.set("to", p.To.String(), during(p))
	if !p.From.IsZero() {
		c.arguments["from"] = p.From.String()
	}
}

func (c *call) setDayOfPaying(day, today calendar.Date) {
	if day < today.FinancialYear().Start() && !anyIs(c.values, "@year") {
		c.doubt = "Which financial year's tax do you mean?"
	}
	c.set("as_of", day.String(), "if paid on "+prose.Day(day))
}

func during(p language.Period) string {
	switch {
	case p.From.IsZero():
		return "for all time up to " + prose.Day(p.To)
	case p.From == p.To:
		return "on " + prose.Day(p.To)
	}
	return "from " + prose.Day(p.From) + " to " + prose.Day(p.To)
}

func (c *call) setNumber(t term) {
	value := t.number.Value
	switch {
	case t.is("@count"):
		c.rows = int(value.InexactFloat64())
	case t.is("@percent") && c.topic.has("move_pct"):
		c.set("move_pct", t.signed().InexactFloat64(), "after a move of "+t.signed().String()+"%")
	case t.is("@points"):
		c.set("iv_change", t.signed().InexactFloat64(), "with IV changed by "+t.signed().String()+" points")
	case t.is("@bound"):
		c.add("where", t.bound)
		c.narrow("where " + english.Spaced(strings.ReplaceAll(t.bound, "_pct", "")))
	case c.topic.has("strike"):
		c.settings["strike"] = money.Indian(value)
		c.narrow("at the strike " + money.Indian(value))
	case t.is("@version"):
		c.set("version", int(value.InexactFloat64()), "version "+value.String())
	case c.topic.has("new_money"):
		c.set("new_money", value.String(), "with ₹"+money.Indian(value)+" of new money")
	case t.is("@percent"):
		c.percent = value
		c.narrow(value.String() + "% of the holding")
	default:
		role := string(t.number.Role)
		c.set(role, value.String(), role+" "+money.Indian(value))
	}
}
