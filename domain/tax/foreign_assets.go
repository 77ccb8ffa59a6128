package tax

import (
	"cmp"
	"slices"
	"time"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// closeLastsDays lets the last trading day's price stand for 31 December.
const closeLastsDays = 7

// ForeignAsset is a row of Schedule FA's table A3: what one account acquired of a foreign share on one day.
// Values are rupees at SBI's TT buying rate on their own day, and nil when a price or rate is missing.
type ForeignAsset struct {
	Account    ledger.AccountID
	Security   *ledger.Security
	AcquiredOn calendar.Date
	// Closing is the quantity at the year's end.
	Closing                                      money.Decimal
	InitialValue, ClosingValue, Income, Proceeds *money.Decimal
	// Peak is the highest value seen, on PricedDays out of HeldDays.
	Peak                 money.Decimal
	PricedDays, HeldDays int
}

// PeakIsKnown asks for prices on half the days held. Markets open on about seven days in ten.
func (a *ForeignAsset) PeakIsKnown() bool { return 2*a.PricedDays >= a.HeldDays }

type assetKey struct {
	ledger.HoldingID
	acquiredOn calendar.Date
}

// foreignYear follows foreign lots through a calendar year.
type foreignYear struct {
	Case
	assets map[assetKey]*ForeignAsset
	// held is each asset's quantity at the end of the day last visited.
	held map[*ForeignAsset]money.Decimal
}

// ForeignAssets lists what was held at any time in the calendar year, up to today.
func (c Case) ForeignAssets(year int, today calendar.Date) []*ForeignAsset {
	first := calendar.NewDate(year, time.January, 1)
	last := min(today, calendar.NewDate(year, time.December, 31))
	f := foreignYear{Case: c, assets: map[assetKey]*ForeignAsset{}}
	book := lots.Start(c.Portfolio.Ledger, (*ledger.Security).Foreign)
	book.Advance(first - 1)
	f.open(book)
	for day := first; day <= last; day++ {
		f.receive(day)
		book.Advance(day)
		f.sell(book.Disposals)
		f.open(book)
		f.value(day, day == last)
	}
	var assets []*ForeignAsset
	for _, asset := range f.assets {
		assets = append(assets, asset)
	}
	slices.SortFunc(assets, func(a, b *ForeignAsset) int {
		return cmp.Or(cmp.Compare(a.Security.Name(), b.Security.Name()), cmp.Compare(a.AcquiredOn, b.AcquiredOn),
			cmp.Compare(c.Portfolio.Account(a.Account).Name, c.Portfolio.Account(b.Account).Name))
	})
	return assets
}

// HoldsAbroad reports whether the account is the taxpayer's and the security is a foreign asset.
func (c Case) HoldsAbroad(account ledger.AccountID, s *ledger.Security) bool {
	return c.Accounts[account] && s.Foreign()
}

// add converts an amount and adds it to total. One missing rate makes the total unknown.
func (f *foreignYear) add(total **money.Decimal, amount money.Decimal, e *ledger.Event, day calendar.Date) {
	rate, known := f.rate(e.Currency(), day)
	if !known && e.Details().FXRate.IsPos() {
		rate = e.Details().FXRate
		known = true
	}
	if *total == nil || !known && !amount.IsZero() {
		*total = nil
		return
	}
	**total = (*total).Add(amount.Mul(rate))
}

func (f *foreignYear) rate(currency string, day calendar.Date) (money.Decimal, bool) {
	if currency == ledger.Rupees {
		return money.Int(1), true
	}
	return f.Portfolio.Reference.RateOn(currency, day)
}

func (f *foreignYear) asset(account ledger.AccountID, s *ledger.Security, lot *lots.Lot) *ForeignAsset {
	key := assetKey{ledger.HoldingID{Account: account, Security: s}, lot.AcquiredOn}
	if asset := f.assets[key]; asset != nil {
		return asset
	}
	f.assets[key] = &ForeignAsset{
		Account:      account,
		Security:     s,
		AcquiredOn:   lot.AcquiredOn,
		InitialValue: new(money.Decimal),
		ClosingValue: new(money.Decimal),
		Income:       new(money.Decimal),
		Proceeds:     new(money.Decimal),
	}
	return f.assets[key]
}

// open notes the day's quantities, and the cost of lots that were not there the day before.
func (f *foreignYear) open(book *lots.Book) {
	before := f.held
	f.held = map[*ForeignAsset]money.Decimal{}
	for p := range book.Positions() {
		if !f.HoldsAbroad(p.Account, p.Security) {
			continue
		}
		for i := range p.Lots {
			lot := &p.Lots[i]
			asset := f.asset(p.Account, p.Security, lot)
			if _, seen := before[asset]; !seen {
				f.add(&asset.InitialValue, lot.Cost, lot.Origin, lot.AcquiredOn)
			}
			f.held[asset] = f.held[asset].Add(lot.Quantity)
		}
	}
}

func (f *foreignYear) sell(disposals []lots.Disposal) {
	for i := range disposals {
		d := &disposals[i]
		if sale := d.Sale.Event; f.HoldsAbroad(sale.Account, sale.Security) {
			asset := f.asset(sale.Account, sale.Security, &d.Lot)
			if _, seen := f.held[asset]; !seen {
				f.add(&asset.InitialValue, d.Lot.Cost, d.Lot.Origin, d.Lot.AcquiredOn)
			}
			f.add(&asset.Proceeds, d.Sale.Gross, sale, sale.Date)
		}
	}
}

// receive shares each of the day's dividends among the lots held the evening before.
// One paid after the last lot was sold goes to the latest.
func (f *foreignYear) receive(day calendar.Date) {
	for _, e := range f.Portfolio.On(day) {
		if e.Type != ledger.Dividend || e.Security == nil || !f.HoldsAbroad(e.Account, e.Security) {
			continue
		}
		var whole money.Decimal
		var earners []*ForeignAsset
		for key, asset := range f.assets {
			if key.HoldingID == e.HoldingID() {
				earners = append(earners, asset)
				whole = whole.Add(f.held[asset])
			}
		}
		if whole.IsZero() && len(earners) > 0 {
			f.add(&slices.MaxFunc(earners, func(a, b *ForeignAsset) int {
				return cmp.Compare(a.AcquiredOn, b.AcquiredOn)
			}).Income, e.Amount, e, day)
			continue
		}
		for _, asset := range earners {
			f.add(&asset.Income, money.Scale(e.Amount, f.held[asset], whole), e, day)
		}
	}
}

func (f *foreignYear) value(day calendar.Date, closing bool) {
	for asset, quantity := range f.held {
		quote, priced := asset.Security.QuoteOn(day)
		rate, converts := f.rate(asset.Security.Currency, day)
		value := quantity.Mul(quote.Price).Mul(rate)
		asset.HeldDays++
		if priced && converts && quote.Date == day {
			asset.Peak = money.Max(asset.Peak, value)
			asset.PricedDays = asset.PricedDays + 1
		}
		if closing {
			asset.Closing = quantity
			asset.ClosingValue = nil
			if priced && converts && day-quote.Date <= closeLastsDays {
				asset.ClosingValue = &value
				asset.Peak = money.Max(asset.Peak, value)
			}
		}
	}
}
