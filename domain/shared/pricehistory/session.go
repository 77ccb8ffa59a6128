package pricehistory

import (
	"sync"
	"time"
	_ "time/tzdata" // a bare container has no zone files

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
)

// Session is an exchange's weekday hours. It knows no holidays.
type Session struct {
	zone          *time.Location
	opens, closes int
}

var zones sync.Map

// SessionOf returns the hours in which the instrument trades.
func SessionOf(of instrument.Instrument) Session {
	exchange := of.Venue()
	zone, ok := zones.Load(exchange.Zone)
	if !ok {
		location, err := time.LoadLocation(exchange.Zone)
		if err != nil {
			panic(err)
		}
		zone, _ = zones.LoadOrStore(exchange.Zone, location)
	}
	return Session{zone.(*time.Location), exchange.Opens, exchange.Closes}
}

func (s Session) at(day calendar.Date, minutes int) time.Time {
	year, month, date := day.Time().Date()
	return time.Date(year, month, date, 0, minutes, 0, 0, s.zone)
}

// Day returns the exchange's date at the instant t.
func (s Session) Day(t time.Time) calendar.Date { return calendar.DateOf(t.In(s.zone)) }

// Observed returns the moment that a price describes: its own time, or else its day's close.
func (s Session) Observed(price Price) time.Time {
	if !price.Source.AsOf.IsZero() {
		return price.Source.AsOf
	}
	closed := s.at(price.Day, s.closes)
	if price.Source.RetrievedAt.Before(closed) {
		return price.Source.RetrievedAt
	}
	return closed
}

// lastTrades is how long before the bell a day's last trade may be stamped.
const lastTrades = 15

// ShutSince reports whether the exchange has stayed shut from then until now.
func (s Session) ShutSince(then, now time.Time) bool {
	for day := s.Day(then); s.at(day, s.opens).Before(now); day++ {
		if !day.IsWeekend() && then.Before(s.at(day, s.closes)) {
			return false
		}
	}
	return true
}

// Stands reports whether the price is a close, and the exchange has not opened since.
func (s Session) Stands(price Price, now time.Time) bool {
	return s.IsClose(price) && s.ShutSince(s.at(price.Day, s.closes), now)
}

// IsClose reports whether the price was its day's last.
func (s Session) IsClose(price Price) bool {
	return !s.Observed(price).Before(s.at(price.Day, s.closes-lastTrades)) &&
		!price.Source.RetrievedAt.Before(s.at(price.Day, s.closes))
}
