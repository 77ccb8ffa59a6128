// Package grant holds the signed, single-use right to put one question to one provider.
package grant

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// Issuer is the only issuer that the gateway accepts.
const Issuer = "ProviderFallbackPolicy"

const lifetime = time.Minute

// Order is a Command for one Step, with the right to make it.
type Order struct {
	acquisition.Command
	acquisition.Step
	// Caller is the service identity that the grant was issued to.
	Caller string
	Grant  Grant
}

// Grant lets one caller ask one provider for one requirement of one instrument, once.
type Grant struct {
	Authorized   bool                    `json:"authorized"`
	IssuedBy     string                  `json:"issuedBy"`
	InstrumentID instrument.ID           `json:"globalInstrumentId"`
	Requirement  acquisition.Requirement `json:"requirementId"`
	Providers    []source.Provider       `json:"permittedProviderIds"`
	IssuedAt     time.Time               `json:"issuedAt"`
	ExpiresAt    time.Time               `json:"expiresAt"`
	Nonce        string                  `json:"nonce"`
	Signature    string                  `json:"signature"`
}

// Granted returns the order with a grant signed by key.
func (o Order) Granted(key []byte, nonce string, now time.Time) Order {
	o.Grant = Grant{
		Authorized:   true,
		IssuedBy:     Issuer,
		InstrumentID: o.InstrumentID,
		Requirement:  o.Requirement,
		Providers:    []source.Provider{o.Provider},
		IssuedAt:     now.UTC(),
		ExpiresAt:    now.Add(lifetime).UTC(),
		Nonce:        nonce,
	}
	o.Grant.Signature = o.signature(key)
	return o
}

// Check refuses an order whose grant is forged, expired or for something else.
// Its caller must also see that the nonce has not been spent.
func (o Order) Check(key []byte, now time.Time) error {
	grant := o.Grant
	signed := hmac.Equal([]byte(grant.Signature), []byte(o.signature(key)))
	fits := grant.InstrumentID == o.InstrumentID && grant.Requirement == o.Requirement &&
		slices.Contains(grant.Providers, o.Provider)
	inDate := now.Before(grant.ExpiresAt) && !grant.IssuedAt.After(now.Add(news.ClockSkew))
	switch {
	case !grant.Authorized || grant.IssuedBy != Issuer || !signed:
		return acquisition.Fail(acquisition.Denied, "the grant is not signed for this caller and command")
	case !fits:
		return acquisition.Fail(acquisition.Denied, "the grant is for another instrument, requirement or provider")
	case !inDate:
		return acquisition.Fail(acquisition.Denied, "the grant has expired, or the replicas' clocks disagree")
	}
	return nil
}

func (o Order) signature(key []byte) string {
	grant := o.Grant
	signed, _ := json.Marshal([]any{
		grant.InstrumentID, grant.Requirement, grant.Providers,
		grant.IssuedAt.UnixNano(), grant.ExpiresAt.UnixNano(), grant.Nonce,
		o.Caller, o.Dataset,
	})
	mac := hmac.New(sha256.New, key)
	mac.Write(signed)
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
