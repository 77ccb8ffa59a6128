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
		next := Word{
			Text:   string(char),
			Left:   float64(box.Rect.Left),
			Right:  float64(box.Rect.Right),
			Bottom: float64(box.Rect.Bottom),
		}
		if open != nil && math.Abs(next.Left-open.Right) < near && math.Abs(next.Bottom-open.Bottom) < near {
			open.Text += next.Text
			open.Right = next.Right
			continue
		}
		// Text that is not level is dropped: a stamp up the margin would add a word to each line that it crosses.
		angle, err := reader.FPDFText_GetCharAngle(&requests.FPDFText_GetCharAngle{
			TextPage: text.TextPage,
			Index:    index,
		})
		if err != nil {
			return nil, err
		}
		open = nil
		if math.Cos(float64(angle.CharAngle)) > 0.99 {
			words = append(words, next)
			open = &words[len(words)-1]
		}
	}
	return words, nil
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
