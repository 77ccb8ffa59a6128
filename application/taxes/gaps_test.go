package taxes_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
)

var placeholder = regexp.MustCompile(`<[^<>\n]+>`)

func fillIn(text string, answers ...string) string {
	return placeholder.ReplaceAllStringFunc(text, func(asked string) string {
		if len(answers) == 0 {
			return asked
		}
		answer := answers[0]
		answers = answers[1:]
		return answer
	})
}

func TestEachGapIsPartialUntilItsOwnFixIsImported(t *testing.T) {
	const sold = "2024-09-02 SELL 10 200"
	for name, c := range map[string]struct {
		rows, answers []string
		reason, gain  string
	}{
		"the sale's STT":     {[]string{"2020-04-01 BUY 10 100", sold + " stt_paid=-"}, []string{"yes"}, "STT_UNKNOWN", "1000.00"},
		"the purchase's STT": {[]string{"2020-04-01 BUY 10 100 stt_paid=-", sold}, []string{"yes", ""}, "ACQUISITION_UNKNOWN", "1000.00"},
		"a generic label":    {[]string{"2020-04-01 BUY 10 100 asset_class=Bond", sold}, []string{"LISTED_BOND"}, "UNCLASSIFIED_INSTRUMENT", "1000.00"},
		"a fund's ISIN":      {[]string{"2020-04-01 BUY 10 100 asset_class=- isin=INFZ00001011", sold}, []string{"EQUITY_FUND"}, "UNCLASSIFIED_INSTRUMENT", "1000.00"},
		"ETF or not":         {[]string{"2023-03-01 BUY 10 100 asset_class=HYBRID_FUND", sold}, []string{"yes"}, "UNCLASSIFIED_INSTRUMENT", "1000.00"},
		"no purchase":        {[]string{sold + " isin=INEZ00001011"}, []string{"2022-05-17", "90", "", "IPO"}, "UNMATCHED_SELL", "1100.00"},
		"the 2018 value":     {[]string{"2016-04-01 BUY 10 100", sold}, []string{"150"}, "FMV_MISSING", "500.00"},
		"a new ISIN":         {[]string{"2020-04-01 BUY 1 100 isin=INEZ00001011", sold + " isin=INEZ00001029"}, []string{"2022-07-28", "10:1"}, "CORPORATE_ACTION_UNRESOLVED", "1900.00"},
		"a cost share":       {[]string{"2020-04-01 BUY 10 100", "2023-07-20 DEMERGER ratio=1:1 to_symbol=NEW", sold}, []string{"25"}, "CORPORATE_ACTION_UNRESOLVED", "1250.00"},
		"exchange rates":     {[]string{"2020-04-01 BUY 10 100 asset_class=FOREIGN_EQUITY currency=USD", sold}, []string{"75", "80"}, "FX_RATE_MISSING", "85000.00"},
		"cash for a fraction": {
			[]string{"2020-04-01 BUY 5 500 account=a", "2024-09-02 MERGER ratio=1:2 to_symbol=NEW account=a amount=700"}, []string{"yes"}, "STT_UNKNOWN", "200.00",
		},
		"2018 values that differ": {
			[]string{"2015-04-01 BUY 2 100 fmv_2018=150", "2015-05-04 BUY 3 100 fmv_2018=160", "2016-04-01 BONUS ratio=1:1", sold}, []string{"150"}, "FMV_MISSING", "470.00",
		},
		"a short transfer": {
			[]string{"2020-04-01 BUY 10 100 account=a", "2021-04-01 TRANSFER 12 account=a to_account=b", sold + " account=b"}, []string{"2019-04-01", "50", "yes", ""}, "HISTORY_INCOMPLETE", "1100.00",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := with(t, c.rows...)
			r := lots(g, "2024-25")
			require.Equal(t, []string{c.reason}, reasons(r))
			assert.Equal(t, "PARTIAL null null null null", shown(r.Status, r.Exempt, r.Taxable, r.EstTax, r.CarryForward))

			blank := g.Run("report", "gaps", "--fy", "2024-25", "--format", "csv")
			assert.Contains(t, g.Import(blank), "0 added", "rows that are not filled in are skipped")
			_, rows, _ := strings.Cut(r.Unresolved[0].Fix, "\n")
			for _, fix := range []string{rows, blank} {
				imported := g.Import(fillIn(fix, c.answers...))
				r = lots(g, "2024-25")
				assert.Equal(t, "COMPLETE "+c.gain, shown(r.Status, r.LTCG), fix)
				g.Run("imports", "undo", regexp.MustCompile(`undo (\d+)`).FindStringSubmatch(imported)[1])
				assert.Equal(t, []string{c.reason}, reasons(lots(g, "2024-25")))
			}
		})
	}
}

func TestOnlyAGapThatCanAlterTheYearCounts(t *testing.T) {
	clean := []string{"2024-04-01 BUY 10 100", "2024-09-02 SELL 10 200"}
	for name, rows := range map[string][]string{
		"another year's unmatched sale":    {"2023-09-01 SELL 5 100 symbol=OTHER", "2025-09-01 SELL 5 100 symbol=THIRD"},
		"an unsold, unclassified holding":  {"2020-04-01 BUY 5 100 symbol=OTHER asset_class=Bond"},
		"a short-term purchase's STT":      {"2024-04-01 BUY 5 100 symbol=OTHER stt_paid=-", "2024-09-02 SELL 5 100 symbol=OTHER"},
		"a fund purchase's STT":            {"2020-04-01 BUY 5 100 symbol=OTHER asset_class=EQUITY_FUND stt_paid=-", "2024-09-02 SELL 5 100 symbol=OTHER"},
		"the 2018 value of a sale at cost": {"2016-04-01 BUY 5 100 symbol=OTHER", "2024-09-02 SELL 5 100 symbol=OTHER"},
		"the slab rate of no gain":         {"2024-04-01 BUY 5 100 symbol=OTHER asset_class=DEBT_FUND", "2024-09-02 SELL 5 100 symbol=OTHER"},
	} {
		r := lots(with(t, append(rows, clean...)...), "2024-25")
		assert.Equal(t, "COMPLETE 200.00", shown(r.Status, r.EstTax), name)
	}
	r := lots(with(t, append([]string{"2023-09-01 SELL 5 100"}, clean...)...), "2024-25")
	assert.Equal(t, []string{"UNMATCHED_SELL"}, reasons(r), "unseen units of the same share may still head the queue")
}

func TestEvidenceAddedToARowAmendsItInsteadOfDoublingIt(t *testing.T) {
	g := with(t, "2024-04-01 BUY 10 100", "2024-09-02 SELL 10 200 stt_paid=-")
	assert.Contains(t, g.Import(book("2024-04-01 BUY 10 100", "2024-09-02 SELL 10 200")), "0 added, 1 amended, 1 already known")
	assert.Equal(t, "200.00", shown(lots(g, "2024-25").EstTax))
}

func TestStatingAYearsLossesIsOfferedOnlyWhereItCloses(t *testing.T) {
	g := with(t, "2020-04-01 BUY 10 100", "2023-09-01 SELL 1 200 symbol=OTHER", "2024-09-02 SELL 10 200")
	profile(g, "2023-24", "--filed-on-time yes")
	assert.Contains(t, lots(g, "2024-25").Unresolved[0].Fix, "--short-term-loss")
	profile(g, "2022-23", "--filed-on-time yes --short-term-loss 500")
	assert.NotContains(t, lots(g, "2024-25").Unresolved[0].Fix, "--short-term-loss", "how much of the 500 is left would still be unknown")
}

func TestAListedDemergerIsResolvedByItsOwnFix(t *testing.T) {
	g := with(t, "2023-01-10 BUY 1 2000 symbol=KAVERI isin=INEZ11Z01010", "2024-09-02 SELL 1 3000 symbol=KAVERI")
	g.Run("import",
		g.File("EQUITY_L.csv", "SYMBOL,NAME OF COMPANY, SERIES, DATE OF LISTING, ISIN NUMBER\n"+
			"KAVERI,Kaveri Pumps Limited,EQ,29-NOV-2001,INEZ11Z01010\n"),
		g.File("actions.csv", "SYMBOL,SERIES,PURPOSE,EX-DATE,RECORD DATE\nKAVERI,EQ,Demerger,20-Jul-2023,-\n"))
	require.Equal(t, []string{"CORPORATE_ACTION_UNRESOLVED"}, reasons(lots(g, "2024-25")))
	g.Import(fillIn(g.Run("report", "gaps", "--fy", "2024-25", "--format", "csv"), "DEMERGER", "1:1", "KAVERIFIN", "12.5"))
	r := lots(g, "2024-25")
	assert.Equal(t, "COMPLETE 1750.00", shown(r.Status, r.Lots[0].Cost))
}

func TestAFixHoldsNoCellThatASpreadsheetWouldRun(t *testing.T) {
	g := with(t, "2020-04-01 BUY 10 100 account==1+1", "2024-09-02 SELL 10 200 account==1+1 stt_paid=-")
	_, rows, _ := strings.Cut(lots(g, "2024-25").Unresolved[0].Fix, "import:\n")
	assert.Contains(t, rows, `,'=1+1,`)
	g.Import(fillIn(rows, "yes"))
	assert.Equal(t, gap.Complete, lots(g, "2024-25").Status)
}
