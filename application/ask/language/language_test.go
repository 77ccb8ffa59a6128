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

func TestPeriods(t *testing.T) {
	for text, want := range map[string]string{
		"last FY": "2024-04-01 2025-03-31", "this financial year": "2025-04-01 2026-03-31", "pichle saal": "2024-04-01 2025-03-31",
		"FY25": "2024-04-01 2025-03-31", "fy 24-25": "2024-04-01 2025-03-31", "2024-2025": "2024-04-01 2025-03-31", "AY 2025-26": "2024-04-01 2025-03-31",
		"assessment year 2025/26": "2024-04-01 2025-03-31", "in 2024": "2024-01-01 2024-12-31", "last calendar year": "2025-01-01 2025-12-31",
		"since April": "2025-04-01 2026-02-11", "april se": "2025-04-01 2026-02-11", "in January": "2026-01-01 2026-01-31", "Feb 2024": "2024-02-01 2024-02-29",
		"April to June 2024": "2024-04-01 2024-06-30", "between 1/2/2025 and 3rd March 2025": "2025-02-01 2025-03-03", "March 31, 2025": "2025-03-31 2025-03-31",
		"last 3 months": "2025-11-11 2026-02-11", "last quarter": "2025-10-01 2025-12-31", "last week": "2026-02-02 2026-02-08", "yesterday": "2026-02-10 2026-02-10",
		"before 2020": " 2019-12-31", "two years ago": "2024-02-11 2024-02-11",
		"may I see": "", "sell 2024 shares": "", "at 2025": "", "112a": "",
	} {
		got := ""
		for _, p := range (language.Calendar{Today: today}).Periods(language.Split(text)) {
			got += fmt.Sprint(p.From, p.To)
		}
		assert.Equal(t, want, got, text)
	}
	assert.Equal(t, calendar.MustDate("2026-04-01"), language.Calendar{Today: today, Ahead: true}.Periods(language.Split("in April"))[0].From)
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
		if numbers := language.Numbers(language.Split(text)); assert.Len(t, numbers, 1, text) {
			assert.Equal(t, []any{want.value, want.role}, []any{numbers[0].Value.String(), numbers[0].Role}, text)
		}
	}
}

func TestAnAmountInIndianFormReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		amount := money.Scale(money.Int(rapid.Int64Range(1, 1e13).Draw(t, "paise")), money.Int(1), money.Int(100))
		numbers := language.Numbers(language.Split("sell ₹" + money.Rounded(amount).Indian() + "."))
		assert.True(t, len(numbers) == 1 && numbers[0].Value.Equal(amount) && numbers[0].Role == language.Amount, numbers)
	})
}

func TestAPreciseCueBeatsAGeneralOne(t *testing.T) {
	scorer := language.NewScorer(map[string]string{"less": "save|reduce"}, []language.Vocabulary{
		{Sure: "tax|tax return"}, {Sure: "$less + tax"}, {Sure: "return"}, {About: "Bank mandates"},
	})
	for text, want := range map[string]int{"taxes": 0, "my tax return": 0, "tax: reducing it": 1, "retrun": 2, "mandate": 3} {
		words := language.Split(text)
		scorer.Recognise(words)
		scorer.Correct(words)
		scores := scorer.Match(words).Scores()
		for other, score := range scores {
			assert.True(t, other == want || score < scores[want], "%s: %v", text, scores)
		}
	}
}

// The fuzzer reaches some ten whole questions a second, and thousands of these.
func FuzzAnyWordsCanBeRead(f *testing.F) {
	for _, text := range []string{"sell 1.25L of Tata Motors at ₹1,700/-", "between 1/2/25 and 3rd March 2025", "AY 2025-26 se pichle 3 saal tak", "P/E of NSE:INFY's, टैक्स?"} {
		f.Add(text)
	}
	scorer := language.NewScorer(nil, []language.Vocabulary{{Sure: "capital gain|tax + owe", Likely: "dividend"}})
	var companies language.Directory[string]
	companies.AddEndings("TATAMOTORS", "Tata Motors")
	companies.Add("INFY", "NSE:INFY")
	companies.Seal()
	f.Fuzz(func(t *testing.T, text string) {
		words := language.Split(text)
		scorer.Recognise(words)
		for _, p := range (language.Calendar{Today: today, Ahead: len(text)%2 == 0}).Periods(words) {
			assert.NotEmpty(t, p.Typed(words))
		}
		for i := range words {
			assert.LessOrEqual(t, companies.Find(words[i:]).Length, len(words)-i)
		}
		for _, n := range language.Numbers(words) {
			assert.False(t, n.Value.IsNeg(), n.Typed(words))
		}
		scorer.Correct(words)
		assert.Len(t, scorer.Match(words).Scores(), 1)
	})
}
