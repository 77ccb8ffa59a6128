// Package madeup writes the research providers' answers about invented companies, in each provider's own shape.
// The figures are round, so that a test's expected values can be worked out by hand.
//
//	US:LNTN         Lantern Works: whole accounts at the SEC, and everything that Yahoo offers
//	US:ANDP         Andes Depots: files a 20-F under IFRS, in soles
//	US:FJRD         Fjord Audio: trades in dollars and reports in euros; Yahoo has no chart of it
//	BRMB.L          Bramble Grocers: quoted in pence
//	ZAHN.DE         Zahnrad: Yahoo has only its summary
//	ALPW.SW         Alpenwerk: at EODHD; trades in francs and reports in dollars
//	VLTA.PR         Vltava Glass: at EODHD, with prices and no accounts
//	NSE:KAVERI      Kaveri Pumps: results in both formats, announcements, an option chain and a chart at Yahoo
//	NSE:GHATBANK    a bank
//	NSE:SURYALIFE   a life insurer
//	NSE:TAPTIPOWER  its promoters have pledged shares; it is not in the list of equities
//	NSE:MALWATEA    its promoters have not
//	NSE:NEWLEAF     has a quote, and is not in the list of equities
package madeup

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"
	"time"
)

var providers = map[string]map[string]string{
	"yahoo":      yahooFiles(),
	"nse":        nseFiles(),
	"sec":        secFiles(),
	"eodhd":      eodhdFiles(),
	"googlenews": {"search.xml": newsFeed},
}

// Files returns a provider's answers by file name.
func Files(provider string) map[string]string { return maps.Clone(providers[provider]) }

// File returns one of them.
func File(t testing.TB, provider, name string) []byte {
	t.Helper()
	content, found := providers[provider][name]
	if !found {
		t.Fatalf("%s has no made-up file %s", provider, name)
	}
	return []byte(content)
}

type object = map[string]any

func asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// rows splits a table into lines, and each line at its spaces.
func rows(table string) (all [][]string) {
	for line := range strings.Lines(strings.TrimSpace(table)) {
		all = append(all, strings.Fields(line))
	}
	return all
}

// day reads an ISO date as midnight UTC.
func day(text string) time.Time {
	parsed, err := time.Parse(time.DateOnly, text)
	if err != nil {
		panic(err)
	}
	return parsed
}
