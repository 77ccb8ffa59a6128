// Package issuer is a throwaway issuer of Keycloak-shaped tokens, for the demo and for tests.
// Its key lives only in memory, and its tokens pass through the ordinary checks.
package issuer

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/lestrrat-go/jwx/v2/jwa"
	"github.com/lestrrat-go/jwx/v2/jwk"
	"github.com/lestrrat-go/jwx/v2/jws"

	"agent-gateway/domain/shared/access"
)

// Issuer signs tokens, and serves its public key at any path.
type Issuer struct {
	// Key is the private key.
	Key  jwk.Key
	jwks []byte
}

// New makes an issuer with a new key.
func New() (*Issuer, error) {
	raw, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return nil, err
	}
	key, err := jwk.FromRaw(raw)
	if err != nil {
		return nil, err
	}
	err = errors.Join(
		jwk.AssignKeyID(key),
		key.Set(jwk.AlgorithmKey, jwa.RS256),
		key.Set(jwk.KeyUsageKey, jwk.ForSignature),
	)
	if err != nil {
		return nil, err
	}
	public, err := key.PublicKey()
	if err != nil {
		return nil, err
	}
	jwks, err := json.Marshal(map[string]any{"keys": []jwk.Key{public}})
	return &Issuer{Key: key, jwks: jwks}, err
}

func (i *Issuer) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(i.jwks)
}

// Claims is a token's payload.
type Claims map[string]any

// AccessClaims returns what Keycloak would put in an access token.
func AccessClaims(token access.Token, audience string, now time.Time, lifetime time.Duration) Claims {
	return Claims{
		"iss":   token.Issuer,
		"sub":   token.Subject,
		"azp":   token.ClientID,
		"aud":   []string{audience, "account"},
		"typ":   "Bearer",
		"scope": access.JoinScopes(token.Scopes),
		"iat":   now.Unix(),
		"exp":   now.Add(lifetime).Unix(),
		"jti":   rand.Text(),
	}
}

// Sign returns the token.
func (i *Issuer) Sign(claims Claims) (string, error) {
	payload, err := json.Marshal(claims)
	if err != nil {
		return "", err
	}
	header := jws.NewHeaders()
	if err := header.Set(jws.TypeKey, "JWT"); err != nil {
		return "", err
	}
	token, err := jws.Sign(payload, jws.WithKey(jwa.RS256, i.Key, jws.WithProtectedHeaders(header)))
	return string(token), err
}
