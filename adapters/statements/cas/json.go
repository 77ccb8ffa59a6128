package cas

import (
	"bytes"
	"context"
	"encoding/json"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

// casparser 1.x writes decimals as strings, and earlier versions as numbers.
type cell string

func (c *cell) UnmarshalJSON(text []byte) error {
	if text[0] == '"' || text[0] == 'n' {
		return json.Unmarshal(text, (*string)(c))
	}
	return json.Unmarshal(text, (*json.Number)(c))
}

type casparserFile struct {
	Type   string `json:"cas_type"`
	Period struct {
		From, To cell
		// Some versions keep the underscore that Python needs.
		Escaped cell `json:"from_"`
	} `json:"statement_period"`
	Folios []struct {
		Folio, PAN cell
		Schemes    []struct {
			Scheme, ISIN, Open, Close cell
			Valuation                 struct{ Date, NAV, Cost cell }
			Transactions              []struct{ Date, Description, Amount, Units, NAV, Balance, Type cell }
		}
	}
}

// ReadCasparserJSON reads what casparser writes with --output FILE.json.
// Its rows are numbered through the file: each scheme, then each of its transactions.
func ReadCasparserJSON(ctx context.Context, file ports.File) (ports.Statement, error) {
	text := textIf(file, func(start []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(start), []byte("{")) })
	if !bytes.Contains(text, []byte(`"folios"`)) {
		return ports.Statement{}, ports.ErrUnrecognised
	}
	var parsed casparserFile
	if err := json.Unmarshal(text, &parsed); err != nil {
		return ports.Statement{}, fault.New(fault.Invalid,
			"%s looks like casparser's JSON, but is damaged or cut short (%v); write it again", file.Name, err)
	}
	d, err := parsed.document(ctx, file.Name)
	if err != nil {
		return ports.Statement{}, err
	}
	return d.statement()
}

// document lays the file out as a table, whose reader knows how numbers and dates may be spelled.
func (f *casparserFile) document(ctx context.Context, name string) (*document, error) {
	t := (&table.Sheet{File: name}).Section("", []string{
		"date", "description", "amount", "units", "nav", "balance", "type", "folio", "pan", "scheme", "isin", "open",
		"close", "cost", "from", "to",
	})
	rows := 0
	isScheme := map[int]bool{}
	add := func(cells ...cell) {
		texts := make([]string, len(cells))
		for i, c := range cells {
			texts[i] = string(c)
		}
		rows++
		t.Add(rows, texts)
	}
	for _, folio := range f.Folios {
		for _, s := range folio.Schemes {
			isScheme[rows+1] = true
			add(s.Valuation.Date, "", "", "", s.Valuation.NAV, "", "", folio.Folio, folio.PAN, s.Scheme, s.ISIN,
				s.Open, s.Close, s.Valuation.Cost, f.Period.From+f.Period.Escaped, f.Period.To)
			for _, e := range s.Transactions {
				add(e.Date, e.Description, e.Amount, e.Units, e.NAV, e.Balance, e.Type)
			}
		}
	}
	d := &document{file: name, format: "cas-casparser-json"}
	return d, t.Rows(ctx, func(row *table.Row) {
		if !isScheme[row.Number] && len(d.schemes) > 0 {
			row.Require("date")
			s := d.schemes[len(d.schemes)-1]
			s.entries = append(s.entries, entryIn(row))
			return
		}
		row.Require("folio", "scheme", "close", "to")
		s := &scheme{
			row:     row.Number,
			folio:   row.Text("folio"),
			pan:     row.Code("pan"),
			name:    schemeName(row.Text("scheme")),
			isin:    row.ISIN("isin"),
			opening: new(row.Unsigned("open")),
			closing: new(row.Unsigned("close")),
			cost:    money.Max(row.Decimal("cost"), money.Zero),
			nav:     row.Unsigned("nav"),
			navDate: row.Date("date"),
		}
		// A summary statement has balances and no transactions.
		if f.Type == "SUMMARY" {
			s.opening = s.closing
		} else {
			d.from = row.Date("from")
		}
		d.to = row.Date("to")
		d.schemes = append(d.schemes, s)
	})
}
