package importing

import (
	"context"

	"agent-gateway/domain/shared/fault"
)

// checkCommon stores the files that others may depend on, and returns the rest once each has found what it needs.
func checkCommon(ctx context.Context, common []reading, dryRun bool) (rest []reading, err error) {
	var leading []reading
	for _, read := range common {
		if read.common.Leads {
			leading = append(leading, read)
		}
	}
	if err := storeCommon(ctx, leading, dryRun); err != nil {
		return nil, err
	}
	for _, read := range common {
		var err error
		if read.common.Check != nil {
			err = read.common.Check(ctx)
		}
		switch {
		case dryRun && len(leading) > 0 && fault.Is(err, fault.NotFound):
			read.outcome.Format = read.common.Format
			read.outcome.Notices = append(read.outcome.Notices,
				"Not counted: it needs a list that this dry run has not stored.")
		case err != nil:
			return nil, err
		case !read.common.Leads:
			rest = append(rest, read)
		}
	}
	return rest, nil
}

func storeCommon(ctx context.Context, common []reading, dryRun bool) error {
	for _, read := range common {
		counts, notices, err := read.common.Store(ctx, dryRun)
		if err != nil {
			return err
		}
		read.outcome.Format = read.common.Format
		read.outcome.Counts = counts
		read.outcome.Notices = append(read.outcome.Notices, notices...)
	}
	return nil
}
