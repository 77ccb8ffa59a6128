package ledgertest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"agent-gateway/domain/shared/calendar"
)

// Trader describes a seeded ledger of every common kind of trade.
type Trader struct {
	Seed     uint64
	Trades   int
	From, To calendar.Date
}

const (
	traderShares   = 200
	traderAccounts = 3
)

// Files returns its ledger CSVs by name. Half of the trades are in funds,
// three tenths in shares and the rest in options.
func (t Trader) Files() map[string]string {
	return map[string]string{
		"funds.csv":   Funds{t.Seed, 100, t.Trades / 2, t.From, t.To}.CSV(),
		"shares.csv":  t.shares(t.Trades * 3 / 10),
		"options.csv": t.options(t.Trades / 5),
	}
}

func (t Trader) day(trade, of int) calendar.Date {
	return t.From.AddDays(trade * int(t.To-t.From) / of)
}

// shares has same-day trades, dividends, ten bonus issues, and a closing statement that agrees with them.
func (t Trader) shares(trades int) string {
	random := rand.New(rand.NewPCG(t.Seed, 2))
	var text strings.Builder
	text.WriteString("date,type,account,symbol,asset_class,quantity,price,charges,stt_paid,ratio\n")
	var held [traderShares][traderAccounts]int
	var paise [traderShares]int
	for share := range paise {
		paise[share] = 10_000 + random.IntN(300_000)
	}
	rupees := func(paise int) string { return fmt.Sprintf("%d.%02d", paise/100, paise%100) }
	bonuses := 0
	for i := range trades {
		day := t.day(i, trades)
		share := random.IntN(traderShares)
		account := random.IntN(traderAccounts)
		if i > (bonuses+1)*trades/11 && day > t.day(i-1, trades) {
			fmt.Fprintf(&text, "%s,BONUS,,SHARE%03d,,,,,,1:1\n", day, share)
			for account := range held[share] {
				held[share][account] *= 2
			}
			bonuses = bonuses + 1
			paise[share] = paise[share] / 2
		}
		paise[share] = max(1000, paise[share]+paise[share]*(random.IntN(41)-20)/1000)
		kind := "BUY"
		quantity := 1 + random.IntN(200)
		units := &held[share][account]
		luck := random.IntN(20)
		switch {
		case luck == 0 && *units > 0:
			fmt.Fprintf(&text, "%s,DIVIDEND,demat-%d,SHARE%03d,,%d,0.25,,,\n", day, account, share, *units)
			continue
		case luck < 10 && *units >= quantity:
			kind = "SELL"
			*units = *units - quantity
		default:
			*units += quantity
		}
		fmt.Fprintf(&text, "%s,%s,demat-%d,SHARE%03d,LISTED_EQUITY,%d,%s,12.40,yes,\n", day, kind, account, share,
			quantity, rupees(paise[share]))
	}
	for share := range held {
		fmt.Fprintf(&text, "%s,PRICE,,SHARE%03d,,,%s,,,\n", t.To, share, rupees(paise[share]))
		for account, units := range held[share] {
			if units > 0 {
				fmt.Fprintf(&text, "%s,HOLDING,demat-%d,SHARE%03d,,%d,,,,\n", t.To, account, share, units)
			}
		}
	}
	return text.String()
}

// options closes each position on the day that it opens.
func (t Trader) options(trades int) string {
	random := rand.New(rand.NewPCG(t.Seed, 3))
	var text strings.Builder
	text.WriteString("date,time,type,account,symbol,quantity,price,charges\n")
	for i := 0; i < trades; i += 2 {
		day := t.day(i, trades)
		first := random.IntN(2)
		expiry := day.AddDays(int(time.Thursday+7-day.Time().Weekday()) % 7).Time().Format("2 Jan 2006")
		contract := fmt.Sprintf("NIFTY %s %d %s", expiry, 18_000+50*random.IntN(40),
			[]string{"CE", "PE"}[random.IntN(2)])
		quantity := 50 * (1 + random.IntN(5))
		minute := random.IntN(60)
		for leg := range 2 {
			fmt.Fprintf(&text, "%s,%d:%02d,%s,demat-0,%s,%d,%d.05,23.60\n", day, 10+3*leg, minute,
				[]string{"BUY", "SELL"}[first^leg], contract, quantity, 80+random.IntN(40))
		}
	}
	return text.String()
}
