package yahoomcp

import (
	"context"
	"sync"

	"agent-gateway/domain/research/throttle"
	"agent-gateway/domain/shared/source"
)

// OwnTraffic is the ports.TrafficKeeper of the server, which has one provider and no database.
type OwnTraffic struct {
	mu      sync.Mutex
	traffic throttle.Traffic
}

// Traffic implements ports.TrafficKeeper.
func (o *OwnTraffic) Traffic(context.Context, source.Provider) (throttle.Traffic, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.traffic, nil
}

// ChangeTraffic implements ports.TrafficKeeper.
func (o *OwnTraffic) ChangeTraffic(
	_ context.Context, provider source.Provider, change func(*throttle.Traffic) error,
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
