package demo

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

// play is legs opened together, some trading days before the last. It runs to expiry unless held for fewer days.
type play struct {
	symbol     string
	back, held int
	legs       []playLeg
}

// playLeg is some strikes above the money, or below.
type playLeg struct {
	lots    int64
	kind    options.Kind
	strikes float64
}

var (
	putSpread = []playLeg{{-1, options.Put, -2}, {1, options.Put, -4}}
	condor    = []playLeg{{1, options.Put, -6}, {-1, options.Put, -4}, {-1, options.Call, 4}, {1, options.Call, 6}}
	plays     = []play{
		{Index, 64, 0, putSpread},
		{Index, 54, 3, []playLeg{{2, options.Call, 1}}},
		{Index, 44, 0, condor},
		{Index, 34, 4, []playLeg{{1, options.Put, 0}, {1, options.Call, 0}}},
		{Index, 24, 4, []playLeg{{-1, options.Call, 3}}},
		{Index, 20, 3, []playLeg{{-1, options.Call, 7}}},
		{Index, 2, 0, condor},
		{"DECCANBANK", 2, 0, []playLeg{{-1, options.Call, 3}}},
		{"KONKANPORT", 1, 0, []playLeg{{-1, options.Put, -3}}},
	}
)

// earlierTrades give the year that the demo's tax summary shows some F&O too.
const earlierTrades = `date,time,account,type,symbol,quantity,price,charges,stt
2024-09-03,10:12,main-demat,BUY,DEMO50 24 Sep 2024 FUT,50,19412.50,61.20,
2024-09-12,14:40,main-demat,SELL,DEMO50 24 Sep 2024 FUT,50,19688.00,42.10,123
2025-01-14,09:48,main-demat,BUY,DEMO50 28 Jan 2025 19500 CE,100,142.35,29.80,
2025-01-28,,,PRICE,DEMO50 28 Jan 2025 19500 CE,,0,,
`

// Trades returns a ledger CSV of F&O trades at the market's prices: some closed, some expired, some still open.
func (m *Market) Trades() ports.File {
	var text strings.Builder
	text.WriteString(earlierTrades)
	for _, p := range plays {
		opened := len(m.Days) - 1 - p.back
		u := underlyings[slices.IndexFunc(underlyings, func(u underlying) bool { return u.symbol == p.symbol })]
		chain := m.chains[p.symbol][m.Days[opened]]
		for _, leg := range p.legs {
			strike := (math.Round(chain.Spot.InexactFloat64()/u.step) + leg.strikes) * u.step
			contract := options.NewContract(p.symbol, expiryFrom(m.Days[opened]+12), leg.kind, decimal(strike, 0))
			m.writeFill(&text, m.Days[opened], contract, leg.lots*u.lot)
			if p.held > 0 {
				m.writeFill(&text, m.Days[opened+p.held], contract, -leg.lots*u.lot)
			}
		}
	}
	return ports.File{Name: "derivatives.csv", Content: []byte(text.String())}
}

func (m *Market) writeFill(text *strings.Builder, day calendar.Date, contract options.Contract, units int64) {
	price := m.chains[contract.Underlying][day].Quote(contract).Dealt(units > 0)
	side := "BUY"
	stt := money.Zero
	if units < 0 {
		side = "SELL"
		units = -units
		stt = money.Percent(price.Mul(money.Int(units)), money.Must("0.15")).RoundHAZ(0)
	}
	fmt.Fprintf(text, "%s,15:20,main-demat,%s,%s,%d,%s,26.40,%s\n", day, side, contract, units, price, stt)
}

// Sittings are the days on which the Council is asked about the index: weekly, once there is enough history.
func (m *Market) Sittings() (days []calendar.Date) {
	for back := 65; back >= 0; back -= 5 {
		days = append(days, m.Days[len(m.Days)-1-back])
	}
	return days
}
