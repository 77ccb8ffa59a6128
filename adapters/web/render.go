package web

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
)

//go:embed templates
var templateFiles embed.FS

// parsed holds each page's templates, from its first use.
var parsed sync.Map

func templatesOf(page string) (*template.Template, error) {
	if held, is := parsed.Load(page); is {
		return held.(*template.Template), nil
	}
	// A page's own file comes last, after the one that its section shares.
	section, _, _ := strings.Cut(page, "-")
	set, err := template.New(page).Funcs(functions).ParseFS(templateFiles,
		"templates/layout.html", "templates/parts.html", "templates/"+section+".html", "templates/"+page+".html")
	if err == nil {
		parsed.Store(page, set)
	}
	return set, err
}

func (v *visit) show(page string, shown named) error {
	return v.render(http.StatusOK, page, "layout", shown)
}

func (v *visit) render(status int, page, part string, shown named) error {
	if v.failed != nil {
		return v.failed
	}
	set, err := templatesOf(page)
	if err != nil {
		return err
	}
	shown["User"] = v.caller.User.Name
	shown["Here"] = place{v.r.URL.Path, v.query}
	shown["CanRefresh"] = v.Refresher != nil
	var html bytes.Buffer
	if err := set.ExecuteTemplate(&html, part, shown); err != nil {
		return fmt.Errorf("rendering %s: %w", page, err)
	}
	if v.keepAs != nil && html.Len()+len(v.keepAs.address) <= cachedPageBytes {
		v.pages.Add(*v.keepAs, bytes.Clone(html.Bytes()))
	}
	v.send(status, html.Bytes())
	return nil
}

func (v *visit) send(status int, html []byte) {
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.Header().Set("Content-Length", strconv.Itoa(len(html)))
	v.w.WriteHeader(status)
	_, _ = v.w.Write(html) // The browser has gone.
}

const (
	cachedPages     = 64
	cachedPageBytes = 256 << 10
)

type pageKey struct {
	user    access.User
	today   calendar.Date
	address string
}

// cached is for a page that depends only on its address, the user's revision and the date, as a cacheable tool does.
// Without it, drawing a page would cost many times the cached calls behind it.
func cached(next handler) handler {
	return func(v *visit) error {
		key := pageKey{v.caller.User, v.Clock.Today(), v.r.URL.RequestURI()}
		if html, held := v.pages.Get(key); held {
			v.send(http.StatusOK, html)
			return nil
		}
		v.keepAs = &key
		return next(v)
	}
}

// place is the page's own address, from which templates make others.
type place struct {
	Path  string
	Query url.Values
}

// Under reports whether the page is in the section at path.
func (p place) Under(path string) bool { return p.Path == path || strings.HasPrefix(p.Path, path+"/") }

// With returns the address with pairs of a name and a value set, from its first page.
func (p place) With(pairs ...any) string {
	query := url.Values{}
	maps.Copy(query, p.Query)
	query.Del("cursor")
	query.Del("page")
	for i := 0; i+1 < len(pairs); i += 2 {
		query.Set(text(pairs[i]), text(pairs[i+1]))
	}
	return p.Path + "?" + query.Encode()
}
