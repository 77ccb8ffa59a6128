// Package jobs runs background work with River, on the store's own database.
package jobs

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"

	"agent-gateway/domain/shared/fault"
)

const (
	concurrentJobs = 4
	attempts       = 5
	pollInterval   = 250 * time.Millisecond
	// A job whose process died is run again once both this and its worker's timeout have passed.
	abandonedAfter = 10 * time.Second
	// Jobs still running this long after a stop are cancelled, and run again later.
	stopWait = 2 * time.Second
)

// Queue costs nothing until it is used.
type Queue struct {
	driver riverdriver.Driver[*sql.Tx]
	logger *slog.Logger
}

// NewQueue returns the queue in the database behind pool.
func NewQueue(pool *sql.DB, postgres bool, logger *slog.Logger) *Queue {
	if postgres {
		return &Queue{driver: riverdatabasesql.New(pool), logger: logger}
	}
	return &Queue{driver: riversqlite.New(pool), logger: logger}
}

// Enqueue adds a job that exists only if tx commits.
type Enqueue func(ctx context.Context, tx *sql.Tx, job Job) error

// Enqueuer may have to create River's tables, so call it before the transaction begins.
func (q *Queue) Enqueuer(ctx context.Context) (Enqueue, error) {
	client, err := q.client(ctx, &river.Config{})
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, tx *sql.Tx, job Job) error {
		if _, err := client.InsertTx(ctx, tx, job, nil); err != nil {
			return fmt.Errorf("queueing a %s job: %w", job.Kind(), err)
		}
		return nil
	}, nil
}

// Start works jobs until ctx ends or stop is called. stop waits for the running ones.
func (q *Queue) Start(ctx context.Context, workers []Worker) (stop func(), err error) {
	if len(workers) == 0 {
		return func() {}, nil
	}
	config := &river.Config{
		Workers:              river.NewWorkers(),
		Queues:               map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: concurrentJobs}},
		FetchOnlyKnownKinds:  true,
		PollOnly:             true,
		FetchPollInterval:    pollInterval,
		JobTimeout:           abandonedAfter,
		RescueStuckJobsAfter: abandonedAfter,
		SoftStopTimeout:      stopWait,
	}
	for _, worker := range workers {
		worker(config)
	}
	client, err := q.client(ctx, config)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	if err := client.Start(ctx); err != nil {
		cancel()
		return nil, fmt.Errorf("starting background jobs: %w", err)
	}
	return func() {
		cancel()
		<-client.Stopped()
	}, nil
}

func (q *Queue) client(ctx context.Context, config *river.Config) (*river.Client[*sql.Tx], error) {
	migrator, err := rivermigrate.New(q.driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return nil, err
	}
	// River takes no lock to migrate. Of replicas that start together, one wins each step and the others try again.
	migrate := func() (*rivermigrate.MigrateResult, error) {
		result, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		if fault.IsOutage(err) {
			err = backoff.Permanent(err)
		}
		return result, err
	}
	pause := backoff.NewConstantBackOff(pollInterval)
	_, err = backoff.Retry(ctx, migrate, backoff.WithBackOff(pause), backoff.WithMaxTries(20))
	if err != nil {
		return nil, fmt.Errorf("preparing the job tables: %w", err)
	}
	config.Logger = slog.New(warnings{q.logger.Handler()})
	config.MaxAttempts = attempts
	return river.NewClient(q.driver, config)
}

// warnings leaves out River's routine lines, which would bury the audit trail.
type warnings struct{ slog.Handler }

func (w warnings) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && w.Handler.Enabled(ctx, level)
}
