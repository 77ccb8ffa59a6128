package registry_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/audit"
	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
)

// smallDisk has room for so many more lines.
type smallDisk struct {
	strings.Builder
	room int
}

func (d *smallDisk) Write(line []byte) (int, error) {
	if d.room == 0 {
		return 0, errors.New("no space left")
	}
	d.room--
	return d.Builder.Write(line)
}

func TestACallThatCannotBeAuditedIsRefused(t *testing.T) {
	worked := 0
	spec := registry.Spec{Name: "count", Scope: access.PortfolioRead, Cacheable: true}
	tool := registry.Define(spec, func(context.Context, access.Caller, registry.Page) (numbers, error) {
		worked++
		return numbers{}, nil
	})
	disk := &smallDisk{}
	log := audit.NewLog(slog.New(slog.NewJSONHandler(audit.MarkGaps(disk), nil)))
	tools, err := registry.New([]registry.Capability{tool}, log, time.Now)
	require.NoError(t, err)
	callWithRoom := func(lines int) error {
		disk.room = lines
		_, err := tools.Call(t.Context(), access.Caller{Scopes: access.Scopes}, "count", []byte("{}"))
		return err
	}

	require.ErrorIs(t, callWithRoom(0), fault.ErrAuditUnwritable)
	assert.Zero(t, worked)
	require.NoError(t, callWithRoom(3))
	assert.Contains(t, disk.String(), `"LOG_LINES_LOST","count":1`)
	require.ErrorIs(t, callWithRoom(1), fault.ErrAuditUnwritable, "the outcome has no room")
	require.ErrorIs(t, callWithRoom(0), fault.ErrAuditUnwritable, "the answer is cached")
}
