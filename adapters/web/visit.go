package web

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"agent-gateway/adapters/shared/httpstatus"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/money"
)

// visit is one request.
type visit struct {
	*Dashboard
	w      http.ResponseWriter
	r      *http.Request
	ctx    context.Context
	query  url.Values
	caller access.Caller
	// failed is the first tool's error. Later calls are skipped, and no page is shown.
	failed error
}

// named holds a tool's arguments, or what a template shows.
type named map[string]any

// whole as a call's limit asks for every row.
const whole = -1

// try calls a tool as the user.
func try[Result any](v *visit, tool string, arguments named) (value Result, err error) {
	ctx := v.ctx
	if arguments["limit"] == whole {
		ctx = registry.Unpaged(ctx)
		arguments["limit"] = nil
	}
	encoded, err := json.Marshal(arguments)
	if err != nil {
		return value, err
	}
	result, err := v.Tools.Call(ctx, v.caller, tool, encoded)
	if err != nil {
		return value, err
	}
	if pointer, is := result.Value.(*Result); is {
		return *pointer, nil
	}
	return result.Value.(Result), nil
}

// call is try for a result that the page cannot do without.
func call[Result any](v *visit, tool string, arguments named) (value Result) {
	if v.failed == nil {
		value, v.failed = try[Result](v, tool, arguments)
	}
	return value
}

func report[Result any](v *visit, kind string, arguments named) Result {
	arguments["report_type"] = kind
	return call[Result](v, reports.ToolName, arguments)
}

// given passes on some of the query's values as arguments.
func (v *visit) given(names ...string) named {
	arguments := named{}
	for _, name := range names {
		arguments[name] = strings.TrimSpace(v.query.Get(name))
	}
	return arguments
}

func (n named) and(name string, value any) named {
	n[name] = value
	return n
}

const maxFormBytes = 64 << 10

// form reads a POST's fields before next.
func form(next handler) handler {
	return func(v *visit) error {
		v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxFormBytes)
		if v.r.ParseForm() != nil {
			return fault.New(fault.TooLarge, "The form is malformed, or over the limit of %d KB.", maxFormBytes>>10)
		}
		return next(v)
	}
}

func (v *visit) field(name string) string { return strings.TrimSpace(v.r.PostForm.Get(name)) }

func (v *visit) byHTMX() bool { return v.r.Header.Get("HX-Request") != "" }

// done ends a change. The browser shows the message at the next address or, if that is blank, on the same page anew.
// The message goes in a header, so it is ASCII and holds nothing of the user's.
func (v *visit) done(message, next string) error {
	// It leads only to a page of ours, whatever the request said.
	to, err := url.Parse(cmp.Or(next, v.r.Referer()))
	if err != nil || v.routes[to.Path].get == nil {
		to = &url.URL{Path: "/"}
	}
	next = (&url.URL{Path: to.Path, RawQuery: to.RawQuery, Fragment: to.Fragment}).String()
	if !v.byHTMX() {
		http.Redirect(v.w, v.r, next, http.StatusSeeOther)
		return nil
	}
	event, err := json.Marshal(named{"done": named{"message": message, "next": next}})
	if err == nil {
		v.w.Header().Set("HX-Trigger", string(event))
		v.w.WriteHeader(http.StatusNoContent)
	}
	return err
}

// refuse shows an error: beside the form, which keeps what was typed, or else as a page.
func (v *visit) refuse(err error) {
	shown := fault.From(err)
	if fault.IsOurs(err) && v.ctx.Err() == nil {
		slog.Error("page failed", "path", v.r.URL.Path, "cause", err)
	}
	v.failed = nil
	page := "problem"
	part := "layout"
	if v.byHTMX() {
		v.w.Header().Set("HX-Retarget", "#toast")
		v.w.Header().Set("HX-Reselect", ".toast")
		v.w.Header().Set("HX-Reswap", "innerHTML")
		part = "toast"
	} else if v.caller.User.Name == "" {
		page = "signin"
	}
	if err := v.render(httpstatus.Of(shown.Kind), page, part, named{
		"Problem":   shown.Message,
		"CanSignIn": v.Realm != nil,
	}); err != nil {
		http.Error(v.w, shown.Message, http.StatusInternalServerError)
	}
}

// amount reads a field of rupees as people type them. It is nil if the field is blank.
func (v *visit) amount(name string) (*money.Decimal, error) {
	if v.field(name) == "" {
		return nil, nil
	}
	value, err := money.ParseTyped(v.field(name))
	if err != nil {
		return nil, fault.New(fault.Invalid, "%s: %v.", words(name), err)
	}
	return &value, nil
}
