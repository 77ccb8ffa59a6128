package options

import (
	"context"
	"slices"
	"time"

	"agent-gateway/domain/options"
	"agent-gateway/ports"
)

// chainsTried bounds the search for one that quotes a position. A live chain lacks futures and far expiries.
const chainsTried = 4

// chains reads each stored chain at most once in a request.
type chains struct {
	market ports.OptionsMarket
	listed map[string][]options.Observation
	read   map[options.Observation]*options.Chain
}

func newChains(market ports.OptionsMarket) *chains {
	return &chains{market, map[string][]options.Observation{}, map[options.Observation]*options.Chain{}}
}

// before lists the underlying's chains observed before end, oldest first.
func (c *chains) before(
	ctx context.Context, underlying string, end time.Time,
) (listed []options.Observation, err error) {
	listed, held := c.listed[underlying]
	if !held {
		listed, err = c.market.Observations(ctx, underlying)
		c.listed[underlying] = listed
	}
	count, _ := slices.BinarySearchFunc(listed, end, func(o options.Observation, end time.Time) int {
		return o.At.Compare(end)
	})
	return listed[:count], err
}

func (c *chains) get(ctx context.Context, listed options.Observation) (chain *options.Chain, err error) {
	if c.read[listed] == nil {
		c.read[listed], err = c.market.Chain(ctx, listed)
	}
	return c.read[listed], err
}

// latestFor returns the latest chain that marks every leg, else the latest that has their expiry, else nil.
func (c *chains) latestFor(ctx context.Context, legs options.Legs, end time.Time) (partial *options.Chain, err error) {
	listed, err := c.before(ctx, legs[0].Underlying, end)
	if err != nil {
		return nil, err
	}
	for _, observation := range slices.Backward(listed[max(len(listed)-chainsTried, 0):]) {
		chain, err := c.get(ctx, observation)
		if err != nil || chain.Marks(legs) {
			return chain, err
		}
		if partial == nil && chain.SeriesOf(legs[0].Expiry) != nil {
			partial = chain
		}
	}
	return partial, nil
}
