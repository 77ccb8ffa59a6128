package table

import (
	"slices"
	"strings"
	"unicode"
)

type ownRow struct {
	number int
	cells  []string
}

// Section returns a table with no rows yet, for a format that says itself which rows belong together.
func (s *Sheet) Section(title string, headings []string) *Table {
	t := s.Under(0, headings)
	t.Title = title
	t.own = []ownRow{}
	return t
}

// Add gives a Section its next row.
func (t *Table) Add(number int, cells []string) {
	t.own = append(t.own, ownRow{number, slices.Clone(cells)})
}

// Sections splits a sheet that stacks titled tables, and returns those that have the required columns.
// A row of data holds a number. A row of words alone is a title if it is one cell, and else a header.
// It reads the whole sheet, so recognise the file first.
func (s *Sheet) Sections(required ...string) (sections []*Table, err error) {
	var title string
	var current *Table
	err = s.Each(func(number int, cells []string) bool {
		words, others := wordsAndOthers(cells)
		switch {
		case words == 1 && others == 0:
			title = strings.TrimSpace(cells[slices.IndexFunc(cells, filled)])
		case words > 1 && others == 0:
			current = s.Section(title, cells)
			if current.Has(required...) {
				sections = append(sections, current)
			} else {
				current = nil
			}
		case others > 0 && current != nil:
			current.Add(number, cells)
		}
		return true
	})
	return sections, err
}

func wordsAndOthers(cells []string) (words, others int) {
	for _, cell := range cells {
		cell = unwrap(cell)
		if !filled(cell) {
			continue
		}
		if digits, _ := unsigned(cell); strings.ContainsFunc(digits, unicode.IsLetter) {
			words++
		} else {
			others++
		}
	}
	return words, others
}

// Size is about how many rows there are.
func (t *Table) Size() int {
	if t.own != nil {
		return len(t.own)
	}
	return t.Sheet.Size()
}
