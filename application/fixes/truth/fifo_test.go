package truth_test

import (
	"fmt"
	"time"
)

// figures is what a history comes to, first in and first out. It shares no code with the gateway.
type figures struct {
	gains map[int]gains
	held  map[string]holding
	exits []exit
}

type gains struct{ shortTerm, longTerm, options float64 }

type holding struct {
	Units int
	Cost  float64
}

// lot has its cost, and its value on 31 January 2018, in rupees for one unit.
type lot struct {
	boughtOn        string
	units           int
	cost, value2018 float64
}

// exit is the part of a lot that a sale took.
type exit struct {
	lot
	sale *event
}

func (h *history) figures() figures { return h.figuresBefore("9999") }

func (h *history) figuresBefore(day string) figures {
	f := figures{gains: map[int]gains{}, held: map[string]holding{}}
	queues := map[*security][]lot{}
	for _, e := range h.where(func(e *event) bool { return e.day < day }) {
		switch e.kind {
		case "BUY":
			bought := lot{boughtOn: e.day, units: e.units, cost: float64(e.price * e.rate)}
			if e.day <= "2018-01-31" {
				bought.value2018 = float64(h.value2018)
			}
			queues[e.security] = append(queues[e.security], bought)
		case "SELL":
			queues[e.security] = f.sell(queues[e.security], e)
		case "BONUS":
			queues[e.security] = append(queues[e.security], lot{
				boughtOn: e.day,
				units:    total(queues[e.security]).Units,
			})
		case "SPLIT":
			split(queues[e.security], e.ratio)
		case "DEMERGER":
			queues[childShare] = demerge(queues[e.security], e.costShare)
		}
	}
	for s, queue := range queues {
		if len(queue) > 0 {
			f.held[s.symbol] = total(queue)
		}
	}
	ofExpiry := f.gains[yearOf(optionExpiry)]
	ofExpiry.options = float64(optionUnits * (h.optionSettled - h.optionPaid))
	f.gains[yearOf(optionExpiry)] = ofExpiry
	return f
}

func (f *figures) sell(queue []lot, sale *event) (left []lot) {
	ofYear := f.gains[sale.year()]
	price := float64(sale.price * sale.rate)
	for unsold := sale.units; unsold > 0; {
		taken := queue[0]
		taken.units = min(taken.units, unsold)
		f.exits = append(f.exits, exit{lot: taken, sale: sale})

		gain := float64(taken.units) * (price - max(taken.cost, min(taken.value2018, price)))
		if parseDay(sale.day).After(parseDay(taken.boughtOn).AddDate(0, sale.monthsToLongTerm, 0)) {
			ofYear.longTerm += gain
		} else {
			ofYear.shortTerm += gain
		}

		unsold -= taken.units
		queue[0].units -= taken.units
		if queue[0].units == 0 {
			queue = queue[1:]
		}
	}
	f.gains[sale.year()] = ofYear
	return queue
}

func split(queue []lot, ratio int) {
	for i := range queue {
		queue[i].units *= ratio
		queue[i].cost /= float64(ratio)
	}
}

func demerge(parent []lot, percent int) (child []lot) {
	for i, l := range parent {
		l.cost *= float64(percent) / 100
		parent[i].cost -= l.cost
		child = append(child, l)
	}
	return child
}

func total(queue []lot) (sum holding) {
	for _, l := range queue {
		sum.Units += l.units
		sum.Cost += float64(l.units) * l.cost
	}
	return sum
}

func parseDay(day string) time.Time {
	parsed, err := time.Parse(time.DateOnly, day)
	if err != nil {
		panic(err)
	}
	return parsed
}

// yearOf returns the calendar year in which the day's financial year starts.
func yearOf(day string) int {
	parsed := parseDay(day)
	if parsed.Month() < time.April {
		return parsed.Year() - 1
	}
	return parsed.Year()
}

func yearName(year int) string { return fmt.Sprintf("%d-%02d", year, (year+1)%100) }

func firstDayOf(year int) string { return fmt.Sprint(year, "-04-01") }

func lastDayOf(year int) string { return fmt.Sprint(year+1, "-03-31") }
