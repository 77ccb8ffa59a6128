package registry_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/fault"
)

func TestACursorIsRefusedAfterAChangeThatKeepsTheListsLength(t *testing.T) {
	for name, change := range map[string]func(*bench){
		"the user's data": func(b *bench) { b.caller.User.Revision.Own++ },
		"a price":         func(b *bench) { b.caller.User.Revision.Common++ },
		"the day":         func(b *bench) { b.now = b.now.AddDate(0, 0, 1) },
	} {
		b := newBench(t)
		first, err := b.call(`{"mode":"ok","count":3,"limit":2}`)
		require.NoError(t, err)
		next := fmt.Sprintf(`{"mode":"ok","count":3,"cursor":%q}`, *first.Value.(numbers).NextCursor)
		second, err := b.call(next)
		require.NoError(t, err)
		assert.Equal(t, []int{2}, second.Value.(numbers).Numbers)

		change(b)
		_, err = b.call(next)
		assert.Equal(t, registry.CodeStaleCursor, fault.From(err).Code, name)
	}
}
