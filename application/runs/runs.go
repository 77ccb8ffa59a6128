// Package runs starts capabilities that outlast a request, and sees each through once.
package runs

import (
	"bytes"
	"context"
	"encoding/json"
	"regexp"
	"time"

	"github.com/google/uuid"

	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/run"
	"agent-gateway/ports"
)

// Limits for each user.
const (
	MaxUnfinished = 5
	MaxPerDay     = 500
)

// Runs starts runs, works them and reports on them.
type Runs struct {
	capabilities *registry.Registry
	keeper       ports.RunKeeper
	users        ports.UserDirectory
	clock        ports.Clock
}

// New returns Runs.
func New(capabilities *registry.Registry, keeper ports.RunKeeper, users ports.UserDirectory, clock ports.Clock) *Runs {
	return &Runs{capabilities: capabilities, keeper: keeper, users: users, clock: clock}
}

// Request asks for a run.
type Request struct {
	Capability string
	Arguments  json.RawMessage
	// Key makes it safe to ask again: the same key gives the same run.
	Key string
}

var keyShape = regexp.MustCompile(`^[[:print:]]{0,255}$`)

// Start checks the scope and the arguments, and queues the run.
func (rs *Runs) Start(ctx context.Context, caller access.Caller, request Request) (run.Run, error) {
	c, err := rs.capabilities.AuthorizeRun(ctx, caller, request.Capability)
	if err != nil {
		return run.Run{}, err
	}
	if !keyShape.MatchString(request.Key) {
		return run.Run{}, fault.New(fault.Invalid, "an idempotency key is up to 255 printable ASCII characters")
	}
	if err := c.Check(request.Arguments); err != nil {
		return run.Run{}, err
	}
	asked := run.Run{
		ID:         uuid.Must(uuid.NewV7()).String(),
		Capability: c.Name,
		Arguments:  canonical(request.Arguments),
		Status:     run.Queued,
		CreatedAt:  rs.now(),
	}
	owned := ports.OwnedRun{Run: asked, ClientID: caller.ClientID, Scopes: caller.Scopes}
	// With a key that was used before, the earlier run comes back.
	stored, err := rs.keeper.AddRun(ctx, caller.User, request.Key, owned, checkLimits)
	if err != nil {
		return run.Run{}, err
	}
	if stored.Capability != asked.Capability || !bytes.Equal(stored.Arguments, asked.Arguments) {
		return run.Run{}, fault.Coded(fault.Conflict, "IDEMPOTENCY_KEY_REUSED",
			"that idempotency key was used for a different request; use a new one")
	}
	return stored.Run, nil
}

func (rs *Runs) now() time.Time { return rs.clock().UTC().Truncate(time.Millisecond) }

// canonical makes spacing and the order of keys irrelevant.
// The arguments have been checked, so they are an object or nothing.
func canonical(arguments json.RawMessage) json.RawMessage {
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber()
	if decoder.Decode(&object) != nil || object == nil {
		return json.RawMessage("{}")
	}
	text, _ := json.Marshal(object)
	return text
}

func checkLimits(counts ports.RunCounts) error {
	switch {
	case counts.Unfinished >= MaxUnfinished:
		return fault.Coded(fault.RateLimited, "TOO_MANY_RUNS",
			"%d runs are unfinished, which is the limit; wait for one", MaxUnfinished)
	case counts.LastDay >= MaxPerDay:
		return fault.Coded(fault.RateLimited, "TOO_MANY_RUNS", "the limit is %d runs in 24 hours", MaxPerDay)
	}
	return nil
}

// Get returns one of the caller's runs. Reading it takes the scope that starting it did.
func (rs *Runs) Get(ctx context.Context, caller access.Caller, id string) (run.Run, error) {
	if uuid.Validate(id) != nil {
		return run.Run{}, fault.New(fault.NotFound, "there is no such run")
	}
	stored, err := rs.keeper.Run(ctx, caller.User.ID, id)
	if err == nil {
		_, err = rs.capabilities.AuthorizeRun(ctx, caller, stored.Capability)
	}
	if err != nil {
		return run.Run{}, err
	}
	return stored.Run, nil
}

// Unfinished lists the ids of the user's runs that are queued or running.
func (rs *Runs) Unfinished(ctx context.Context, user access.User) ([]string, error) {
	return rs.keeper.UnfinishedRuns(ctx, user.ID)
}
