package table_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

func archive(t testing.TB, parts map[string]string) []byte {
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	for name, text := range parts {
		part, err := w.Create(name)
		require.NoError(t, err)
		_, err = part.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return content.Bytes()
}

// workbook has one sheet for each string of rows.
func workbook(t testing.TB, sheets ...string) []byte {
	const main, relations = "http://schemas.openxmlformats.org/spreadsheetml/2006/main", "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	parts := map[string]string{}
	var listed, related string
	for i, rows := range sheets {
		listed += fmt.Sprintf(`<sheet name="S%d" sheetId="%[1]d" r:id="r%[1]d"/>`, i+1)
		related += fmt.Sprintf(`<Relationship Id="r%d" Type="%s/worksheet" Target="worksheets/sheet%[1]d.xml"/>`, i+1, relations)
		parts[fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1)] = `<worksheet xmlns="` + main + `"><sheetData>` + rows + `</sheetData></worksheet>`
	}
	const begin, end = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`, `</Relationships>`
	parts["_rels/.rels"] = begin + `<Relationship Id="r" Type="` + relations + `/officeDocument" Target="xl/workbook.xml"/>` + end
	parts["xl/_rels/workbook.xml.rels"] = begin + related + end
	parts["xl/workbook.xml"] = `<workbook xmlns="` + main + `" xmlns:r="` + relations + `"><sheets>` + listed + `</sheets></workbook>`
	return archive(t, parts)
}

func TestAWorkbookGivesWhatItsCellsShow(t *testing.T) {
	sheets, err := table.Open(ports.File{Name: "f.xlsx", Content: workbook(t, `
		<row r="2"><c r="B2" t="str"><v>Day</v></c><c r="C2" t="str"><v>Price</v></c></row>
		<row r="5"><c r="B5"><v>45397.5</v></c><c r="C5"><v>148.44999999999999</v></c></row>
		<row r="6"><c r="B6"><v>45398</v></c><c r="C6" t="e"><v>#N/A</v></c></row>`)})
	require.NoError(t, err)
	var rows []string
	err = sheets[0].Find("day").Rows(t.Context(), func(row *table.Row) {
		rows = append(rows, fmt.Sprint(row.Date("day"), row.Time("day"), row.Decimal("price")))
	})
	assert.Equal(t, "2024-04-15 12:00:00 148.45", rows[0])
	assert.EqualError(t, err, `f.xlsx, sheet "S1", row 6, column price: "#N/A" is not a number`)
}

func TestBombsAreRefused(t *testing.T) {
	var farRight strings.Builder
	for row := 1; row < 3000; row++ {
		fmt.Fprintf(&farRight, `<row r="%d"><c r="AMI%[1]d"><v>1</v></c></row>`, row)
	}
	const farDown = `<row r="1048576"/>`
	for name, content := range map[string][]byte{
		"padding":     workbook(t, strings.Repeat(" ", 8<<20)),
		"blank cells": workbook(t, farRight.String()),
		"blank rows":  workbook(t, farDown, farDown, farDown, farDown, farDown),
	} {
		_, err := table.Open(ports.File{Name: "f.xlsx", Content: content})
		assert.True(t, fault.Is(err, fault.TooLarge), "%s: %v", name, err)
	}
}

func TestTextPastTheLimitsIsRefusedBeforeItIsRead(t *testing.T) {
	for _, rows := range []string{strings.Repeat("1,2\n", table.MaxRows+1), strings.Repeat(",", 2<<20), strings.Repeat("1,", table.MaxColumns+1)} {
		values, err := each(t, "a,b\n"+rows, "a", func(*table.Row) any { return nil })
		assert.True(t, fault.Is(err, fault.TooLarge), err)
		assert.Empty(t, values)
	}
}

func TestAWorkbookThatCannotBeOpenedSaysWhy(t *testing.T) {
	_, err := table.Open(ports.File{Name: "f.xlsx", Content: workbook(t, "")[:200]})
	assert.ErrorContains(t, err, "f.xlsx is damaged or cut short")
	_, err = table.Open(ports.File{Name: "f.xls", Content: []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")})
	assert.ErrorContains(t, err, "old or locked Excel file")
}
