package ledgertest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Funds describes a seeded ledger of equity-fund transactions.
type Funds struct {
	Seed                uint64
	Funds, Transactions int
	From, To            calendar.Date
}

// CSV returns it: about two in five are redemptions, none overdrawn, with a price for each fund on the last day.
func (f Funds) CSV() string {
	random := rand.New(rand.NewPCG(f.Seed, 0))
	var text strings.Builder
	text.WriteString("date,type,account,symbol,isin,asset_class,quantity,price,charges,stt\n")
	// Units are in thousandths and NAVs in ten-thousandths, as registrars print them.
	units := make([]int64, f.Funds)
	navs := make([]int64, f.Funds)
	decimal := func(n int64, unit string) money.Decimal { return money.Int(n).Mul(money.Must(unit)) }
	name := func(fund int) string { return fmt.Sprintf("FUND%03d,INFZ%03d01000", fund, fund) }
	for i := range f.Transactions {
		fund := i % f.Funds
		day := f.From.AddDays(i * int(f.To-f.From) / f.Transactions)
		if navs[fund] == 0 {
			navs[fund] = 100_000 + random.Int64N(2_000_000)
		}
		navs[fund] += navs[fund] * (random.Int64N(81) - 38) / 2000
		quantity := 1000 + random.Int64N(500_000)
		nav := decimal(navs[fund], "0.0001")
		if random.IntN(5) < 2 && units[fund] >= quantity {
			units[fund] -= quantity
			fmt.Fprintf(&text, "%s,SELL,folio,%s,EQUITY_FUND,%s,%s,,0.05\n", day, name(fund),
				decimal(quantity, "0.001"), nav)
			continue
		}
		units[fund] += quantity
		stampDuty := money.Paise(money.Percent(decimal(quantity, "0.001").Mul(nav), money.Must("0.005")))
		fmt.Fprintf(&text, "%s,BUY,folio,%s,EQUITY_FUND,%s,%s,%s,\n", day, name(fund), decimal(quantity, "0.001"),
			nav, stampDuty)
	}
	for fund, nav := range navs {
		fmt.Fprintf(&text, "%s,PRICE,,%s,,,%s,,\n", f.To, name(fund), decimal(nav, "0.0001"))
	}
	return text.String()
}

// SharesHeader heads the rows that Shares returns.
const SharesHeader = "date,type,account,symbol,asset_class,quantity,price,charges,stt_paid,fmv_2018,ratio,id\n"

// Shares returns seeded rows for three shares in two accounts from 2017 to 2025, with same-day trades,
// bonuses and splits, all evidence given, nothing oversold, and a price for each on 20 March 2026.
func Shares(seed uint64, trades int) (rows []string) {
	random := rand.New(rand.NewPCG(seed, 1))
	held := map[[2]int]int{}
	day := calendar.MustDate("2017-06-01")
	price := func() string { return fmt.Sprintf("%d.%02d", 200+random.IntN(1800), random.IntN(100)) }
	for i := range trades {
		share := random.IntN(3)
		account := random.IntN(2)
		if random.IntN(3) > 0 {
			day = min(day.AddDays(1+random.IntN(9000/trades)), calendar.MustDate("2026-03-10"))
		} else if random.IntN(8) == 0 && day < calendar.MustDate("2026-03-01") {
			day++
			rows = append(rows, fmt.Sprintf("%s,%s,,S%d,,,,,,,%s,a%d\n", day, []string{"BONUS", "SPLIT"}[i%2], share,
				[]string{"1:1", "2:1"}[i%2], i))
			held[[2]int{share, 0}] *= 2
			held[[2]int{share, 1}] *= 2
		}
		at := [2]int{share, account}
		kind := "BUY"
		quantity := 1 + random.IntN(400)
		if random.IntN(2) == 0 && held[at] > 0 {
			kind = "SELL"
			quantity = 1 + random.IntN(held[at])
			held[at] -= 2 * quantity
		}
		held[at] += quantity
		rows = append(rows, fmt.Sprintf("%s,%s,A%d,S%d,LISTED_EQUITY,%d,%s,%d.25,yes,900,,t%d\n", day, kind, account,
			share, quantity, price(), random.IntN(40), i))
	}
	for share := range 3 {
		rows = append(rows, fmt.Sprintf("2026-03-20,PRICE,,S%d,LISTED_EQUITY,,%s,,,,,p%[1]d\n", share, price()))
	}
	return rows
}

// Trading returns seeded rows in the short form, from January 2022, for ACME and ZEN in two accounts. It has trades,
// some on one day, transfers, and splits and bonuses that double a holding. Nothing is oversold.
func Trading(seed uint64) (rows []string) {
	random := rand.New(rand.NewPCG(seed, 4))
	names := [2]string{"main", "second"}
	held := map[string]*[2]int{"ACME": {}, "ZEN": {}}
	day := calendar.MustDate("2022-01-03")
	add := func(format string, args ...any) { rows = append(rows, day.String()+" "+fmt.Sprintf(format, args...)) }
	for range 40 {
		day = day.AddDays(15 * random.IntN(3))
		share := []string{"ACME", "ZEN"}[random.IntN(2)]
		units := held[share]
		account := random.IntN(2)
		terms := fmt.Sprintf("at %d.37 charges=1.01 exchange=NSE account=%s", 50+random.IntN(100), names[account])
		luck := random.IntN(12)
		switch {
		case luck == 0:
			day++
			add([]string{"SPLIT %s 2:1", "BONUS %s 1:1"}[random.IntN(2)], share)
			units[0] *= 2
			units[1] *= 2
		case luck == 1 && units[account] > 0:
			// A transfer has a day to itself, since units that are sold again on their day are never delivered.
			day++
			quantity := 1 + random.IntN(units[account])
			add("TRANSFER %d %s account=%s to_account=%s", quantity, share, names[account], names[1-account])
			day++
			units[account] -= quantity
			units[1-account] += quantity
		case luck < 7 && units[account] > 0:
			quantity := 1 + random.IntN(units[account])
			add("SELL %d %s %s", quantity, share, terms)
			units[account] -= quantity
		default:
			quantity := 1 + random.IntN(50)
			add("BUY %d %s %s", quantity, share, terms)
			units[account] += quantity
		}
	}
	return rows
}
