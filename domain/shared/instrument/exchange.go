package instrument

import (
	"slices"
	"strings"
	"unicode"
)

// Exchange is a market that research covers.
type Exchange struct {
	Family   string
	Region   Region
	Currency string
	// Zone names the time zone of Opens and Closes, which are minutes past midnight.
	Zone          string
	Opens, Closes int
	// YahooSuffix and EODHDSuffix follow a ticker at those providers. EODHD carries no Indian exchange.
	YahooSuffix, EODHDSuffix string

	aliases []string
}

var exchanges = []Exchange{
	{"NSE", India, "INR", "Asia/Kolkata", 555, 930, ".NS", "", []string{"XNSE", "NSI"}},
	{"BSE", India, "INR", "Asia/Kolkata", 555, 930, ".BO", "", []string{"XBOM", "BOM"}},
	{"NASDAQ", USA, "USD", "America/New_York", 570, 960, "", ".US", []string{"XNAS", "NMS", "NGM", "NCM"}},
	{"NYSE", USA, "USD", "America/New_York", 570, 960, "", ".US", []string{"XNYS", "NYQ"}},
	{"LSE", Europe, "GBP", "Europe/London", 480, 990, ".L", ".LSE", []string{"XLON", "LONDON"}},
	{
		"XAMS", Europe, "EUR", "Europe/Amsterdam", 540, 1050, ".AS", ".AS",
		[]string{"AMS", "AEB", "EURONEXTAMSTERDAM", "AS"},
	},
	{"XETR", Europe, "EUR", "Europe/Berlin", 540, 1050, ".DE", ".XETRA", []string{"XETRA", "GER", "IBIS", "IBIS2"}},
	{"XFRA", Europe, "EUR", "Europe/Berlin", 480, 1320, ".F", ".F", []string{"FRA", "FRANKFURT", "F"}},
	{"XPAR", Europe, "EUR", "Europe/Paris", 540, 1050, ".PA", ".PA", []string{"PAR", "PA", "EURONEXTPARIS"}},
	{"XBRU", Europe, "EUR", "Europe/Brussels", 540, 1050, ".BR", ".BR", []string{"BRU", "BR"}},
	{"XSWX", Europe, "CHF", "Europe/Zurich", 540, 1050, ".SW", ".SW", []string{"SIX", "SWX", "EBS", "SW"}},
	{"XMIL", Europe, "EUR", "Europe/Rome", 540, 1050, ".MI", ".MI", []string{"MIL", "MI"}},
	{"XMAD", Europe, "EUR", "Europe/Madrid", 540, 1050, ".MC", ".MC", []string{"MCE", "BME", "MC"}},
	{"XSTO", Europe, "SEK", "Europe/Stockholm", 540, 1050, ".ST", ".ST", []string{"STO", "ST"}},
	{"XCSE", Europe, "DKK", "Europe/Copenhagen", 540, 1020, ".CO", ".CO", []string{"CPH", "CO"}},
	{"XHEL", Europe, "EUR", "Europe/Helsinki", 600, 1110, ".HE", ".HE", []string{"HEL", "HE"}},
	{"XOSL", Europe, "NOK", "Europe/Oslo", 540, 985, ".OL", ".OL", []string{"OSL", "OL"}},
	{"XPRA", Europe, "CZK", "Europe/Prague", 540, 985, ".PR", ".PR", []string{"PRA", "PR"}},
}

// ExchangeNamed finds an exchange by any of its names, in any case and punctuation.
func ExchangeNamed(name string) (Exchange, bool) {
	name = alphanumerics(name)
	for _, exchange := range exchanges {
		if exchange.Family == name || slices.Contains(exchange.aliases, name) {
			return exchange, true
		}
	}
	return Exchange{}, false
}

// ExchangeFamily gives all the names of one exchange the same spelling. An unlisted name matches only itself.
func ExchangeFamily(name string) string {
	if exchange, ok := ExchangeNamed(name); ok {
		return exchange.Family
	}
	return alphanumerics(name)
}

func alphanumerics(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, text)
}

// Markets names the exchanges that research covers.
func Markets() string {
	names := []string{USMarket}
	for _, exchange := range exchanges {
		names = append(names, exchange.Family)
	}
	return strings.Join(names, ", ")
}
