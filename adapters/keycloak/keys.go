package keycloak

import (
	"context"
	"crypto/rsa"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lestrrat-go/jwx/v2/jwa"
	"github.com/lestrrat-go/jwx/v2/jwk"
	"golang.org/x/sync/singleflight"

	"agent-gateway/ports"
)

const (
	// refreshAfter bounds how long a withdrawn key is trusted while the issuer is up; trustFor, while it is down.
	refreshAfter = 5 * time.Minute
	trustFor     = 24 * time.Hour
	// fetchGap keeps tokens with made-up key ids from flooding the issuer.
	fetchGap     = time.Second
	fetchTimeout = 5 * time.Second
	maxJWKSBytes = 1 << 20
	minKeyBits   = 2048
)

var errUnknownKey = errors.New("unknown signing key")

// keyHolder stands in for jwk.Cache, which stays broken after a cold failure,
// never refetches for a new key, and blocks readers during a slow refresh.
type keyHolder struct {
	uri    string
	clock  ports.Clock
	client *http.Client

	current atomic.Pointer[keySet]
	flight  singleflight.Group
	// lastFetch is touched only inside flight.
	lastFetch time.Time
}

type keySet struct {
	byID      map[string]*rsa.PublicKey
	fetchedAt time.Time
}

func newKeyHolder(uri string, clock ports.Clock) *keyHolder {
	// A redirect could lead from https to plain http.
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &keyHolder{uri: uri, clock: clock, client: &http.Client{Timeout: fetchTimeout, CheckRedirect: noRedirects}}
}

// SigningKeys lists, in order, the ids of the keys at uri that a Verifier would trust.
func SigningKeys(uri string) ([]string, error) {
	keys, err := newKeyHolder(uri, time.Now).fetch()
	return slices.Sorted(maps.Keys(keys)), err
}

// key returns a key that is held and still trusted at once. For any other it waits for the next fetch.
func (h *keyHolder) key(ctx context.Context, id string) (*rsa.PublicKey, error) {
	set := h.current.Load()
	if set != nil && set.byID[id] != nil {
		age := h.clock().Sub(set.fetchedAt)
		if age < trustFor {
			if age > refreshAfter {
				h.refresh() // It runs in the background.
			}
			return set.byID[id], nil
		}
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case fetched := <-h.refresh():
		if fetched.Err != nil {
			return nil, fetched.Err
		}
	}
	if key := h.current.Load().byID[id]; key != nil {
		return key, nil
	}
	return nil, errUnknownKey
}

func (h *keyHolder) refresh() <-chan singleflight.Result {
	return h.flight.DoChan("", func() (any, error) {
		sinceLast := h.clock().Sub(h.lastFetch)
		time.Sleep(fetchGap - min(fetchGap, sinceLast))
		h.lastFetch = h.clock()
		keys, err := h.fetch()
		if err != nil {
			slog.Warn("the issuer's signing keys could not be fetched", "error", err)
			return nil, err
		}
		h.current.Store(&keySet{byID: keys, fetchedAt: h.clock()})
		return nil, nil
	})
}

func (h *keyHolder) fetch() (map[string]*rsa.PublicKey, error) {
	response, err := h.client.Get(h.uri)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", h.uri, response.Status)
	}
	set, err := jwk.ParseReader(io.LimitReader(response.Body, maxJWKSBytes), jwk.WithIgnoreParseError(true))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.uri, err)
	}
	keys := map[string]*rsa.PublicKey{}
	for i := range set.Len() {
		listed, _ := set.Key(i)
		var key rsa.PublicKey
		if signsRS256(listed) && listed.Raw(&key) == nil && key.N.BitLen() >= minKeyBits {
			keys[listed.KeyID()] = &key
		}
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s lists no RS256 signing key", h.uri)
	}
	return keys, nil
}

// signsRS256 leaves out the encryption key that Keycloak lists beside its signing keys.
func signsRS256(key jwk.Key) bool {
	algorithm := key.Algorithm().String()
	use := key.KeyUsage()
	return (algorithm == "" || algorithm == jwa.RS256.String()) && (use == "" || use == string(jwk.ForSignature))
}
