// Package ledgers opens a user's ledger for the tools, and keeps it in memory until a write changes it.
package ledgers

import (
	"context"
	"fmt"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/ports"
)

// The shelf's bounds. Weight is in events, of some 700 bytes each once replayed.
const (
	shelvedUsers  = 1024
	shelvedEvents = 300_000
	// besideLargest keeps one huge ledger and the small ones from driving each other out in turn.
	besideLargest     = 50_000
	figuresToAnEvent  = 8
	eventsToASecurity = 3
)

// Books keeps users' replayed ledgers, each for as long as its revision stands.
type Books struct {
	reader    ports.LedgerReader
	reference ports.ReferenceReader
	clock     ports.Clock

	mu     sync.Mutex
	shelf  *simplelru.LRU[access.UserID, *shelved]
	weight int
}

type shelved struct {
	revision access.Revision
	// day matters since a listed action applies from its ex-date.
	day    calendar.Date
	open   func() (*Replay, error)
	weight int
}

// NewBooks returns an empty shelf over reader.
func NewBooks(reader ports.LedgerReader, reference ports.ReferenceReader, clock ports.Clock) (*Books, error) {
	b := &Books{reader: reader, reference: reference, clock: clock}
	var err error
	b.shelf, err = simplelru.NewLRU(shelvedUsers, func(_ access.UserID, s *shelved) { b.weight -= s.weight })
	return b, err
}

// Open returns the user's ledger, no older than user.Revision. Requests that arrive together share one read.
func (b *Books) Open(ctx context.Context, user access.User) (*Replay, error) {
	today := b.clock.Today()
	b.mu.Lock()
	entry, held := b.shelf.Get(user.ID)
	if !held || entry.revision != user.Revision || entry.day != today {
		b.shelf.Remove(user.ID)
		entry = &shelved{revision: user.Revision, day: today}
		// One request giving up must not fail the others that wait on this read.
		entry.open = sync.OnceValues(func() (*Replay, error) {
			return b.read(context.WithoutCancel(ctx), user.ID, entry)
		})
		b.shelf.Add(user.ID, entry)
	}
	b.mu.Unlock()
	return entry.open()
}

func (b *Books) read(ctx context.Context, user access.UserID, entry *shelved) (*Replay, error) {
	records, err := b.reader.Records(ctx, user)
	var data market.Data
	if err == nil {
		data, err = b.reference.Reference(ctx, records.Query())
	}
	if err != nil {
		b.account(user, entry, 0, false)
		return nil, fmt.Errorf("reading the ledger: %w", err)
	}
	built := portfolio.Build(records, data, entry.day)
	b.account(user, entry, records.Size()+len(built.Securities)*eventsToASecurity+data.Figures()/figuresToAnEvent, true)
	return &Replay{Portfolio: built}, nil
}

// account weighs a finished read and makes room for it, or drops a failed one so that the next request tries again.
func (b *Books) account(user access.UserID, entry *shelved, weight int, keep bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if current, _ := b.shelf.Get(user); current != entry {
		return
	}
	if !keep {
		b.shelf.Remove(user)
		return
	}
	entry.weight = weight
	b.weight += weight
	for b.weight > shelvedEvents && b.weight > b.heaviest()+besideLargest {
		b.shelf.RemoveOldest()
	}
}

func (b *Books) heaviest() (weight int) {
	for _, entry := range b.shelf.Values() {
		weight = max(weight, entry.weight)
	}
	return weight
}
