package reference

import (
	"context"
	"regexp"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

var currencyInName = regexp.MustCompile(`RATES[_ -]([A-Z]{3})(?:[^A-Z]|$)`)

// SBI quotes these for a hundred units.
var perHundred = map[string]bool{"JPY": true, "THB": true, "KRW": true}

// readRates reads one currency's file of SBI's rates. Of a day's several sheets, the first counts.
func readRates(ctx context.Context, sheet *table.Sheet, r *reading) error {
	t := sheet.Find("date", "tt_buy", "tt_sell")
	if t == nil {
		return ports.ErrUnrecognised
	}
	r.format = "sbi-rates"
	r.kind = ratesFile
	named := currencyInName.FindStringSubmatch(strings.ToUpper(sheet.File))
	if named == nil {
		return fault.New(fault.Invalid,
			"%s holds SBI's rates, but only its name can say of which currency; "+
				"name it like SBI_REFERENCE_RATES_USD.csv", sheet.File)
	}
	type sheetOfDay struct {
		place int
		time  calendar.TimeOfDay
	}
	days := map[calendar.Date]sheetOfDay{}
	return t.Rows(ctx, func(row *table.Row) {
		if row.IsRemark() {
			return
		}
		r.rows++
		row.Require("date")
		date, time := row.Moment("date")
		rate := market.Rate{Currency: named[1], Date: date, Rupees: row.Unsigned("tt_buy")}
		if perHundred[rate.Currency] {
			rate.Rupees = money.Percent(rate.Rupees, money.Int(1))
		}
		earlier, repeated := days[date]
		if repeated || rate.Rupees.IsZero() {
			r.ignored++
		}
		switch {
		case rate.Rupees.IsZero():
		case !repeated:
			days[date] = sheetOfDay{len(r.Rates), time}
			r.Rates = append(r.Rates, rate)
		case time < earlier.time:
			days[date] = sheetOfDay{earlier.place, time}
			r.Rates[earlier.place] = rate
		}
	})
}
