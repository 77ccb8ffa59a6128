package language_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

var today = calendar.MustDate("2026-02-11") // a Wednesday

// all applies a reader along the text.
func all[T any](text string, read func([]language.Word, int) (T, int)) (found []T) {
	words := language.Split(text)
	for i := 0; i < len(words); {
		item, length := read(words, i)
		if length > 0 {
			found = append(found, item)
		}
		i += max(1, length)
	}
	return found
}

func periods(c language.Calendar, text string) []language.Period { return all(text, c.PeriodAt) }
func numbers(text string) []language.Number                      { return all(text, language.NumberAt) }

func TestPeriods(t *testing.T) {
	for text, want := range map[string]string{
		"last FY": "2024-04-01 2025-03-31", "this financial year": "2025-04-01 2026-03-31", "pichle saal": "2024-04-01 2025-03-31",
		"FY25": "2024-04-01 2025-03-31", "fy 24-25": "2024-04-01 2025-03-31", "2024-2025": "2024-04-01 2025-03-31", "AY 2025-26": "2024-04-01 2025-03-31",
		"assessment year 2025/26": "2024-04-01 2025-03-31", "in 2024": "2024-01-01 2024-12-31", "last calendar year": "2025-01-01 2025-12-31",
		"since April": "2025-04-01 2026-02-11", "april se": "2025-04-01 2026-02-11", "in January": "2026-01-01 2026-01-31", "Feb 2024": "2024-02-01 2024-02-29",
		"April to June 2024": "2024-04-01 2024-06-30", "between 1/2/2025 and 3rd March 2025": "2025-02-01 2025-03-03", "March 31, 2025": "2025-03-31 2025-03-31",
		"last 3 months": "2025-11-11 2026-02-11", "last quarter": "2025-10-01 2025-12-31", "last week": "2026-02-02 2026-02-08", "yesterday": "2026-02-10 2026-02-10",
		"before 2020": " 2019-12-31", "two years ago": "2024-02-11 2024-02-11",
		"past year": "2025-02-11 2026-02-11", "F.Y. 2024-25": "2024-04-01 2025-03-31", "next 10 days": "2026-02-11 2026-02-21",
		"over the month": "2026-01-11 2026-02-11", "for the year": "2025-04-01 2026-03-31", "for the month of June": "2025-06-01 2025-06-30", "1w": "2026-02-04 2026-02-11",
		"year ended March 2025": "2024-04-01 2025-03-31", "quarter ended 30 June 2025": "2025-04-01 2025-06-30", "month to date": "2026-02-01 2026-02-28",
		"Q1 FY25": "2024-04-01 2024-06-30", "Q4 of last year": "2025-01-01 2025-03-31", "Q3": "2025-10-01 2025-12-31", "H1": "2025-04-01 2025-09-30", "June 2024 quarter": "2024-04-01 2024-06-30",
		"from 1 to 15 December 2025": "2025-12-01 2025-12-15", "a year ago": "2025-02-11 2025-02-11", "do saal pehle": "2024-02-11 2024-02-11", "year before last": "2023-04-01 2024-03-31",
		"last to last year": "2023-04-01 2024-03-31", "kal": "2026-02-10 2026-02-10", "Jul-Sep 2025": "2025-07-01 2025-09-30", "FY 2024–25": "2024-04-01 2025-03-31", "2024 - 25": "2024-04-01 2025-03-31", "FY 2024 25": "2024-04-01 2025-03-31",
		"FY 2024_25": "2024-04-01 2025-03-31", "FY 2024 to 2025": "2024-04-01 2025-03-31", "2025-26 assessment year": "2024-04-01 2025-03-31", "2025-26 AY": "2024-04-01 2025-03-31",
		"previous year 2023-24": "2023-04-01 2024-03-31", "31-Mar-24": "2024-03-31 2024-03-31", "year ended 31 Mar 24": "2023-04-01 2024-03-31", "up to 31 December 2025": " 2025-12-31",
		"April 2024 - March 2025": "2024-04-01 2025-03-31", "Apr 2024-Jun 2024": "2024-04-01 2024-06-30", "1 Apr 2025–30 Sep 2025": "2025-04-01 2025-09-30", "as on 30 Sep 2025": " 2025-09-30",
		"from 2023 to 2024": "2023-01-01 2024-12-31", "half year ended 30 September 2025": "2025-04-01 2025-09-30", "in the year to March 2025": "2024-04-01 2025-03-31", "for the year gone by": "2024-04-01 2025-03-31",
		"5000 a month": "", "may I see": "", "sell 2024 shares": "", "at 2025": "", "112a": "",
	} {
		got := ""
		for _, p := range periods(language.Calendar{Today: today}, text) {
			got += fmt.Sprint(p.From, p.To)
		}
		assert.Equal(t, want, got, text)
	}
	assert.Equal(t, calendar.MustDate("2026-04-01"), periods(language.Calendar{Today: today, Ahead: true}, "in April")[0].From)
	assert.Equal(t, calendar.MustDate("2026-04-01"), periods(language.Calendar{Today: today, Ahead: true}, "after 31 March")[0].From)
	for text, want := range map[string]bool{"Mar 25": true, "Apr 24 to Mar 25": true, "AY 2025": true, "March 31": false, "March 25th": false, "25 March": false, "March 25, 2025": false} {
		assert.Equal(t, want, periods(language.Calendar{Today: today}, text)[0].Unclear, text)
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]struct {
		value string
		role  language.Role
	}{
		"1.25L": {"125000", language.Amount}, "2 crore": {"20000000", language.Amount}, "Rs. 50,000/-": {"50000", language.Amount}, "50k": {"50000", language.Amount},
		"one lakh": {"100000", language.Amount}, "5000 rupees": {"5000", language.Amount}, "1k shares": {"1000", language.Quantity}, "two hundred": {"200", language.Quantity},
		"12.345 units": {"12.345", language.Quantity}, "@1,700.50": {"1700.5", language.Price}, "at ₹900": {"900", language.Price}, "25%": {"25", language.Percent}, "half": {"50", language.Percent},
	} {
		if numbers := numbers(text); assert.Len(t, numbers, 1, text) {
			assert.Equal(t, []any{want.value, want.role}, []any{numbers[0].Value.String(), numbers[0].Role}, text)
		}
	}
}

func TestAnAmountInIndianFormReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		amount := money.Scale(money.Int(rapid.Int64Range(1, 1e13).Draw(t, "paise")), money.Int(1), money.Int(100))
		numbers := numbers("sell ₹" + money.Rounded(amount).Indian() + ".")
		assert.True(t, len(numbers) == 1 && numbers[0].Value.Equal(amount) && numbers[0].Role == language.Amount, numbers)
	})
}

func lexicon() *language.Lexicon {
	l := language.NewLexicon(map[string]int{"tax": 50, "return": 30, "bank": 20, "loan": 20, "dividend": 20, "dividends": 20, "of": 90, "india": 10})
	for phrase, meaning := range map[string]string{"tax": "tax", "tax return": "itr", "return": "returns", "bank": "bank", "loan": "loan", "dividend": "dividend"} {
		l.Add(meaning, phrase)
	}
	return l
}

func TestTheLongestPhraseWins(t *testing.T) {
	for text, want := range map[string]string{"taxes": "tax", "tax returns": "itr", "tax, return": "tax"} {
		assert.Equal(t, []string{want}, lexicon().Find(language.Split(text)).Meanings, text)
	}
}

func TestOnlyLikelySlipsAreCorrected(t *testing.T) {
	for typed, want := range map[string]string{"retrun": "return", "divident": "dividend", "divdends": "dividends", "laon": "loan", "lean": "lean", "blank": "blank", "taxi": "taxi"} {
		assert.Equal(t, want, lexicon().Correct(typed))
	}
}

func TestOnlyAShortListOfNamesIsForgiving(t *testing.T) {
	for text, want := range map[string][2]int{"satpura cement": {2, 0}, "power grid": {2, 2}, "grid": {1, 0}, "powe": {1, 0}, "bank": {0, 0}, "bank of india": {3, 3}} {
		for i, names := range []language.Directory[string]{{Forgiving: true}, {}} {
			for _, name := range []string{"SATPURACEM", "Power Grid Corporation", "Bank of India"} {
				names.Add(name, name)
			}
			assert.Equal(t, want[i], names.Find(language.Split(text), lexicon()).Length, text)
		}
	}
}

// The fuzzer reaches some ten whole questions a second, and thousands of these.
func FuzzAnyWordsCanBeRead(f *testing.F) {
	for _, text := range []string{"sell 1.25L of Tata Motors at ₹1,700/-", "between 1/2/25 and 3rd March 2025", "AY 2025-26 se pichle 3 saal tak", "P/E of NSE:INFY's, टैक्स?"} {
		f.Add(text)
	}
	phrases := lexicon()
	companies := language.Directory[string]{Forgiving: true}
	companies.Add("TATAMOTORS", "Tata Motors")
	f.Fuzz(func(t *testing.T, text string) {
		words := language.Split(text)
		for i, w := range words {
			_, period := language.Calendar{Today: today, Ahead: len(text)%2 == 0}.PeriodAt(words, i)
			n, number := language.NumberAt(words, i)
			longest := max(period, number, phrases.Find(words[i:]).Length, companies.Find(words[i:], phrases).Length)
			assert.LessOrEqual(t, longest, len(words)-i)
			assert.False(t, n.Value.IsNeg())
			assert.NotEmpty(t, phrases.Correct(w.Text))
		}
	})
}
