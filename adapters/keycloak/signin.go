package keycloak

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/oauth2"

	"agent-gateway/adapters/shared/discovery"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// SignIn implements ports.SignInRealm, as the dashboard's confidential client.
type SignIn struct {
	verifier *Verifier
	client   oauth2.Config
}

// NewSignIn has Keycloak return the browser to publicURL.
func NewSignIn(realm Realm, publicURL, secret string, clock ports.Clock) *SignIn {
	const protocol = "/protocol/openid-connect"
	// Where the keys come from a private address, the public one may be out of the gateway's reach.
	back, private := strings.CutSuffix(realm.JWKSURI, protocol+"/certs")
	if !private {
		back = realm.Issuer
	}
	return &SignIn{NewVerifier(realm, clock), oauth2.Config{
		ClientID:     access.LinkClientID,
		ClientSecret: secret,
		RedirectURL:  publicURL + access.LinkCallbackPath,
		Scopes:       []string{"openid"},
		Endpoint: oauth2.Endpoint{
			AuthURL:   realm.Issuer + protocol + "/auth",
			TokenURL:  back + protocol + "/token",
			AuthStyle: oauth2.AuthStyleInParams,
		},
	}}
}

// Address implements ports.SignInRealm.
func (s *SignIn) Address(attempt ports.SignInAttempt, broker string) string {
	options := []oauth2.AuthCodeOption{
		oauth2.S256ChallengeOption(attempt.Verifier), oauth2.SetAuthURLParam("nonce", attempt.Nonce),
	}
	if broker != "" {
		options = append(options, oauth2.SetAuthURLParam("kc_idp_hint", broker))
	}
	return s.client.AuthCodeURL(attempt.State, options...)
}

// Redeem implements ports.SignInRealm.
func (s *SignIn) Redeem(ctx context.Context, code string, attempt ports.SignInAttempt) (ports.SignedIn, error) {
	tokens, err := s.client.Exchange(context.WithValue(ctx, oauth2.HTTPClient, discovery.Client), code,
		oauth2.VerifierOption(attempt.Verifier))
	if err != nil {
		return ports.SignedIn{}, fault.New(fault.Unavailable,
			"Keycloak did not confirm the sign-in. Try again; if it repeats, "+
				"the operator should check AGENT_LINK_CLIENT_SECRET.")
	}
	idToken, _ := tokens.Extra("id_token").(string)
	var c struct {
		claims
		Nonce  string `json:"nonce"`
		Broker string `json:"broker"`
	}
	if err := s.verifier.readSigned(ctx, idToken, &c); err != nil {
		return ports.SignedIn{}, err
	}
	switch {
	case c.Issuer != s.verifier.realm.Issuer || !strings.EqualFold(c.Type, "ID") ||
		!slices.Contains(c.Audience, access.LinkClientID) || c.ClientID != access.LinkClientID:
		return ports.SignedIn{}, refuse("the ID token is not this realm's, or not for the dashboard")
	case c.Nonce != attempt.Nonce:
		return ports.SignedIn{}, refuse("the ID token answers another sign-in")
	}
	if err := s.verifier.checkBearer(c.claims); err != nil {
		return ports.SignedIn{}, err
	}
	return ports.SignedIn{Subject: c.Subject, Broker: c.Broker}, nil
}
