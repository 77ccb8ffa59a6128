package tabulate

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

const (
	summarySheet = "Summary"
	typeface     = "Calibri"
	// Excel groups in lakhs only by a pattern for each size. A negative amount takes the last.
	rupeeFormat = `[>=10000000]##\,##\,##\,##0.00;[>=100000]##\,##\,##0.00;#,##0.00`
	dateFormat  = "dd-mmm-yyyy"
	// Widths are in characters, and come from the first rows.
	widestColumn = 70
	sampledRows  = 200
)

// workbook writes cells by their type, so text is never a formula and amounts can be added up.
type workbook struct {
	*excelize.File
	// These are the ids of its styles.
	rupees, date, text, figure, heading, headingRight, title, wrapped int
}

// WriteXLSX writes the figures and notes on a first sheet,
// and each table on its own or the one that its sheet tag names.
func (l Layout) WriteXLSX(out io.Writer) error {
	w, err := newWorkbook()
	if err != nil {
		return err
	}
	defer w.Close()
	if err := w.summary(l); err != nil {
		return err
	}
	tables := l.Tables
	for len(tables) > 0 {
		name := tables[0].sheetName()
		end := slices.IndexFunc(tables, func(t Table) bool { return t.sheetName() != name })
		if end < 0 {
			end = len(tables)
		}
		if err := w.sheet(name, tables[:end]); err != nil {
			return err
		}
		tables = tables[end:]
	}
	return w.Write(out)
}

func (t Table) sheetName() string {
	name := []rune(cmp.Or(t.Sheet, t.Label, "Rows"))
	return string(name[:min(len(name), excelize.MaxSheetNameLength)])
}

func newWorkbook() (*workbook, error) {
	w := &workbook{File: excelize.NewFile()}
	err := w.SetSheetName("Sheet1", summarySheet)
	style := func(s excelize.Style) int {
		id, failed := w.NewStyle(&s)
		err = errors.Join(err, failed)
		return id
	}
	// The indent keeps words clear of a number in the column before.
	left := &excelize.Alignment{Horizontal: "left", Indent: 1}
	right := &excelize.Alignment{Horizontal: "right"}
	heading := excelize.Style{
		Font:      &excelize.Font{Family: typeface, Bold: true, Color: "FFFFFF"},
		Fill:      excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"1F3A5F"}},
		Alignment: left,
	}
	w.heading = style(heading)
	heading.Alignment = right
	w.headingRight = style(heading)
	w.rupees = style(excelize.Style{CustomNumFmt: new(rupeeFormat)})
	w.date = style(excelize.Style{CustomNumFmt: new(dateFormat), Alignment: left})
	w.text = style(excelize.Style{Alignment: left})
	w.figure = style(excelize.Style{Alignment: right})
	w.title = style(excelize.Style{Font: &excelize.Font{Family: typeface, Bold: true, Size: 13}})
	w.wrapped = style(excelize.Style{
		Alignment: &excelize.Alignment{WrapText: true, Vertical: "top", Horizontal: "left", Indent: 1},
	})
	return w, err
}

func (w *workbook) cell(c Cell) any {
	switch v := c.Value.(type) {
	case money.Amount:
		return excelize.Cell{StyleID: w.rupees, Value: v.Decimal().InexactFloat64()}
	case money.Decimal:
		return v.InexactFloat64()
	case calendar.Date:
		return excelize.Cell{StyleID: w.date, Value: v.Time()}
	case string:
		if len(v) > widestColumn {
			return excelize.Cell{StyleID: w.wrapped, Value: v}
		}
		return excelize.Cell{StyleID: w.text, Value: v}
	}
	return c.Value
}

// rows writes a sheet from the top down, and keeps its first error.
type rows struct {
	*excelize.StreamWriter
	written int
	err     error
}

func (w *workbook) rows(name string, widths []int) (*rows, error) {
	if _, err := w.NewSheet(name); err != nil {
		return nil, err
	}
	err := errors.Join(
		w.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		w.SetPageLayout(name, &excelize.PageLayoutOptions{Orientation: new("landscape"), FitToHeight: new(0)}),
	)
	stream, failed := w.NewStreamWriter(name)
	err = errors.Join(err, failed)
	if err != nil {
		return nil, err
	}
	for i, width := range widths {
		err = errors.Join(err, stream.SetColWidth(i+1, i+1, float64(min(width, widestColumn)+3)))
	}
	return &rows{StreamWriter: stream}, err
}

func (r *rows) add(cells ...any) {
	r.written++
	if r.err == nil {
		first, _ := excelize.CoordinatesToCellName(1, r.written)
		r.err = r.SetRow(first, cells)
	}
}

func (w *workbook) summary(l Layout) error {
	r, err := w.rows(summarySheet, []int{widestColumn, 22})
	if err != nil {
		return err
	}
	for _, figure := range l.Figures {
		value := w.cell(figure.Cell)
		if figure.Cell.IsText() || value == nil {
			value = excelize.Cell{StyleID: w.figure, Value: figure.Cell.shown("unknown")}
		}
		r.add(w.cell(Cell{figure.Label}), value)
	}
	if len(l.Notes) > 0 {
		r.add()
		r.add(excelize.Cell{StyleID: w.title, Value: "Notes"})
	}
	for _, note := range l.Notes {
		r.add(excelize.Cell{StyleID: w.wrapped, Value: note})
	}
	return errors.Join(r.err, r.Flush())
}

func (w *workbook) sheet(name string, tables []Table) error {
	r, err := w.rows(name, widths(tables))
	if err != nil {
		return err
	}
	if len(tables) == 1 {
		r.err = r.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
		w.table(r, tables[0])
		return errors.Join(r.err, r.Flush())
	}
	for _, t := range tables {
		if t.Len() > 0 {
			r.add(excelize.Cell{StyleID: w.title, Value: t.Label})
			w.table(r, t)
			r.add()
		}
	}
	return errors.Join(r.err, r.Flush())
}

func (w *workbook) table(r *rows, t Table) {
	cells := make([]any, len(t.Columns))
	for i, column := range t.Columns {
		heading := excelize.Cell{StyleID: w.heading, Value: column.Label}
		for row := range min(t.Len(), sampledRows) {
			if t.Cell(row, column).isNumber() {
				heading.StyleID = w.headingRight
			}
		}
		cells[i] = heading
	}
	r.add(cells...)
	if t.Len() == 0 {
		r.add(w.cell(Cell{"None"}))
	}
	for row := range t.Len() {
		for i, column := range t.Columns {
			cells[i] = w.cell(t.Cell(row, column))
		}
		r.add(cells...)
	}
}

func widths(tables []Table) (widths []int) {
	for _, t := range tables {
		widths = append(widths, make([]int, max(0, len(t.Columns)-len(widths)))...)
		for i, column := range t.Columns {
			widths[i] = max(widths[i], len(column.Label))
			for row := range min(t.Len(), sampledRows) {
				// Capitals and a date's month take more room than digits.
				widths[i] = max(widths[i], utf8.RuneCountInString(t.Cell(row, column).shown(""))*6/5)
			}
		}
	}
	return widths
}
