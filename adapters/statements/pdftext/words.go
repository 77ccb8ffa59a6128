package pdftext

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// Word is a run of characters without a space. Places are in points from the page's lower left corner.
type Word struct {
	Text                string
	Left, Right, Bottom float64
}

// Line is the words of one height, from the left.
type Line struct {
	Page  int
	Words []Word
}

func (l Line) String() string {
	texts := make([]string, len(l.Words))
	for i, word := range l.Words {
		texts[i] = word.Text
	}
	return strings.Join(texts, " ")
}

// near is the distance within which two characters touch, or two words share a line.
const near = 2.0

var errCrowded = errors.New("too many characters")

func pageWords(reader pdfium.Pdfium, page requests.Page) (words []Word, err error) {
	text, err := reader.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return nil, err
	}
	defer func() {
		_, unclosed := reader.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text.TextPage})
		err = cmp.Or(err, unclosed)
	}()
	count, err := reader.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text.TextPage})
	if err != nil {
		return nil, err
	}
	if count.Count > maxCharsPerPage {
		return nil, errCrowded
	}
	var open *Word
	// slant is how far the open word leans to the right for each point of its height.
	var slant float64
	for index := range count.Count {
		code, err := reader.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text.TextPage, Index: index})
		if err != nil {
			return nil, err
		}
		char := printed(code.Unicode)
		if !unicode.IsGraphic(char) || unicode.IsSpace(char) {
			open = nil
			continue
		}
		box, err := reader.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{
			TextPage: text.TextPage,
			Index:    index,
		})
		if err != nil {
			return nil, err
		}
		next := upright(char, box.Rect, slant)
		if open != nil && math.Abs(next.Left-open.Right) < near && math.Abs(next.Bottom-open.Bottom) < near {
			open.Text += next.Text
			open.Right = next.Right
			continue
		}
		placed, err := reader.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: text.TextPage, Index: index})
		if err != nil {
			return nil, err
		}
		open = nil
		// Text that is not level is dropped: a stamp up the margin would add a word to each line that it crosses.
		if isLevel(placed.Matrix) {
			slant = float64(placed.Matrix.C / placed.Matrix.D)
			words = append(words, upright(char, box.Rect, slant))
			open = &words[len(words)-1]
		}
	}
	return words, nil
}

// isLevel reports whether the baseline runs from left to right. The letters on it may lean, as italics do.
func isLevel(matrix structs.FPDF_FS_MATRIX) bool {
	baseline := math.Atan2(float64(matrix.B), float64(matrix.A))
	return math.Cos(baseline) > 0.99 && matrix.D != 0
}

// upright measures a character along its foot, since the top of a leaning one overhangs its neighbour.
func upright(char rune, box structs.FPDF_FS_RECTF, slant float64) Word {
	overhang := slant * float64(box.Top-box.Bottom)
	return Word{
		Text:   string(char),
		Left:   float64(box.Left) - min(overhang, 0),
		Right:  float64(box.Right) - max(overhang, 0),
		Bottom: float64(box.Bottom),
	}
}

// printed undoes PDFium's marking of a hyphen that ends a line.
func printed(code uint) rune {
	if code == 2 || code == 0xfffe || code == 0xad {
		return '-'
	}
	return rune(code)
}

func intoLines(page int, words []Word) (lines []Line) {
	slices.SortStableFunc(words, func(a, b Word) int { return cmp.Compare(b.Bottom, a.Bottom) })
	for len(words) > 0 {
		end := 1
		for end < len(words) && words[0].Bottom-words[end].Bottom < near {
			end++
		}
		line := words[:end:end]
		slices.SortStableFunc(line, func(a, b Word) int { return cmp.Compare(a.Left, b.Left) })
		// Some programs embolden a word by printing it twice.
		line = slices.CompactFunc(line, func(a, b Word) bool {
			return a.Text == b.Text && math.Abs(a.Left-b.Left) < near
		})
		lines = append(lines, Line{page, line})
		words = words[end:]
	}
	return lines
}
