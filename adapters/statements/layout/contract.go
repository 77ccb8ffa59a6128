package layout

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Contract is a future, or an option if it has a Right: CE or PE.
type Contract struct {
	Underlying string
	Expiry     calendar.Date
	Strike     money.Decimal
	Right      string
}

// Brokers spell contracts out: "OPT LTM 28 Jul 2026 4400 CE", "FUTIDX NIFTY 27OCT2026",
// "OPTIDX NIFTY Oct 27 2026 22400.00 PE (BT)".
var spelledContract = regexp.MustCompile(`^(?P<kind>FUT|OPT|BSXOPT|BSXFUT)(?:IDX|STK)? (?P<underlying>\S+) ` +
	`(?:(?P<day>\d{1,2})[ -]?(?P<month>[A-Z]{3})[ -]?|(?P<usMonth>[A-Z]{3}) (?P<usDay>\d{1,2}) )` +
	`(?P<year>\d{4}|\d{2})(?: (?P<strike>\d{1,9}(?:\.\d{1,4})?) (?P<right>CE|PE))?(?: ?\(\w+\))?$`)

// ContractNamed reads a name in upper case.
func ContractNamed(name string) (Contract, bool) {
	parts := spelledContract.FindStringSubmatch(name)
	if parts == nil {
		return Contract{}, false
	}
	part := func(group string) string { return parts[spelledContract.SubexpIndex(group)] }
	isOption := strings.HasSuffix(part("kind"), "OPT")
	if isOption != (part("right") != "") {
		return Contract{}, false
	}
	day := cmp.Or(part("day"), part("usDay"))
	month := cmp.Or(part("month"), part("usMonth"))
	c := Contract{
		Underlying: part("underlying"),
		Expiry:     table.DateOf(day + " " + month + " " + part("year")),
		Right:      part("right"),
	}
	if isOption {
		c.Strike = money.Must(part("strike"))
	}
	return c, !c.Expiry.IsZero()
}

// Right returns CE or PE for a broker's word in upper case, or nothing.
func Right(word string) string {
	switch {
	case word == "CE" || strings.HasSuffix(word, "CALL"):
		return "CE"
	case word == "PE" || strings.HasSuffix(word, "PUT"):
		return "PE"
	}
	return ""
}

// Mark makes the event one in this contract.
func (c Contract) Mark(e *ledger.Event) {
	e.Symbol = c.symbol()
	e.SetDetails(ledger.Details{Derivative: true, Expiry: c.Expiry})
}

var withWeeklies = []string{"NIFTY", "BANKNIFTY", "FINNIFTY", "MIDCPNIFTY", "SENSEX", "SENSEX50", "BANKEX"}

// symbol is the exchange's, which leaves out the day of a month's last expiry.
func (c Contract) symbol() string {
	expiry := c.Expiry.Time()
	month := strings.ToUpper(expiry.Format("06Jan"))
	if c.Right == "" {
		return c.Underlying + month + "FUT"
	}
	// A holiday on the 1st brings that week's expiry into the month before, so the last day keeps its date too.
	isLastDay := expiry.AddDate(0, 0, 1).Day() == 1
	beforeLastWeek := expiry.AddDate(0, 0, 7).Month() == expiry.Month()
	if slices.Contains(withWeeklies, c.Underlying) && (beforeLastWeek || isLastDay) {
		// A weekly's month is one character: 1 to 9, then O, N and D.
		month = fmt.Sprintf("%s%c%02d", expiry.Format("06"), "123456789OND"[expiry.Month()-1], expiry.Day())
	}
	return c.Underlying + month + c.Strike.String() + c.Right
}
