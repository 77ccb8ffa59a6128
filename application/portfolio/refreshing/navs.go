package refreshing

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/ports"
)

const (
	navHistory = "AMFI history"
	// daysTried steps back over a holiday at a month's end.
	daysTried = 3
)

// pastNAVs fetches each month's last NAV, newest first, which is what returns and past values need.
// AMFI gives a day of all funds at a time, so every day would be gigabytes.
func (r *refresh) pastNAVs(ctx context.Context, n *needs) {
	funds := slices.DeleteFunc(slices.Clone(n.securities), func(s need) bool {
		return s.watched || !s.isin.IsFund() || s.mayTrade()
	})
	first := (&needs{securities: funds}).since(func(need) bool { return true })
	if first.IsZero() {
		return
	}
	r.step(ctx, "AMFI's month-end NAVs", func(ctx context.Context) (string, error) {
		covered := map[market.Subject][]calendar.Span{}
		for _, s := range funds {
			spans, err := r.Keeper.Covered(ctx, navHistory, string(s.isin))
			if err != nil {
				return "", err
			}
			covered[market.Subject(s.isin)] = spans
		}
		added := 0
		for end := lastOfMonthBefore(r.today - daysUntilFinal); end >= first; end = lastOfMonthBefore(end) {
			ports.ReportProgress(ctx, "AMFI's month-end NAVs", int(r.today-end), int(r.today-first))
			wanted := map[market.Subject]bool{}
			for _, s := range funds {
				subject := market.Subject(s.isin)
				stored := slices.ContainsFunc(covered[subject], func(span calendar.Span) bool { return span.Has(end) })
				if s.days.Has(end) && !stored {
					wanted[subject] = true
				}
			}
			count, answered, err := r.monthEnd(ctx, end, wanted)
			added += count
			if err != nil || !answered {
				return fmt.Sprintf("%d new; none for %s or before", added, end), err
			}
		}
		return summarise(added), nil
	})
}

func lastOfMonthBefore(day calendar.Date) calendar.Date { return day.AddDays(-day.Time().Day()) }

// monthEnd stores the wanted funds' last NAVs of a month, and reports whether AMFI had that month at all.
func (r *refresh) monthEnd(
	ctx context.Context, end calendar.Date, wanted map[market.Subject]bool,
) (added int, answered bool, err error) {
	if len(wanted) == 0 {
		return 0, true, nil
	}
	var found market.Data
	for _, subject := range slices.Sorted(maps.Keys(wanted)) {
		found.Coverage = append(found.Coverage, market.Coverage{
			List:   navHistory,
			Symbol: string(subject),
			Span:   calendar.Span{From: lastOfMonthBefore(end) + 1, To: end},
		})
	}
	tried := 0
	for day := end; tried < daysTried && len(wanted) > 0; day-- {
		if day.IsWeekend() {
			continue
		}
		tried++
		data, err := withTimeout(ctx, func(ctx context.Context) (market.Data, error) {
			return r.Source.NAVsOn(ctx, day)
		})
		if err != nil && !isMissing(err) {
			return 0, false, err
		}
		for _, nav := range data.Closes {
			answered = answered || nav.Date == day
			if nav.Date == day && wanted[nav.Subject] {
				found.Closes = append(found.Closes, nav)
				delete(wanted, nav.Subject)
			}
		}
	}
	if !answered {
		return 0, false, nil
	}
	_, err = r.Keeper.KeepReference(ctx, found, false)
	return len(found.Closes), true, err
}
