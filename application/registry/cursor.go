package registry

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
)

// CodeStaleCursor marks the refusal of a cursor whose list may have changed.
const CodeStaleCursor = "STALE_CURSOR"

// dataState is what a list's rows and their order depend on, beside the call's arguments.
type dataState struct {
	revision access.Revision
	today    calendar.Date
}

type dataStateKey struct{}

func atRevision(ctx context.Context, revision access.Revision, today calendar.Date) context.Context {
	return context.WithValue(ctx, dataStateKey{}, dataState{revision, today})
}

// listDigest is equal for two pages of one list. The length tells most lists of other arguments apart.
func listDigest(ctx context.Context, total int) string {
	state, _ := ctx.Value(dataStateKey{}).(dataState)
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %d %d", state.revision.Own, state.revision.Common, state.today, total))
	return fmt.Sprintf("%x", sum[:6])
}

func encodeCursor(ctx context.Context, next, total int) string {
	return base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, "%d/%s", next, listDigest(ctx, total)))
}

var errBadCursor = fault.New(fault.Invalid, "cursor: pass next_cursor exactly as the previous page gave it")

func decodeCursor(ctx context.Context, cursor string, total int) (next int, err error) {
	text, _ := base64.RawURLEncoding.DecodeString(cursor)
	var digest string
	_, err = fmt.Sscanf(string(text), "%d/%s", &next, &digest)
	switch {
	case err != nil || next < 0:
		return 0, errBadCursor
	case digest != listDigest(ctx, total):
		return 0, fault.Coded(fault.Conflict, CodeStaleCursor,
			"cursor: the data has changed since the previous page; start again without a cursor")
	case next > total:
		return 0, errBadCursor
	}
	return next, nil
}
