package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

func open(t testing.TB, text string) *table.Sheet {
	sheets, err := table.Open(ports.File{Name: "f.csv", Content: []byte(text)})
	require.NoError(t, err)
	require.Len(t, sheets, 1)
	return sheets[0]
}

// each returns what read makes of every row of the table that has the column.
func each(t testing.TB, text, column string, read func(*table.Row) any) (values []string, err error) {
	found := open(t, text).Find(column)
	require.NotNil(t, found)
	err = found.Rows(t.Context(), func(row *table.Row) { values = append(values, fmt.Sprint(read(row))) })
	return values, err
}

func TestATableReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "Trade Date,Name,Qty.\n2024-04-15,A B,1200.5\n2024-05-02,C,3\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean":           clean,
		"Windows":         "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old Mac":         strings.ReplaceAll(clean, "\n", "\r"),
		"Unicode text":    wide,
		"Europe":          "sep=;\nTrade Date;Name;Qty.\n15.04.2024;A B;1.200,5\n02.05.2024;C;3\n",
		"titles and gaps": "My trades, all of them\n\n,,\n TRADE_DATE , name ,QTY\n,,\n15-Apr-24, A\u00a0 B ,\"1,200.50\"\n  \n2 May 2024,=\"C\",3.0",
		"joined files":    "Trade Date,Name,Qty.\n2024-04-15,A B,1200.5\n\ufeffTrade Date,Name,Qty.\n2024-05-02,C,3\n",
		"trailing commas": "Trade Date,Name,Qty.\n2024-04-15,A B,1200.5,\n2024-05-02,C,3,\n",
		"USA":             "Qty.,Name,Trade Date\n1200.5,A B,4/15/2024\n3,C,5/2/2024\n",
		"full width":      "Trade Date,Ｎａｍｅ,Qty.\n45397,Ａ Ｂ,1200.5\n45414,C,3\n",
		"unread twins":    "Trade Date,Name,Qty.,Gain,Gain %\n2024-04-15,A B,1200.5,1,2\n2024-05-02,C,3,1,2\n",
	} {
		rows, err := each(t, text, "trade_date", func(row *table.Row) any { return []any{row.Date("trade_date"), row.Text("name"), row.Decimal("qty")} })
		assert.NoError(t, err, name)
		assert.Equal(t, []string{"[2024-04-15 A B 1200.5]", "[2024-05-02 C 3]"}, rows, name)
	}
}

func TestABrokenRowIsNamed(t *testing.T) {
	for text, message := range map[string]string{
		"name,qty\nA,1\nB,1,200\n":         "f.csv, row 3: it has more cells than the header",
		"name,qty\nA,1\n\"B,2\nC,3\n":      "f.csv, row 3: a quotation mark is never closed",
		"name,qty,Qty\nA,1,2\n":            `row 2, column qty: two columns are headed "qty"`,
		"name,qty\n\nCaf\xe9,1\n":          "row 3, column name: \"Caf\ufffd\" is not UTF-8",
		"name,qty\nA\x1b[0m,1\n":           "holds a control character",
		"name,qty\nA,1.21039E+15\n":        "rounded by a spreadsheet",
		"name,qty\nA,#DIV/0!\n":            `"#DIV/0!" is not a number`,
		"name;qty\nA;1,250\n":              "could be thousands or a decimal",
		"name;qty\nA;1.250\n":              "could be thousands or a decimal",
		"name;qty\nA;1.5\nB;2,5\n":         `row 3, column qty: "2,5" has a decimal comma`,
		"name,qty\nA,1" + zeros(19):        "too many digits",
		"name,qty\nA" + zeros(5000) + ",1": "over the limit of 4096 characters",
	} {
		_, err := each(t, text, "name", func(row *table.Row) any { return []any{row.Text("name"), row.Decimal("qty")} })
		assert.ErrorContains(t, err, message)
		assert.True(t, fault.Is(err, fault.Invalid), message)
	}
}

func zeros(n int) string { return strings.Repeat("0", n) }

func TestSectionsEndWhereTheNextBegins(t *testing.T) {
	sheet := open(t, "Client ID,'007\nShort term\nSymbol,Qty\n\nA,1\nB,₹2\nBuyback\nSymbol,Qty\nCharges\nHead,Amount\nGST,5\nLong term\n\nQty,Symbol\n3,C\nA closing remark\n")
	sections, err := sheet.Sections("symbol", "qty")
	require.NoError(t, err)
	got := map[string][]string{}
	for _, section := range sections {
		got[section.Title] = nil
		require.NoError(t, section.Rows(t.Context(), func(row *table.Row) {
			got[section.Title] = append(got[section.Title], fmt.Sprint(row.Number, row.Text("symbol"), row.Decimal("qty")))
		}))
	}
	assert.Equal(t, map[string][]string{"Short term": {"5A1", "6B2"}, "Buyback": nil, "Long term": {"15C3"}}, got)
	assert.Equal(t, "7", sheet.IDBeside("client id"))
}

func TestOtherKindsOfFileHaveNoSheets(t *testing.T) {
	for _, content := range []string{"\x1f\x8b\x08", "%PDF-1.7", "\ufeff {\"date\":1}", "[\n {}]", "<?xml?>", string(archive(t, map[string]string{"prices.csv": "a,b"}))} {
		sheets, err := table.Open(ports.File{Content: []byte(content)})
		assert.NoError(t, err)
		assert.Empty(t, sheets)
	}
}

func FuzzTable(f *testing.F) {
	f.Add([]byte("Title\na;b\n1.200,5;15/04/2024 10:00 PM\n(3);45397.5\n"))
	f.Add([]byte("a,b\n\"1,00,000\",\"Apr 5, 2024\"\n1e-3,2024-01-02T03:04:05+05:30\n"))
	f.Add(workbook(f, `<row r="1"><c t="inlineStr"><is><t>a</t></is></c></row><row r="3"><c><v>1.5</v></c></row>`))
	f.Fuzz(func(t *testing.T, content []byte) {
		check := func(err error) { require.False(t, fault.Is(err, fault.Internal), err) }
		sheets, err := table.Open(ports.File{Content: content})
		check(err)
		for _, sheet := range sheets {
			tables, err := sheet.Sections()
			if check(err); sheet.Find("a") != nil {
				tables = append(tables, sheet.Find("a"))
			}
			for _, found := range tables {
				found.TrustSlashes("b")
				check(found.Rows(t.Context(), func(row *table.Row) {
					_, _, _ = row.Decimal("a"), row.ID("a"), row.Time("b")
					if year := row.Date("b").Time().Year(); !row.Failed() && !row.Blank("b") {
						require.True(t, year >= 1950 && year <= 2100)
					}
				}))
			}
		}
	})
}

func TestATotalIsNotTheCompanyOfThatName(t *testing.T) {
	remarks, err := each(t, "scrip,day,qty\nTOTAL,15-04-2024,5\nTotal:,,5\n# checked,,\n", "scrip", func(row *table.Row) any { return row.IsRemark() })
	require.NoError(t, err)
	assert.Equal(t, []string{"false", "true", "true"}, remarks)
}
