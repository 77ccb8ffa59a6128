package table_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
	"pgregory.net/rapid"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/shared/money"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func TestNumbersAsAccountantsWriteThem(t *testing.T) {
	for cell, want := range map[string]string{
		"₹ 12,34,567.50": "1234567.5", "Rs. 500/-": "500", "(2,000.00)": "-2000", "- 5.00": "-5", "+.5": "0.5", "−3": "-3", "1 200": "1200", "-": "0", "5e-3": "0.005",
	} {
		got, err := each(t, "a,b\n\""+cell+"\",x\n", "a", func(row *table.Row) any { return row.Decimal("a") })
		assert.NoError(t, err)
		assert.Equal(t, []string{want}, got, cell)
	}
}

// The spellings are those of the Unicode locale data.
func TestNumbersReadBackInAnyLocale(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		paise := rapid.Int64Range(-1e13, 1e13).Draw(r, "paise")
		locale := rapid.SampledFrom([]string{"en-IN", "en-US", "de", "fr"}).Draw(r, "locale")
		cell := message.NewPrinter(language.MustParse(locale)).Sprint(number.Decimal(float64(paise)/100, number.Scale(2)))
		got, err := each(t, "a;b\n"+cell+";x\n", "a", func(row *table.Row) any { return row.Decimal("a") })
		require.NoError(r, err)
		require.Equal(r, []string{money.Int(paise).Mul(money.Must("0.01")).String()}, got, cell)
	})
}

func moment(row *table.Row) any {
	date, at := row.Moment("a")
	return strings.TrimSpace(fmt.Sprint(date, " ", at))
}

func TestMomentsReadBackInAnySpelling(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		at := time.Date(2000, 1, rapid.IntRange(1, 20000).Draw(r, "day"), 0, rapid.IntRange(1, 1439).Draw(r, "minute"), 0, 0, time.UTC)
		day := rapid.SampledFrom([]string{"2006-01-02", "2006/1/2", "02-01-2006", "2-1-06", "02.01.2006", "02-Jan-06", "2 January 2006", "Jan 2, 2006", "Mon, 2 Jan 2006"}).Draw(r, "day's layout")
		clock := rapid.SampledFrom([]string{" 15:04", " 15:04:05", ", 3:04 PM", "T15:04:05.000"}).Draw(r, "clock's layout")
		got, err := each(t, "a|b\n"+at.Format(day+clock)+"|x\n", "a", moment)
		require.NoError(r, err)
		require.Equal(r, []string{at.Format(time.DateTime)}, got)
	})
}

func TestWhichOfDayAndMonthComesFirst(t *testing.T) {
	for _, c := range []struct {
		rows    string
		trusted bool
		want    string
	}{
		{"04/07/2026,", true, "[2026-07-04]"},
		{"04/07/2026,\n04/13/2026,", false, "[2026-04-07 2026-04-13]"},
		{"04/07/2026,\n13/04/2026,", false, "[2026-07-04 2026-04-13]"},
		{"04/07/2026,04/28/2026", false, "[2026-04-07]"},
		{"04-07-2026,04/28/2026", false, "[2026-07-04]"},
		{"05/05/2026,", false, "[2026-05-05]"},
		{"2026-07-04T20:00:00Z,", false, "[2026-07-05 01:30:00]"},
		{"04/07/2026,", false, `row 2, column a: "04/07/2026" could have the day or the month first`},
		{"13/04/2026,\n04/13/2026,", true, `row 3, column a: "04/13/2026" has the month first`},
		{"31/02/2026,", true, "is not a date"},
		{"2026,", true, "is not a date"},
	} {
		found := open(t, "a,b\n"+c.rows).Find("a")
		if c.trusted {
			found.TrustSlashes("a")
		}
		var got []any
		if err := found.Rows(t.Context(), func(row *table.Row) { got = append(got, moment(row)) }); err != nil {
			assert.ErrorContains(t, err, c.want)
		} else {
			assert.Equal(t, c.want, fmt.Sprint(got))
		}
	}
}
