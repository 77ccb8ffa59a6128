package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"agent-gateway/application/fixes"
	"agent-gateway/application/taxes"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/shared/english"
)

// fixForm is one of the gaps report's ledger rows, as a form.
type fixForm struct {
	Symbol, ISIN string
	Reason, Why  string
	// Known is the row's other cells, which the form sends as they are.
	Known map[string]string
	Asked []askedField
}

type askedField struct {
	Name, Label, Hint string
	IsDate, Optional  bool
	Choices           []string
}

var askedLabels = map[string]string{
	"stt_paid":        "STT paid",
	"actions_checked": "The ledger has every bonus and split",
	"no_trades":       "There were no other trades",
	"fmv_2018":        "Value on 31 Jan 2018",
}

// gapList is how a page offers to close some gaps: a form for each row, and advice for those that no row closes.
type gapList struct {
	Forms  []fixForm
	Advice []fixAdvice
}

func gapListOfYear(gaps taxes.Gaps, taxpayer string) (list gapList) {
	for _, row := range gaps.Rows {
		list.Forms = append(list.Forms, fixFormOf(fixes.RowToFill{Row: row.Row, Asks: row.Fields}, row.Details))
	}
	for _, details := range gaps.WithoutRows {
		list.Advice = append(list.Advice, fixAdviceOf(details, taxpayer))
	}
	return list
}

// gapListOf offers each gap's first row. The next one takes its place once that is saved.
func gapListOf(unresolved []fixes.Unresolved) (list gapList) {
	for _, item := range unresolved {
		if len(item.Rows) == 0 {
			list.Advice = append(list.Advice, fixAdviceOf(item.Details, ""))
		} else {
			list.Forms = append(list.Forms, fixFormOf(item.Rows[0], item.Details))
		}
	}
	return list
}

func fixFormOf(row fixes.RowToFill, details fixes.Details) fixForm {
	form := fixForm{
		Symbol: row.Symbol,
		ISIN:   row.ISIN,
		Reason: details.Code.Reason().String(),
		Why:    details.Advice.In(pageVoice{}),
		Known:  map[string]string{},
	}
	for _, column := range row.FilledColumns() {
		at := slices.IndexFunc(row.Asks, func(field gap.Field) bool { return field.Name == column })
		if at < 0 {
			form.Known[column] = row.Cell(column)
		} else {
			form.Asked = append(form.Asked, askFor(row.Asks[at]))
		}
	}
	return form
}

func askFor(field gap.Field) askedField {
	asked := askedField{
		Name:     field.Name,
		Label:    cmp.Or(askedLabels[field.Name], words(field.Name)),
		Hint:     field.Hint,
		IsDate:   field.Kind == gap.Date,
		Optional: field.Optional,
		Choices:  field.Choices,
	}
	if field.Kind == gap.AssetClass {
		// The label says all that the hint would.
		asked.Hint = ""
	}
	return asked
}

// fixAdvice is a gap that no row closes, with a link for each step that has a page.
type fixAdvice struct {
	Reason, Text string
	Links        []stepLink
}

type stepLink struct{ Label, URL string }

func fixAdviceOf(details fixes.Details, taxpayer string) fixAdvice {
	advice := fixAdvice{Reason: details.Code.Reason().String(), Text: details.Advice.In(pageVoice{})}
	for _, step := range details.Steps {
		query := url.Values{"fy": {step.Year.String()}, "taxpayer": {taxpayer}}.Encode()
		switch step.Action {
		case gap.SetProfile:
			advice.Links = append(advice.Links, stepLink{"Open the profile", "/tax/profile?" + query})
		case gap.CompleteYear:
			advice.Links = append(advice.Links, stepLink{"Open FY " + step.Year.String(), "/tax?" + query})
		case gap.UndoImport, gap.ImportFile:
			advice.Links = append(advice.Links, stepLink{"Open Import", "/import"})
		}
	}
	return advice
}

// pageVoice words a fix's steps for someone who has the dashboard and no terminal.
type pageVoice struct{}

// Do implements fixes.Voice.
func (v pageVoice) Do(step gap.Step, taxpayer string) string {
	switch step.Action {
	case gap.Refresh:
		return "refresh the market data"
	case gap.UndoImport:
		return "undo its import"
	case gap.SetProfile:
		return "enter " + v.Where(step, taxpayer)
	}
	return "open " + v.Where(step, taxpayer)
}

// Where implements fixes.Voice.
func (pageVoice) Where(step gap.Step, _ string) string {
	switch step.Action {
	case gap.CompleteYear:
		return "the Tax page of FY " + step.Year.String()
	case gap.SetProfile:
		var names []string
		for _, field := range step.Fields {
			names = append(names, english.Words(field.Name))
		}
		return fmt.Sprintf("the %s in the profile of FY %s", strings.Join(names, ", "), step.Year)
	}
	return "the Import page"
}

func closeGap(v *visit) error {
	if err := v.importRow("Gap closed by hand"); err != nil {
		return err
	}
	return v.done("Saved. You can undo it under Import.", "")
}
