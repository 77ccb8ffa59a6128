package store

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/uptrace/bun"
	"golang.org/x/sync/errgroup"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

const (
	eventsPerPage = 4096
)

// page is a row of event_pages. Its CSV has the columns that encodePage lists, in that order.
// That is a stored format: a new field goes into ledger.Details.
type page struct {
	ImportID  ledger.ImportID
	AccountID ledger.AccountID
	Size      int
	Events    string
}

const pageColumns = 17

type pageOfEvents struct {
	account ledger.AccountID
	events  []*ledger.Event
}

// paginate splits a batch into pages of one account each. An account that only receives
// a transfer gets an empty page, so that it lasts as long as the batch does.
func paginate(events []ledger.Event) (pages []pageOfEvents) {
	byAccount := map[ledger.AccountID][]*ledger.Event{}
	for i := range events {
		byAccount[events[i].Account] = append(byAccount[events[i].Account], &events[i])
		to := events[i].Details().ToAccount
		if to != 0 && byAccount[to] == nil {
			byAccount[to] = nil
		}
	}
	for _, account := range slices.Sorted(maps.Keys(byAccount)) {
		if byAccount[account] == nil {
			pages = append(pages, pageOfEvents{account: account})
		}
		for chunk := range slices.Chunk(byAccount[account], eventsPerPage) {
			pages = append(pages, pageOfEvents{account, chunk})
		}
	}
	return pages
}

func encodePage(events []*ledger.Event) (string, error) {
	var text strings.Builder
	text.Grow(128 * len(events))
	w := csv.NewWriter(&text)
	number := func(d money.Decimal) string {
		if d.IsZero() {
			return ""
		}
		return d.String()
	}
	for _, e := range events {
		var details []byte
		var err error
		if e.Extra != nil {
			details, err = json.Marshal(e.Extra)
		}
		if err != nil {
			return "", err
		}
		cells := []string{
			e.Key, strconv.Itoa(int(e.Row)), e.Date.String(), strconv.Itoa(int(e.Time)),
			strconv.FormatInt(e.Sequence, 10),
			string(e.Type), e.Symbol, string(e.ISIN), e.Label,
			number(e.Quantity), number(e.Price), number(e.Amount), number(e.Charges), number(e.STT),
			string(e.STTPaid), e.Exchange, string(details),
		}
		if err := w.Write(cells); err != nil {
			return "", err
		}
	}
	w.Flush()
	return text.String(), w.Error()
}

// readEvents returns each import's events. Pages are decoded as they arrive, so their text is never all in memory.
func readEvents(ctx context.Context, tx bun.Tx, owner access.UserID) (map[ledger.ImportID][]ledger.Event, error) {
	var total int
	if err := tx.QueryRowContext(ctx, "SELECT COALESCE(SUM(size), 0) FROM event_pages WHERE user_id = ?", owner).
		Scan(&total); err != nil {
		return nil, err
	}
	rows, err := tx.QueryContext(ctx,
		`SELECT import_id, COALESCE(account_id, 0), size, events
		FROM event_pages WHERE user_id = ? ORDER BY import_id, page`, owner)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := make([]ledger.Event, total)
	byImport := map[ledger.ImportID][]ledger.Event{}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	// An import's pages follow each other, so its events are one stretch of all.
	filled := 0
	for err == nil && rows.Next() {
		var p page
		err = rows.Scan(&p.ImportID, &p.AccountID, &p.Size, &p.Events)
		if err == nil {
			importStart := filled - len(byImport[p.ImportID])
			events := all[filled : filled+p.Size]
			filled += p.Size
			byImport[p.ImportID] = all[importStart:filled:filled]
			group.Go(func() error { return p.decode(events) })
		}
	}
	return byImport, errors.Join(err, rows.Err(), group.Wait())
}

func (p page) decode(events []ledger.Event) error {
	r := csv.NewReader(strings.NewReader(p.Events))
	r.ReuseRecord = true
	r.FieldsPerRecord = pageColumns
	d := decoder{words: map[string]string{}}
	for i := range events {
		cells, err := r.Read()
		d.check(err)
		if err == nil {
			events[i] = d.event(cells)
			events[i].Account = p.AccountID
			events[i].Import = p.ImportID
		}
		if d.damaged {
			// The parsers' messages quote the data, which must not reach a log.
			return fmt.Errorf("the stored events of import %d are damaged; undo it and import the file again",
				p.ImportID)
		}
	}
	return nil
}

// decoder remembers the last date and particulars, which neighbouring events mostly share.
type decoder struct {
	words       map[string]string
	damaged     bool
	dateText    string
	date        calendar.Date
	detailsText string
	details     *ledger.Details
}

func (d *decoder) event(c []string) ledger.Event {
	if c[2] != d.dateText {
		d.dateText = c[2]
		d.check(d.date.UnmarshalText([]byte(c[2])))
	}
	if c[16] != d.detailsText {
		d.detailsText = c[16]
		d.details = nil
		if c[16] != "" {
			d.check(json.Unmarshal([]byte(c[16]), &d.details))
		}
	}
	return ledger.Event{
		Key:      strings.Clone(c[0]),
		Row:      int32(d.integer(c[1])),
		Date:     d.date,
		Time:     calendar.TimeOfDay(d.integer(c[3])),
		Sequence: d.integer(c[4]),
		Type:     ledger.Type(d.word(c[5])),
		Symbol:   d.word(c[6]),
		ISIN:     instrument.ISIN(d.word(c[7])),
		Label:    d.word(c[8]),
		Quantity: d.number(c[9]),
		Price:    d.number(c[10]),
		Amount:   d.number(c[11]),
		Charges:  d.number(c[12]),
		STT:      d.number(c[13]),
		STTPaid:  ledger.Answer(d.word(c[14])),
		Exchange: d.word(c[15]),
		Extra:    d.details,
	}
}

// word returns one copy of text that recurs. A cell itself would keep its whole line in memory.
func (d *decoder) word(cell string) string {
	word, met := d.words[cell]
	if !met {
		word = strings.Clone(cell)
		d.words[word] = word
	}
	return word
}

func (d *decoder) check(err error) { d.damaged = d.damaged || err != nil }

func (d *decoder) integer(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	d.check(err)
	return n
}

func (d *decoder) number(text string) money.Decimal {
	if text == "" {
		return money.Zero
	}
	n, err := money.Parse(text)
	d.check(err)
	return n
}
