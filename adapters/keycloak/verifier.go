// Package keycloak checks the access tokens of a Keycloak realm.
package keycloak

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/lestrrat-go/jwx/v2/jwa"
	"github.com/lestrrat-go/jwx/v2/jws"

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

type claims struct {
	Issuer    string   `json:"iss"`
	Subject   string   `json:"sub"`
	Audience  audience `json:"aud"`
	Expires   float64  `json:"exp"`
	IssuedAt  float64  `json:"iat"`
	NotBefore float64  `json:"nbf"`
	Type      string   `json:"typ"`
	ClientID  string   `json:"azp"`
	Scope     string   `json:"scope"`
}

// audience is a string or an array of them.
type audience []string

func (a *audience) UnmarshalJSON(text []byte) error {
	if text[0] != '"' {
		return json.Unmarshal(text, (*[]string)(a))
	}
	*a = audience{""}
	return json.Unmarshal(text, &(*a)[0])
}

// Verify implements ports.TokenVerifier.
func (v *Verifier) Verify(ctx context.Context, bearer string) (access.Token, error) {
	var c claims
	if err := v.readSigned(ctx, bearer, &c); err != nil {
		return access.Token{}, err
	}
	if err := v.check(c); err != nil {
		return access.Token{}, err
	}
	return access.Token{
		Issuer:   c.Issuer,
		Subject:  c.Subject,
		ClientID: c.ClientID,
		Scopes:   access.SplitScopes(c.Scope),
	}, nil
}

// readSigned decodes the claims of a token that one of the realm's keys signed.
func (v *Verifier) readSigned(ctx context.Context, bearer string, into any) error {
	if len(bearer) > maxTokenBytes {
		return refuse("the token is too long")
	}
	var noKey error
	payload, err := jws.Verify([]byte(bearer), jws.WithCompact(), jws.WithKeyProvider(jws.KeyProviderFunc(
		func(_ context.Context, sink jws.KeySink, signature *jws.Signature, _ *jws.Message) error {
			noKey = v.offerKey(ctx, sink, signature.ProtectedHeaders())
			return noKey
		})))
	if noKey != nil {
		return noKey
	}
	if err != nil || json.Unmarshal(payload, into) != nil {
		return refuse("the token is malformed or its signature is wrong")
	}
	return nil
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

// check does not use jwx's validation, which accepts a token without an expiry.
func (v *Verifier) check(c claims) error {
	switch {
	case c.Issuer != v.realm.Issuer:
		return refuse("the token is from another issuer")
	case !strings.EqualFold(c.Type, "Bearer"):
		return refuse("the token is not an access token")
	case !slices.Contains(c.Audience, v.realm.Audience):
		return refuse("the token is not meant for this gateway; ask for one of its scopes, which add its audience")
	}
	return v.checkBearer(c)
}

// checkBearer sees that the token is current and names someone.
func (v *Verifier) checkBearer(c claims) error {
	now := float64(v.clock().UnixMilli()) / 1000
	switch {
	case c.Expires <= now:
		return refuse("the token has expired")
	case c.IssuedAt <= 0 || max(c.IssuedAt, c.NotBefore) > now+clockSkew.Seconds():
		return refuse("the token is not valid yet; check the clocks")
	case c.Subject == "" || strings.ContainsRune(c.Subject, 0):
		return refuse("the token has no subject; give the client the basic scope")
	}
	return nil
}

func refuse(why string) error { return fault.Coded(fault.Unauthenticated, "INVALID_TOKEN", "%s", why) }
