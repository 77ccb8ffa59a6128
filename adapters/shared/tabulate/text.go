package tabulate

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// WriteText writes the layout for a terminal, with amounts in Indian groups.
func (l Layout) WriteText(out io.Writer) error {
	w := bufio.NewWriter(out)
	figures := grid{rightAligned: []bool{false, false}}
	numberWidth := 0
	for _, figure := range l.Figures {
		if figure.Cell.isNumber() {
			numberWidth = max(numberWidth, len(figure.Cell.shown("")))
		}
	}
	for _, figure := range l.Figures {
		text := figure.Cell.shown("unknown")
		if figure.Cell.isNumber() {
			text = strings.Repeat(" ", numberWidth-len(text)) + text
		}
		figures.rows = append(figures.rows, []string{figure.Label, text})
	}
	figures.write(w)
	for _, table := range l.Tables {
		if table.Len() == 0 {
			continue
		}
		if table.Label != "" {
			w.WriteString("\n" + table.Label + "\n")
		}
		table.grid().write(w)
	}
	if len(l.Notes) > 0 {
		w.WriteString("\nNotes\n")
	}
	for _, note := range l.Notes {
		w.WriteString("- " + Printable(note) + "\n")
	}
	return w.Flush()
}

// grid leaves out the columns that are marked wide, and those with nothing in them.
func (t Table) grid() grid {
	g := grid{rows: make([][]string, t.Len()+1), below: make([]string, t.Len()+1)}
	for _, column := range t.Columns {
		if column.Hint == "wide" {
			continue
		}
		texts := []string{column.Label}
		numeric := false
		used := false
		for row := range t.Len() {
			cell := t.Cell(row, column)
			if column.Hint == "below" {
				g.below[row+1] = cell.String()
				continue
			}
			texts = append(texts, cell.shown("-"))
			numeric = numeric || cell.isNumber()
			used = used || cell.String() != ""
		}
		if !used {
			continue
		}
		g.rightAligned = append(g.rightAligned, numeric)
		for row, text := range texts {
			g.rows[row] = append(g.rows[row], text)
		}
	}
	return g
}

func (c Cell) isNumber() bool {
	_, isDate := c.Value.(calendar.Date)
	return c.Value != nil && !c.IsText() && !isDate
}

func (c Cell) shown(null string) string {
	switch v := c.Value.(type) {
	case nil:
		return null
	case money.Amount:
		return v.Indian()
	}
	return Printable(c.String())
}

// Printable keeps text on one line, and keeps it from driving the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// grid aligns columns. text/tabwriter cannot align only some to the right.
type grid struct {
	rows         [][]string
	rightAligned []bool
	below        []string
}

func (g grid) write(w *bufio.Writer) {
	widths := make([]int, len(g.rightAligned))
	for _, row := range g.rows {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	for r, row := range g.rows {
		padded := slices.Clone(row)
		for i, text := range row {
			gap := strings.Repeat(" ", widths[i]-utf8.RuneCountInString(text))
			if g.rightAligned[i] {
				padded[i] = gap + text
			} else {
				padded[i] += gap
			}
		}
		w.WriteString(strings.TrimRight(strings.Join(padded, "  "), " ") + "\n")
		if r < len(g.below) && g.below[r] != "" {
			for line := range strings.SplitSeq(g.below[r], "\n") {
				w.WriteString("    " + Printable(line) + "\n")
			}
		}
	}
}
