package ask_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/application/ask"
	"agent-gateway/internal/gatewaytest"
)

const relatives = `date,type,symbol,asset_class,quantity,price,amount,tax_withheld,currency,fx_rate,account,taxpayer
2022-04-04,BUY,INFY,,100,1000,,,,,zerodha-ab1,self
2022-04-04,BUY,LT,,60,2000,,,,,zerodha-ab1,self
2022-04-04,BUY,HDFCBANK,,40,1400,,,,,zerodha-ab1,self
2022-04-04,BUY,Parag Parikh Flexi Cap Fund,EQUITY_FUND,100,50,,,,,zerodha-ab1,self
2022-04-04,BUY,NOW,FOREIGN_EQUITY,8,500,,,USD,76,vested,self
2022-04-04,BUY,ITC,,10,200,,,,,groww-cd2,spouse
2022-04-04,BUY,COALINDIA,,10,200,,,,,angel-ef3,father
2024-10-01,DIVIDEND,LT,,,,1000,100,,,zerodha-ab1,self
2024-10-01,INTEREST,LT,,,,500,50,,,zerodha-ab1,self
2024-10-01,DIVIDEND,ITC,,,,200,,,,groww-cd2,spouse
2024-10-01,DIVIDEND,COALINDIA,,,,30,,,,angel-ef3,father
2025-03-28,PRICE,LT,,,3900,,,,,,
`

// One word of each makes the plain answer the wrong figure.
func TestAQualifierThatCannotBeHonouredStopsTheAnswer(t *testing.T) {
	c := keeping(t, relatives)
	for question := range strings.Lines(`what if I sell all but 10 LT
what if I keep 10 LT and sell the rest
what if I sell LT to book 1 lakh profit
what if I sell 2 lots of LT
tax if I sell two thirds of my LT
tax if I sell 10 LT at cost
tax if I sell 10 LT after diwali
what if I sell LT after it turns long term
how many LT shares can I sell without paying tax
what if I sell 10 LT and 5 infy
tax if I sell NOW at Rs 90000
which stocks have I not sold
which stocks did I not buy this year
stocks with PE not above 22
stocks with PE under 20 or ROE above 25
how much HDFC AMC do I hold
value of my parag parikh liquid fund
my wife's father's holdings
my grandfather's holdings
capital gains of my HUF
what did I buy 2 years ago
advance tax since 2019
capital gains excluding debt funds last year
what if I sell 1k infy
dividends in Mar-25
capital gains AY 2025
capital gains for last assessment year
tax if I redeem 5000 from parag parikh
what if nifty rises 500 points`) {
		answer := c.ask(question)
		assert.Contains(t, []ask.Status{ask.NeedsInput, ask.Unanswerable}, answer.Status, "%s: %s", question, answer.Answer)
	}
}

func TestTheAnswerIsOfThePeopleAskedAbout(t *testing.T) {
	c := keeping(t, relatives)
	for question, want := range map[string][]any{
		"dividends":                         {nil},
		"how much dividend did I alone get": {"self"},
		"dividends of me and my wife":       {"self", "spouse"},
		"dividends of my wife and father":   {"spouse", "father"},
		"my wife's holdings and dividends":  {"spouse", "spouse"},
		"capital gains of the whole family": {"self", "spouse", "father"},
	} {
		var got []any
		for _, source := range c.ask(question).Sources {
			got = append(got, source.Arguments["taxpayer"])
		}
		assert.ElementsMatch(t, want, got, question)
	}
	assert.Contains(t, c.ask("dividends").Answer, "for the whole family. By kind: dividend ₹1,230 (tax withheld: ₹100); interest ₹500 (tax withheld: ₹50)")
}

func TestAListedNamesakeOfAHoldingIsAskedAbout(t *testing.T) {
	c := keeping(t, relatives)
	c.Run("import", c.File("EQUITY_L.csv", "SYMBOL,NAME OF COMPANY, SERIES, DATE OF LISTING, PAID UP VALUE, MARKET LOT, ISIN NUMBER, FACE VALUE\n"+
		"PARAG,Parag Dairies Limited,EQ,19-MAY-2016,10,1,INE883N01014,10\n"))
	assert.Contains(t, c.ask("when do my parag units turn long term").Answer, "PARAG PARIKH FLEXI CAP FUND or PARAG?")
}

func TestTheFigureAskedForLeads(t *testing.T) {
	c := demo(t)
	for question, want := range map[string]string{
		"how much interest is left on my car loan":     `^By loan: Car loan[^;]*\. Over`,
		"how much is left on my education loan":        `^No loan is named for that`,
		"what is my car worth":                         `^By asset: Car, ₹6,00,000`,
		"how much did I make on options":               `^Futures, calls and puts are totalled only together.* long future ₹13,548.70`,
		"holdings by account":                          `^On [^.]* they are worth ₹`,
		"IV of the deccan bank 1580 call in the chain": `^The chain of DECCANBANK[^;]* At 1,580, the call is|not among those nearest`,
		"max loss on my iron condor":                   `^On [^.]* the F&O book has 1 open position`,
		"net worth as on 31/03/2025":                   `^Net worth was ₹[\d,.]+ on 31 Mar 2025`,
		"how much would I pay under the old regime":    `^The total tax is ₹[\d,]+ in the new regime and ₹[\d,]+ in the old`,
	} {
		_, said, _ := strings.Cut(c.ask(question).Answer, ". ")
		assert.Regexp(t, want, said, question)
	}
	assert.Equal(t, []any{"pe <= 22"}, c.ask("stocks with PE at most 22").Sources[0].Arguments["where"])
}

// These are real symbols that are, or start like, the words of questions.
const realSymbols = `INFY IDEA OIL ITC TITAN TRENT LT SAIL BEL HAL IOC PFC ABB ACC MRF TECHM HEROMOTOCO COALINDIA POWERGRID SUNPHARMA
	ASIANPAINT DIVISLAB NESTLEIND BANKBARODA BANKINDIA INDIANB ETERNAL PERSISTENT PAGEIND STAR RAIN CAMPUS SAFARI CLEAN ROUTE
	GOLDBEES LIQUIDBEES NIFTYBEES ALL NOW ON IT A SO ARE HAS COST FAST KEY LOW WELL GOOD CASH LOAN TAX PAY NET OPEN BILL REAL`

func TestHoldingsNamedLikeWordsDoNotChangeHowOtherQuestionsAreRead(t *testing.T) {
	plain, crowded := furnished(gatewaytest.New(t)), furnished(gatewaytest.New(t))
	ledger := "date,type,symbol,quantity,price,account\n"
	for symbol := range strings.FieldsSeq(realSymbols) {
		ledger += "2024-01-02,BUY," + symbol + ",5,100,main-demat\n"
	}
	crowded.Import(ledger)
	var asked, lost, changed int
	for _, l := range questions(t, development) {
		want, got := plain.ask(l.question), crowded.ask(l.question)
		if want.Status != ask.Answered {
			continue
		}
		asked++
		same := slices.EqualFunc(want.Sources, got.Sources, func(a, b ask.Source) bool { return fmt.Sprint(a) == fmt.Sprint(b) })
		switch {
		case got.Status != ask.Answered:
			lost++
		case !same:
			changed++
			t.Logf("%s: %v", l.question, got.Sources)
		}
	}
	t.Logf("of %d answers, %d are lost and %d changed", asked, lost, changed)
	assert.Less(t, 100*lost, 2*asked)
	assert.LessOrEqual(t, changed, 1) // "The next lot to go LT" could as well be about LT.
}
