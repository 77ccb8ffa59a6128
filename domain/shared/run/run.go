// Package run holds work that outlasts a request.
package run

import (
	"encoding/json"
	"fmt"
	"time"
)

// Mode is a run's authority. The type has one value, so no run can be given more.
type Mode struct{}

const observeOnly = "OBSERVE_ONLY"

func (Mode) String() string { return observeOnly }

// MarshalText writes OBSERVE_ONLY.
func (Mode) MarshalText() ([]byte, error) { return []byte(observeOnly), nil }

// UnmarshalText refuses anything else.
func (*Mode) UnmarshalText(text []byte) error {
	if string(text) != observeOnly {
		return fmt.Errorf("the only mode is %s", observeOnly)
	}
	return nil
}

// Status is how far a run has come.
type Status string

// The statuses. A run leaves neither of the last two.
const (
	Queued    Status = "QUEUED"
	Running   Status = "RUNNING"
	Succeeded Status = "SUCCEEDED"
	Failed    Status = "FAILED"
)

// Run is one use of a capability.
type Run struct {
	ID         string          `json:"id"`
	Capability string          `json:"capability"`
	Arguments  json.RawMessage `json:"arguments"`
	Mode       Mode            `json:"mode"`
	Status     Status          `json:"status" enum:"QUEUED,RUNNING,SUCCEEDED,FAILED"`
	// Attempts is above one if a process died while it worked the run.
	Attempts   int             `json:"attempts"`
	Progress   Stage           `json:"progress"`
	CreatedAt  time.Time       `json:"created_at"`
	FinishedAt *time.Time      `json:"finished_at"`
	Error      *Failure        `json:"error,omitempty"`
	Result     json.RawMessage `json:"result,omitempty"`
}

// IsFinished reports whether it succeeded or failed.
func (r Run) IsFinished() bool { return r.Status == Succeeded || r.Status == Failed }

// Stage is what a run last said it was doing. A Total of zero is unknown.
type Stage struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

// Failure is why a run failed, in words that its owner may read.
type Failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}
