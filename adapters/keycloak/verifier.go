// Package keycloak checks the access tokens of a Keycloak realm.
package keycloak

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/lestrrat-go/jwx/v2/jwa"
	"github.com/lestrrat-go/jwx/v2/jws"
	"github.com/lestrrat-go/jwx/v2/jwt"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

const (
	maxTokenBytes = 16 << 10
	// clockSkew is how far ahead of ours the issuer's clock may run. An expired token gets no such grace.
	clockSkew = 30 * time.Second
)

// Realm says whose tokens to trust.
type Realm struct{ Issuer, Audience, JWKSURI string }

// Verifier implements ports.TokenVerifier.
type Verifier struct {
	realm Realm
	keys  *keyHolder
	clock ports.Clock
}

// NewVerifier fetches no keys until a token needs them, so the gateway can start before Keycloak.
func NewVerifier(realm Realm, clock ports.Clock) *Verifier {
	return &Verifier{realm: realm, keys: newKeyHolder(realm.JWKSURI, clock), clock: clock}
}

// Verify implements ports.TokenVerifier.
func (v *Verifier) Verify(ctx context.Context, bearer string) (access.Token, error) {
	token, err := v.readSigned(ctx, bearer)
	if err != nil {
		return access.Token{}, err
	}
	if err := v.checkAccessToken(token); err != nil {
		return access.Token{}, err
	}
	return access.Token{
		Issuer:   token.Issuer(),
		Subject:  token.Subject(),
		ClientID: textClaim(token, "azp"),
		Scopes:   access.SplitScopes(textClaim(token, "scope")),
	}, nil
}

// readSigned returns a token that one of the realm's keys signed. Its claims are not yet checked.
func (v *Verifier) readSigned(ctx context.Context, bearer string) (jwt.Token, error) {
	if len(bearer) > maxTokenBytes {
		return nil, refuse("the token is too long")
	}
	var noKey error
	findKey := func(_ context.Context, sink jws.KeySink, signature *jws.Signature, _ *jws.Message) error {
		noKey = v.offerKey(ctx, sink, signature.ProtectedHeaders())
		return noKey
	}
	payload, err := jws.Verify([]byte(bearer), jws.WithCompact(), jws.WithKeyProvider(jws.KeyProviderFunc(findKey)))
	if noKey != nil {
		return nil, noKey
	}
	token := jwt.New()
	if err == nil {
		err = json.Unmarshal(payload, token)
	}
	if err != nil {
		return nil, refuse("the token is malformed or its signature is wrong")
	}
	return token, nil
}

// offerKey pins the algorithm. Given a key set, jwx would accept any algorithm that a listed key names.
func (v *Verifier) offerKey(ctx context.Context, sink jws.KeySink, header jws.Headers) error {
	if header.Algorithm() != jwa.RS256 || len(header.Critical()) > 0 {
		return refuse("only RS256 access tokens are accepted")
	}
	key, err := v.keys.key(ctx, header.KeyID())
	if errors.Is(err, errUnknownKey) {
		return refuse("the token was not signed by this gateway's issuer")
	}
	if err != nil {
		return fault.Coded(fault.Unauthenticated, "ISSUER_UNREACHABLE",
			"the issuer's keys cannot be fetched, so no token can be checked; try again shortly")
	}
	sink.Key(jwa.RS256, key)
	return nil
}

func refuse(why string) error { return fault.Coded(fault.Unauthenticated, "INVALID_TOKEN", "%s", why) }
