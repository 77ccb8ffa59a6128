package cas

import (
	"math"
	"regexp"
	"slices"

	"agent-gateway/adapters/statements/pdftext"
	"agent-gateway/domain/shared/money"
)

// The columns of figures, from the left.
const (
	amountColumn = iota
	unitsColumn
	priceColumn
	balanceColumn
	columnCount
)

// columns holds the right edge of each column's heading, under which its figures end. Zero is not yet seen.
type columns [columnCount]float64

var (
	headerLine = regexp.MustCompile(`^((Date|Transaction|Amount|Units|Price|NAV|Unit|Balance|\(INR\)) ?)+$`)
	headings   = map[string]int{
		"Amount":  amountColumn,
		"Units":   unitsColumn,
		"Price":   priceColumn,
		"NAV":     priceColumn,
		"Balance": balanceColumn,
	}
	printedSum     = regexp.MustCompile(`^(\(\d[\d,]{0,20}\.\d{1,8}\)|-?\d[\d,]{0,20}\.\d{1,8})$`)
	columnsByCount = map[int][]int{
		1: {amountColumn},
		2: {unitsColumn, balanceColumn},
		3: {amountColumn, unitsColumn, balanceColumn},
	}
)

// learn takes in a line of the table's header, which spreads over two to four lines. It is false for any other.
func (c *columns) learn(line pdftext.Line, text string) bool {
	// A description can wrap to leave the word "Balance" alone, left of the figures.
	if !headerLine.MatchString(text) || len(line.Words) == 1 && line.Words[0].Right <= c[amountColumn] {
		return false
	}
	for _, word := range line.Words {
		if column, heads := headings[word.Text]; heads {
			c[column] = word.Right
		}
	}
	return true
}

// of returns the column that the word ends in, or -1 if it is part of the description.
func (c *columns) of(word pdftext.Word) int {
	nearest := 0
	for column, edge := range c {
		if math.Abs(edge-word.Right) < math.Abs(c[nearest]-word.Right) {
			nearest = column
		}
	}
	if word.Right < c[amountColumn]-(c[unitsColumn]-c[amountColumn])/2 {
		return -1
	}
	return nearest
}

// place gives each of a row's figures its column. Text has no positions, so there their number decides.
func (c *columns) place(figures []pdftext.Word) []int {
	if slices.Contains(c[:], 0) {
		if len(figures) == columnCount {
			return []int{amountColumn, unitsColumn, priceColumn, balanceColumn}
		}
		return columnsByCount[len(figures)]
	}
	places := make([]int, len(figures))
	for i, word := range figures {
		places[i] = c.of(word)
	}
	return places
}

// entry reads a dated line.
func (r *lineReader) entry(line pdftext.Line) *entry {
	words := line.Words
	first := len(words)
	for first > max(1, len(words)-columnCount) && printedSum.MatchString(words[first-1].Text) {
		first--
	}
	var figures [columnCount]*money.Decimal
	described := first
	for i, column := range r.columns.place(words[first:]) {
		switch {
		case column < 0:
			described++
		case figures[column] != nil:
			r.fail("two figures stand in one column, so the layout is not one that can be read")
		default:
			figures[column] = new(r.number(words[first+i].Text))
		}
	}
	e := &entry{
		row:         r.row,
		date:        r.date(words[0].Text),
		description: pdftext.Line{Words: words[1:described]}.String(),
		balance:     figures[balanceColumn],
	}
	for column, field := range []*money.Decimal{&e.amount, &e.units, &e.nav} {
		if figures[column] != nil {
			*field = *figures[column]
		}
	}
	if !e.units.IsZero() && e.balance == nil {
		r.fail("the row has units but no balance to check them against")
	}
	return e
}
