// Package trace records how a result was reached: each rule, the figures that it used, and how it came out.
package trace

import "time"

// Figure is a value that a step used. Its JSON form is stored.
type Figure struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Source string `json:"source,omitempty"`
	AsOf   string `json:"as_of,omitempty"`
}

// Outcome is how a step ended.
type Outcome string

// The outcomes. A step that only measures or chooses is Noted; one that lacked its data is Skipped.
const (
	Pass    Outcome = "PASS"
	Fail    Outcome = "FAIL"
	Noted   Outcome = "NOTED"
	Skipped Outcome = "SKIPPED"
)

// PassIf returns Pass or Fail.
func PassIf(passed bool) Outcome {
	if passed {
		return Pass
	}
	return Fail
}

// Step is one rule applied. Its JSON form is stored.
type Step struct {
	Number    int      `json:"step"`
	Actor     string   `json:"actor"`
	Check     string   `json:"check"`
	Rule      string   `json:"rule"`
	Inputs    []Figure `json:"inputs,omitempty"`
	Threshold string   `json:"threshold,omitempty"`
	Outcome   Outcome  `json:"outcome" jsonschema:"PASS, FAIL, NOTED or SKIPPED"`
	Result    string   `json:"result"`
	// Blocked marks the step that stopped the run from recommending anything.
	Blocked bool      `json:"blocked,omitempty"`
	At      time.Time `json:"at"`
	Micros  int64     `json:"took_us"`
}

// Recorder records steps as they end.
type Recorder struct {
	Steps []Step

	now  func() time.Time
	last time.Time
}

// NewRecorder starts timing the first step. The clock affects nothing but At and Micros.
func NewRecorder(now func() time.Time) *Recorder { return &Recorder{now: now, last: now()} }

// Add numbers and times the step.
func (r *Recorder) Add(step Step) {
	ended := r.now()
	step.Number = len(r.Steps) + 1
	step.At = ended.UTC().Truncate(time.Microsecond)
	step.Micros = ended.Sub(r.last).Microseconds()
	r.Steps = append(r.Steps, step)
	r.last = ended
}
