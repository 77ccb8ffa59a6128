package demo_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/adapters/demo"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/internal/evidence"
)

func TestTheMadeUpResearchIsFreshWheneverTheDemoStarts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		now := evidence.Now.AddDate(0, 0, rapid.IntRange(0, 730).Draw(t, "day")).Add(time.Duration(rapid.IntRange(0, 1439).Draw(t, "minute")) * time.Minute)
		companies, findings := demo.Research(now)
		i := rapid.IntRange(0, len(companies)-1).Draw(t, "company")
		activity := readiness.Activity{Attempts: map[acquisition.Requirement]acquisition.Attempt{}}
		for _, attempt := range findings[i].Attempts {
			activity.Attempts[attempt.Requirement] = attempt
		}
		for _, requirement := range readiness.Assess(company.New(companies[i], findings[i].Evidence), activity, now).Requirements {
			require.False(t, requirement.Status.NeedsWork(), "%s is %s at %s", requirement.ID, requirement.Status, now)
		}
	})
}
