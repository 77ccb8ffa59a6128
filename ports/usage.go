package ports

import (
	"context"
	"time"

	"agent-gateway/domain/shared/access"
)

// ToolUse is one client's calls of one tool for one user.
type ToolUse struct {
	User, ClientID, Tool string
	Calls                int64
	LastAt               time.Time
	// LastCode is the error of the last call, and blank if it succeeded.
	LastCode string
}

// UsageStore keeps them. It leaves the user's revision alone, since no tool's answer depends on them.
type UsageStore interface {
	// AddUses adds to the counts held, and then keeps only each user's most recent.
	AddUses(ctx context.Context, uses []ToolUse, most int) error
	// Uses lists a user's, latest first.
	Uses(ctx context.Context, user access.UserID) ([]ToolUse, error)
}
