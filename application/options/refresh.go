package options

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"agent-gateway/application/note"
	"agent-gateway/application/portfolio/refreshing"
	"agent-gateway/domain/options/book"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/ports"
)

// Feeds are the providers that refresh asks. No tool or run does.
type Feeds struct {
	Council       *Council
	India, Abroad ports.ChainSource
	Archive       ports.DerivativesArchive
	Market        ports.OptionsMarketWriter
}

// Steps are the options book's part of refresh.
func (f Feeds) Steps() []refreshing.Step {
	return []refreshing.Step{{Name: "F&O bhavcopies", Run: f.bhavcopies}, {Name: "Option chains", Run: f.chains}}
}

// feedTimeout bounds one file or one chain.
const feedTimeout = time.Minute

// bhavcopies fetches the days that are needed and not held, newest first,
// and keeps only the underlyings that need them.
func (f Feeds) bhavcopies(ctx context.Context, users []access.User) (string, error) {
	needs, err := f.Council.following(ctx, users)
	if err != nil || len(needs.days) == 0 {
		return "", err
	}
	held := newChainReader(f.Council.Desk.market)
	days := slices.Sorted(maps.Keys(needs.days))
	fetched := 0
	// An underlying that one file lacks is not sought in the month before it.
	absentOn := map[string]calendar.Date{}
	for i, day := range slices.Backward(days) {
		wanted := needs.days[day]
		for underlying := range wanted {
			listed, err := held.before(ctx, underlying, book.EndOf(day).Instant())
			if err != nil {
				return "", err
			}
			absentSoonAfter := day < absentOn[underlying] && absentOn[underlying] <= day.AddDays(historyDays)
			alreadyHeld := slices.ContainsFunc(listed, func(o chains.Observation) bool { return o.IsBhavcopyOf(day) })
			if absentSoonAfter || alreadyHeld {
				delete(wanted, underlying)
			}
		}
		if len(wanted) == 0 {
			continue
		}
		ports.ReportProgress(ctx, "F&O bhavcopy of "+day.String(), len(days)-1-i, len(days))
		err := f.bhavcopy(ctx, day, wanted)
		if acquisition.Is(err, acquisition.UnknownSymbol) {
			continue // a holiday, or not yet published
		} else if err != nil {
			return "", err
		}
		fetched++
		for underlying := range wanted {
			absentOn[underlying] = day
		}
	}
	if fetched == 0 {
		return "nothing new", nil
	}
	return fmt.Sprintf("%d read", fetched), nil
}

// bhavcopy stores the wanted underlyings from one day's file, and deletes from wanted those that it found.
func (f Feeds) bhavcopy(ctx context.Context, day calendar.Date, wanted map[string]bool) error {
	bounded, cancel := context.WithTimeout(ctx, feedTimeout)
	defer cancel()
	published, err := f.Archive.Derivatives(bounded, day)
	if err != nil {
		return err
	}
	published.Chains = slices.DeleteFunc(published.Chains, func(c *chains.Chain) bool { return !wanted[c.Underlying] })
	published.Expiries = slices.DeleteFunc(published.Expiries, func(e chains.Expiry) bool {
		return !wanted[e.Underlying]
	})
	for _, chain := range published.Chains {
		chain.DropIdle()
		delete(wanted, chain.Underlying)
	}
	_, err = f.Market.SaveOptions(ctx, published, false)
	return err
}

func (f Feeds) chains(ctx context.Context, users []access.User) (string, error) {
	needs, err := f.Council.following(ctx, users)
	if err != nil || len(needs.expiries) == 0 {
		return "", err
	}
	var fresh chains.Published
	var unlisted []string
	var failure error
	for i, underlying := range slices.Sorted(maps.Keys(needs.expiries)) {
		ports.ReportProgress(ctx, "Option chain of "+underlying, i, len(needs.expiries))
		chain, err := f.chain(ctx, underlying, needs.expiries[underlying])
		switch {
		case acquisition.Is(err, acquisition.UnknownSymbol):
			unlisted = append(unlisted, underlying)
		case err != nil:
			failure = err
		default:
			chain.DropIdle()
			fresh.Chains = append(fresh.Chains, chain)
		}
	}
	var added []*chains.Chain
	if len(fresh.Chains) > 0 {
		added, err = f.Market.SaveOptions(ctx, fresh, false)
	}
	summary := fmt.Sprintf("%d new", len(added))
	if unlisted != nil {
		summary += "; none listed on " + note.Some(unlisted)
	}
	return summary, errors.Join(err, failure)
}

// nearExpiries are enough for the Council: one with a week left, and one after it to compare with.
const nearExpiries = 3

func (f Feeds) chain(ctx context.Context, underlying string, held []calendar.Date) (*chains.Chain, error) {
	ctx, cancel := context.WithTimeout(ctx, feedTimeout)
	defer cancel()
	provider := f.India
	inAWeek := f.Council.Desk.clock.Today().AddDays(7)
	if isAbroad(underlying) {
		provider = f.Abroad
	}
	return provider.Chain(ctx, underlying, func(listed []calendar.Date) (picked []calendar.Date) {
		first, _ := slices.BinarySearch(listed, inAWeek)
		for i, expiry := range listed {
			if i == 0 || first <= i && i < first+nearExpiries || slices.Contains(held, expiry) {
				picked = append(picked, expiry)
			}
		}
		return picked
	})
}
