package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"

	"github.com/xuri/excelize/v2"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// A real workbook unpacks to about ten times its size.
const maxUnzipRatio = 100

// openWorkbook returns no sheets for an archive that is not a workbook.
func openWorkbook(file ports.File) (sheets []*Sheet, err error) {
	damaged := func(cause error) error {
		return fault.New(fault.Invalid, "%s is damaged or cut short (%v); download it again", file.Name, cause)
	}
	archive, err := zip.NewReader(bytes.NewReader(file.Content), int64(len(file.Content)))
	if err != nil {
		return nil, damaged(err)
	}
	if !slices.ContainsFunc(archive.File, func(part *zip.File) bool { return part.Name == "xl/workbook.xml" }) {
		return nil, nil
	}
	limit := min(maxUnzipBytes, uint64(len(file.Content))*maxUnzipRatio+1<<20)
	left := limit
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return nil, fault.New(fault.TooLarge,
				"%s unpacks to more than the limit of %d MB for a file of its size; save it as CSV",
				file.Name, limit>>20)
		}
		left -= part.UncompressedSize64
	}
	defer func() {
		if recover() != nil {
			sheets = nil
			err = damaged(errors.New("its parts do not fit together"))
		}
	}()
	// With equal limits nothing is unpacked into temporary files.
	book, err := excelize.OpenReader(bytes.NewReader(file.Content), excelize.Options{
		RawCellValue:      true,
		UnzipSizeLimit:    int64(limit),
		UnzipXMLSizeLimit: int64(limit),
	})
	if err != nil {
		return nil, damaged(err)
	}
	defer book.Close()
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, damaged(err)
	}
	// Blank rows and cells take no bytes in the file, so a small one could otherwise fill the memory with them.
	room := room{rows: 2 * MaxRows, cells: int(limit-left)/2 + 1<<20}
	for _, name := range book.GetSheetList() {
		sheet := &Sheet{
			File:      file.Name,
			SavedOn:   file.SavedOn,
			DateOrder: file.DateOrder,
			Name:      name,
			epoch1904: properties.Date1904 != nil && *properties.Date1904,
		}
		err := sheet.load(book, &room)
		if fault.Is(err, fault.TooLarge) {
			return nil, err
		} else if err != nil {
			return nil, damaged(err)
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// room is what a whole workbook may still hold.
type room struct{ rows, cells int }

func (s *Sheet) load(book *excelize.File, room *room) error {
	rows, err := book.Rows(s.Name)
	if err != nil {
		return err
	}
	defer rows.Close()
	for number := 0; rows.Next(); number++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return err
		}
		room.rows--
		room.cells -= len(cells)
		if len(cells) > MaxColumns || room.rows < 0 || room.cells < 0 {
			return s.tooLarge()
		}
		if len(cells) > 0 {
			blankRows := make([][]string, number-len(s.cells))
			s.cells = append(s.cells, blankRows...)
			s.cells = append(s.cells, cells)
		}
	}
	return rows.Error()
}
