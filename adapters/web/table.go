package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"agent-gateway/adapters/shared/tabulate"
	"agent-gateway/domain/shared/calendar"
)

// grid is any list of rows, ready for the template "table".
type grid struct {
	Caption string
	Heads   []cell
	Rows    [][]cell
}

type cell struct{ Text, Class, Badge, Link string }

// tableOf lays out the columns named, each as "json_name:style:Heading", of which only the name is needed.
// A style is words, badge, gain, percent, price, link, name or prose. A column with nothing in it is left out.
func tableOf(caption string, rows any, columns ...string) (grid, error) {
	table := tabulate.Of(rows).Tables[0]
	g := grid{Caption: caption, Rows: make([][]cell, table.Len())}
	for _, asked := range columns {
		name, rest, _ := strings.Cut(asked, ":")
		style, heading, _ := strings.Cut(rest, ":")
		at := slices.IndexFunc(table.Columns, func(c tabulate.Column) bool { return c.Name == name })
		if at < 0 {
			return g, fmt.Errorf("%T has no column %s", rows, name)
		}
		head := cell{Text: cmp.Or(heading, table.Columns[at].Label)}
		used := false
		cells := make([]cell, table.Len())
		for row := range cells {
			value := table.Cell(row, table.Columns[at])
			cells[row] = cellOf(value, style)
			used = used || cells[row].Text != unknown
			if strings.HasPrefix(cells[row].Class, "num") {
				head.Class = "num"
			}
		}
		if !used {
			continue
		}
		g.Heads = append(g.Heads, head)
		for row, c := range cells {
			c.Class = cmp.Or(c.Class, head.Class)
			g.Rows[row] = append(g.Rows[row], c)
		}
	}
	return g, nil
}

func cellOf(value tabulate.Cell, style string) cell {
	written := value.String()
	_, isDate := value.Value.(calendar.Date)
	if isDate || written == "" {
		return cell{Text: day(value.Value)}
	}
	switch style {
	case "words":
		return cell{Text: words(written)}
	case "badge":
		return cell{Text: words(written), Badge: "badge " + mood(written)}
	case "gain":
		return cell{Text: number(value.Value), Class: "num " + tone(value.Value)}
	case "percent":
		return cell{Text: percent(value.Value), Class: "num"}
	case "price":
		return cell{Text: price(value.Value), Class: "num"}
	case "name", "prose":
		return cell{Text: written, Class: style}
	case "link":
		address, err := url.Parse(written)
		if err == nil && address.Host != "" && strings.HasPrefix(address.Scheme, "http") {
			return cell{Text: address.Hostname(), Link: written}
		}
	}
	if moment, err := time.Parse(time.RFC3339, written); err == nil {
		return cell{Text: day(moment)}
	}
	if value.IsText() {
		return cell{Text: written}
	}
	return cell{Text: number(value.Value), Class: "num"}
}
