package registry_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

type trail []ports.AuditEvent

func (t *trail) Record(_ context.Context, event ports.AuditEvent) error {
	*t = append(*t, event)
	return nil
}

type query struct {
	Mode  string        `json:"mode"`
	Count int           `json:"count,omitempty"`
	Day   calendar.Date `json:"day,omitzero"`
	registry.Page
}

type numbers struct {
	registry.Paged
	Numbers []int `json:"numbers"`
}

type bench struct {
	*registry.Registry
	trail  trail
	now    time.Time
	runs   int
	caller access.Caller
}

func newBench(t *testing.T) *bench {
	b := &bench{now: time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC), caller: access.Caller{User: access.User{ID: 1}, Scopes: access.Scopes}}
	spec := registry.Spec{Name: "count", Scope: access.PortfolioRead, Cacheable: true, Choices: map[string][]string{"mode": {"ok", "fail", "panic"}}}
	count := registry.Define(spec, func(ctx context.Context, _ access.Caller, q query) (result numbers, err error) {
		if b.runs++; q.Mode == "fail" {
			return result, errors.New("password=hunter2")
		} else if q.Mode == "panic" {
			panic("password=hunter2")
		}
		items := make([]int, q.Count)
		for i := range items {
			items[i] = i
		}
		result.Numbers, result.Paged, err = registry.Paginate(ctx, q.Page, items, func(n *int) int { return *n })
		return result, err
	})
	var err error
	b.Registry, err = registry.New([]registry.Capability{count}, &b.trail, func() time.Time { return b.now })
	require.NoError(t, err)
	return b
}

func (b *bench) call(arguments string) (*registry.Result, error) {
	return b.Call(context.Background(), b.caller, "count", []byte(arguments))
}

func TestScopesThatCouldTradeAreRefused(t *testing.T) {
	for _, scope := range []access.Scope{"live:orders", "broker:token:read", "risk:override", "risk:override:all", "mode:live", "LIVE:x", ""} {
		tool := registry.Define(registry.Spec{Name: "x", Scope: scope}, func(context.Context, access.Caller, query) (numbers, error) { return numbers{}, nil })
		_, err := registry.New([]registry.Capability{tool}, new(trail), time.Now)
		assert.Error(t, err, scope)
	}
}

func TestEveryCallLeavesItsTrail(t *testing.T) {
	b := newBench(t)
	for _, mode := range []string{"ok", "fail", "panic"} {
		if _, err := b.call(`{"mode":"` + mode + `"}`); mode != "ok" {
			require.True(t, fault.Is(err, fault.Internal))
			assert.NotContains(t, err.Error(), "hunter2")
		}
	}
	b.caller.Scopes = []access.Scope{access.ResearchRead}
	_, err := b.call(`{"mode":"ok"}`)
	assert.True(t, fault.Is(err, fault.Forbidden), "a cached answer still needs the scope")

	var kinds []string
	for _, event := range b.trail {
		kinds = append(kinds, strings.TrimPrefix(string(event.Kind), "MCP_TOOL_"))
	}
	assert.Equal(t, "[INVOKED SUCCEEDED INVOKED FAILED INVOKED FAILED DENIED]", fmt.Sprint(kinds))
}

func TestBadArgumentsAreNamed(t *testing.T) {
	b := newBench(t)
	for arguments, want := range map[string]string{
		`[]`: "one JSON object", `{`: "one JSON object", ``: "mode is required; use one of: ok, fail, panic",
		`{"mode":"x"}`: `mode: "x" is not known`, `{"mode":"ok","Count":1}`: `no argument "Count"`, `{"mode":"ok","count":"1"}`: "count: must be of type integer",
		`{"mode":"ok","day":"1/2/2024"}`: "day: ", `{"mode":"ok","limit":0}`: "limit: must be from 1", `{"mode":"ok","cursor":"x"}`: "cursor: ",
		`{"mode":"ok","cursor":"\u0000"}`: "NUL", `{"mode":"` + strings.Repeat("x", 70_000) + `"}`: "over the limit",
	} {
		_, err := b.call(arguments)
		assert.ErrorContains(t, err, want)
	}
	_, err := b.call(`{"mode":"OK","day":"","count":null}`)
	assert.NoError(t, err)
}

func TestPagesCoverAListOnceOrSayThatItChanged(t *testing.T) {
	b := newBench(t)
	var seen []int
	for cursor := new(""); cursor != nil; {
		result, err := b.call(`{"mode":"ok","count":120,"cursor":"` + *cursor + `"}`)
		require.NoError(t, err)
		page := result.Value.(numbers)
		if seen, cursor = append(seen, page.Numbers...), page.NextCursor; cursor != nil {
			assert.Len(t, page.Numbers, registry.DefaultPageSize)
			_, err = b.call(`{"mode":"ok","count":121,"cursor":"` + *cursor + `"}`)
			assert.ErrorContains(t, err, "has changed")
		}
	}
	assert.Len(t, seen, 120)
	assert.IsIncreasing(t, seen)
}

func TestAnAnswerIsReusedOnlyWhileAllThatItDependsOnStands(t *testing.T) {
	b := newBench(t)
	for i, change := range []func(){
		func() {}, func() { b.caller.User.ID++ }, func() { b.caller.User.Revision.Own++ },
		func() { b.caller.User.Revision.Common++ }, func() { b.now = b.now.AddDate(0, 0, 1) },
	} {
		change()
		for range 2 {
			_, err := b.call(`{"mode":"ok"}`)
			require.NoError(t, err)
		}
		assert.Equal(t, i+1, b.runs)
	}
}
