package nse

import (
	"bytes"
	"encoding/xml"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// filing is an XBRL instance. Everything in it goes by local name, since each taxonomy has its own namespaces.
type filing struct {
	Contexts []xbrlContext `xml:"context"`
	Facts    []struct {
		XMLName xml.Name
		Context string `xml:"contextRef,attr"`
		Value   string `xml:",chardata"`
	} `xml:",any"`

	byContext map[string]elements
}

type xbrlContext struct {
	ID       string     `xml:"id,attr"`
	Start    string     `xml:"period>startDate"`
	End      string     `xml:"period>endDate"`
	Instant  string     `xml:"period>instant"`
	Scenario dimensions `xml:"scenario"`
	Segment  dimensions `xml:"entity>segment"`
}

type dimensions struct {
	Explicit []struct {
		Axis   string `xml:"dimension,attr"`
		Member string `xml:",chardata"`
	} `xml:"explicitMember"`
	Typed []struct{} `xml:"typedMember"`
}

func (c xbrlContext) dimensions() int {
	return len(c.Scenario.Explicit) + len(c.Scenario.Typed) + len(c.Segment.Explicit) + len(c.Segment.Typed)
}

// member returns the context's member on an axis, if that is its only dimension.
func (c xbrlContext) member(axis string) string {
	explicit := append(c.Scenario.Explicit, c.Segment.Explicit...)
	if c.dimensions() != 1 || len(explicit) != 1 || localName(explicit[0].Axis) != axis {
		return ""
	}
	return localName(explicit[0].Member)
}

func localName(qualified string) string {
	return strings.TrimSpace(qualified[strings.LastIndexByte(qualified, ':')+1:])
}

func parseFiling(content []byte) (*filing, error) {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = charset.NewReaderLabel
	if utf8.Valid(content) { // re-saved, whatever it still declares
		decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	}
	f := &filing{byContext: map[string]elements{}}
	if err := decoder.Decode(f); err != nil {
		return nil, err
	}
	for _, fact := range f.Facts {
		if f.byContext[fact.Context] == nil {
			f.byContext[fact.Context] = elements{}
		}
		f.byContext[fact.Context][fact.XMLName.Local] = strings.TrimSpace(fact.Value)
	}
	return f, nil
}

// text returns the first fact of a name in any context:
// 2022 files state their identity in contexts that they never define.
func (f *filing) text(name string) string {
	for _, fact := range f.Facts {
		if fact.XMLName.Local == name {
			return strings.TrimSpace(fact.Value)
		}
	}
	return ""
}

func (f *filing) subject() instrument.Identity {
	subject := instrument.Identity{
		Provider: source.NSE,
		Symbol:   strings.ToUpper(f.text("Symbol")),
		Name:     f.text("NameOfTheCompany"),
	}
	if isin := instrument.ISIN(strings.ToUpper(f.text("ISIN"))); isin.WellFormed() {
		subject.ISIN = isin
	}
	return subject
}

// elements holds the facts of one context by name.
type elements map[string]string

// get returns the first of the named elements that is filed.
// Values are whole rupees, whatever rounding the file declares.
func (e elements) get(names ...string) figures.Number {
	for _, name := range names {
		if text := e[name]; text != "" {
			if n := figures.Parse(text); n.Known {
				n.Field = name
				return n
			}
		}
	}
	return figures.Number{}
}
