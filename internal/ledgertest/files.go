package ledgertest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/identify"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
)

// The accounts that a row in the short form can name.
const (
	Main ledger.AccountID = iota + 1
	Second
	Spouse
	MainWithClientID
)

var accounts = []ledger.Account{
	{ID: Main, Name: "main", Taxpayer: ledger.Self},
	{ID: Second, Name: "second", Taxpayer: ledger.Self},
	{ID: Spouse, Name: "spouse", Taxpayer: "spouse"},
	{ID: MainWithClientID, Name: "main-AB1234", Taxpayer: ledger.Self, ClientID: "AB1234"},
}

func accountNamed(name string) ledger.AccountID {
	return accounts[slices.IndexFunc(accounts, func(a ledger.Account) bool { return a.Name == name })].ID
}

// InAccount returns the words that end a row in that account. Main needs none.
func InAccount(id ledger.AccountID) string {
	if id == Main || id == ledger.EveryAccount {
		return ""
	}
	return " account=" + accounts[id-1].Name
}

func timeOfDay(text string) calendar.TimeOfDay {
	moment, err := time.Parse("15:04", text)
	if err != nil {
		panic(err)
	}
	return calendar.TimeOf(moment)
}

// File is one import, with its rows in the short form that Event reads.
type File struct {
	Format string
	Origin ledger.Origin
	Rows   []string
}

// Typed returns the user's own ledger CSV.
func Typed(rows ...string) File { return Issued("", ledger.OwnLedger, rows...) }

// Tradebook returns a broker's list of trades.
func Tradebook(broker string, rows ...string) File { return Issued(broker, ledger.Tradebook, rows...) }

// CAS returns a registrar's statement.
func CAS(rows ...string) File { return Issued("", ledger.RegistrarStatement, rows...) }

// Issued returns a file of any kind.
func Issued(institution string, kind ledger.FileKind, rows ...string) File {
	return File{
		Format: strings.TrimSpace(institution + " " + string(kind)),
		Origin: ledger.Origin{Institution: institution, Kind: kind},
		Rows:   rows,
	}
}

// InFormat returns the file in another layout of the same origin.
func (f File) InFormat(format string) File {
	f.Format = format
	return f
}

// Stored returns the files as imported in that order, named file1.csv, file2.csv and so on.
// The same row in two files of one format is one event, and so are two rows with one id.
func Stored(files ...File) ledger.Records {
	records := ledger.Records{Accounts: slices.Clone(accounts)}
	for i, file := range files {
		batch := ledger.Batch{Import: ledger.Import{
			ID:     ledger.ImportID(i + 1),
			File:   fmt.Sprintf("file%d.csv", i+1),
			Format: file.Format,
			Origin: file.Origin,
		}}
		repeats := map[string]int{}
		for j, row := range file.Rows {
			e := Event(row)
			e.Import = batch.ID
			e.Row = int32(j + 1)
			e.Sequence = int64(j)
			repeats[row]++
			if e.Key == "" {
				e.Key = fmt.Sprintf("%s|%s#%d", file.Format, row, repeats[row])
			} else {
				e.Key = ledger.IDPrefix + e.Key
			}
			batch.Events = append(batch.Events, e)
		}
		records.Batches = append(records.Batches, batch)
	}
	return records
}

// Identified returns the files' ledger with its securities, which is what every later stage takes.
func Identified(data market.Data, files ...File) *ledger.Ledger {
	return identify.Securities(ledger.New(Stored(files...)), market.NewDirectory(data))
}

// Ledger is Identified for typed rows and no reference data.
func Ledger(rows ...string) *ledger.Ledger { return Identified(market.Data{}, Typed(rows...)) }

// OpenLots writes each of the book's lots as "10 ACME for 900 on 2024-01-10", in the order that FIFO takes them.
func OpenLots(book *lots.Book) (open []string) {
	for p := range book.Positions() {
		for _, lot := range p.Lots {
			text := fmt.Sprintf("%s %s for %s on %s", lot.Quantity, p.Security.Name(), lot.Cost, lot.AcquiredOn)
			open = append(open, text+InAccount(p.Account))
		}
	}
	return open
}

// Gaps writes each gap in a holding as "SALE_WITHOUT_PURCHASE 5 ACME from 2024-01-10".
func Gaps(gaps []*gap.Gap) (written []string) {
	for _, g := range gaps {
		text := fmt.Sprintf("%s %s %s", g.Code, g.Quantity, g.Name())
		if !g.Date.IsZero() {
			text += " from " + g.Date.String()
		}
		written = append(written, text+InAccount(g.Account))
	}
	return written
}

// Notices returns NSE's list of ACME's corporate actions, complete for 2021 to 2023.
// Each notice is an ex-date and a purpose, such as "2022-06-01 Bonus 1:1".
func Notices(notices ...string) market.Data {
	data := market.Data{Coverage: []market.Coverage{{List: market.MainBoard, Span: Days("2021-01-01", "2023-12-31")}}}
	for _, notice := range notices {
		exDate, purpose, _ := strings.Cut(notice, " ")
		data.Notices = append(data.Notices, market.Notice{
			Symbol:  "ACME",
			List:    market.MainBoard,
			ExDate:  calendar.MustDate(exDate),
			Purpose: purpose,
		})
	}
	return data
}
