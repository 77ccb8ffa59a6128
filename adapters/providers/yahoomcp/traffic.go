package yahoomcp

import (
	"context"
	"sync"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/source"
)

// OwnTraffic is the ports.TrafficKeeper of the server, which has one provider and no database.
type OwnTraffic struct {
	mu      sync.Mutex
	traffic acquisition.Traffic
}

// Traffic implements ports.TrafficKeeper.
func (o *OwnTraffic) Traffic(context.Context, source.Provider) (acquisition.Traffic, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.traffic, nil
}

// ChangeTraffic implements ports.TrafficKeeper.
func (o *OwnTraffic) ChangeTraffic(
	_ context.Context, provider source.Provider, change func(*acquisition.Traffic) error,
) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	changed := o.traffic
	changed.Provider = provider
	if err := change(&changed); err != nil {
		return err
	}
	o.traffic = changed
	return nil
}
