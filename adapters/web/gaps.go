package web

import (
	"strings"

	"agent-gateway/adapters/shared/tabulate"
	"agent-gateway/application/taxes"
	"agent-gateway/domain/shared/instrument"
)

// fixForm is one of the gaps report's ledger rows, with a field for each <placeholder>.
type fixForm struct {
	taxes.FixRow
	Reason, Why string
	Known       map[string]string
	Asked       []askedField
}

type askedField struct {
	Name, Label, Hint string
	IsDate, Optional  bool
	Choices           []string
}

var askedLabels = map[string]string{
	"stt_paid":        "STT paid",
	"actions_checked": "The ledger has every bonus and split",
	"fmv_2018":        "Value on 31 Jan 2018",
}

func fixForms(rows []taxes.FixRow) []fixForm {
	forms := make([]fixForm, len(rows))
	table := tabulate.Of(rows).Tables[0]
	for i, row := range rows {
		forms[i] = fixForm{FixRow: row, Known: map[string]string{}}
		forms[i].Reason, forms[i].Why, _ = strings.Cut(row.Note, ": ")
		for _, column := range table.Columns {
			value := table.Cell(i, column).String()
			switch {
			case value == "" || column.Name == "note":
			case isPlaceholder(column.Name, value):
				forms[i].Asked = append(forms[i].Asked, ask(column.Name, strings.Trim(value, "<>")))
			default:
				forms[i].Known[column.Name] = value
			}
		}
	}
	return forms
}

// isPlaceholder is false of the user's own names, whatever they look like.
func isPlaceholder(column, value string) bool {
	return column != "symbol" && column != "account" && column != "taxpayer" && strings.HasPrefix(value, "<") &&
		strings.HasSuffix(value, ">")
}

func ask(column, hint string) askedField {
	field := askedField{
		Name:     column,
		Label:    words(column),
		IsDate:   column == "date",
		Optional: strings.HasSuffix(hint, "blank"),
	}
	if label, has := askedLabels[column]; has {
		field.Label = label
	}
	if column == "asset_class" {
		field.Choices = each(instrument.Classes, itself)
		return field
	}
	if strings.HasPrefix(hint, "yes") || column == "type" || column == "acquisition" {
		for choice := range strings.SplitSeq(hint, " or ") {
			if !strings.HasSuffix(choice, "blank") {
				field.Choices = append(field.Choices, strings.Fields(choice)[0])
			}
		}
	}
	if field.Choices == nil || strings.Count(hint, " ") > 2 {
		field.Hint = hint
	}
	return field
}

func closeGap(v *visit) error {
	if err := v.importRow("Gap closed by hand"); err != nil {
		return err
	}
	return v.done("Saved. You can undo it under Import.", "")
}
