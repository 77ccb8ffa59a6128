package web

import (
	"strconv"

	"agent-gateway/application/registry"
)

// pageOf is the numbered page of a list that the dashboard filters or sorts itself.
type pageOf[Row any] struct {
	Rows                  []Row
	Total, Previous, Next int
}

func paginate[Row any](v *visit, rows []Row) pageOf[Row] {
	const size = registry.DefaultPageSize
	asked, _ := strconv.Atoi(v.query.Get("page"))
	lastPage := (len(rows) + size - 1) / size
	number := max(1, min(asked, lastPage))
	page := pageOf[Row]{
		Rows:     rows[(number-1)*size : min(number*size, len(rows))],
		Total:    len(rows),
		Previous: number - 1,
	}
	if number*size < len(rows) {
		page.Next = number + 1
	}
	return page
}
