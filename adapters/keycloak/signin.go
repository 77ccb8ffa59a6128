package keycloak

import (
	"context"
	"strings"

	"github.com/lestrrat-go/jwx/v2/jwt"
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
	reachable, private := strings.CutSuffix(realm.JWKSURI, protocol+"/certs")
	if !private {
		reachable = realm.Issuer
	}
	client := oauth2.Config{
		ClientID:     access.LinkClientID,
		ClientSecret: secret,
		RedirectURL:  publicURL + ports.LinkCallbackPath,
		Scopes:       []string{"openid"},
		Endpoint: oauth2.Endpoint{
			AuthURL:   realm.Issuer + protocol + "/auth",
			TokenURL:  reachable + protocol + "/token",
			AuthStyle: oauth2.AuthStyleInParams,
		},
	}
	return &SignIn{verifier: NewVerifier(realm, clock), client: client}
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
	exchanging := context.WithValue(ctx, oauth2.HTTPClient, discovery.Client)
	tokens, err := s.client.Exchange(exchanging, code, oauth2.VerifierOption(attempt.Verifier))
	if err != nil {
		return ports.SignedIn{}, fault.New(fault.Unavailable,
			"Keycloak did not confirm the sign-in. Try again; if it repeats, "+
				"the operator should check AGENT_LINK_CLIENT_SECRET.")
	}
	idToken, _ := tokens.Extra("id_token").(string)
	token, err := s.verifier.readSigned(ctx, idToken)
	if err != nil {
		return ports.SignedIn{}, err
	}
	if err := s.checkIDToken(token, attempt); err != nil {
		return ports.SignedIn{}, err
	}
	return ports.SignedIn{Subject: token.Subject(), Broker: textClaim(token, "broker")}, nil
}

func (s *SignIn) checkIDToken(token jwt.Token, attempt ports.SignInAttempt) error {
	forDashboard := s.verifier.meets(token,
		jwt.WithIssuer(s.verifier.realm.Issuer),
		jwt.WithAudience(access.LinkClientID),
		jwt.WithClaimValue("azp", access.LinkClientID))
	switch {
	case !forDashboard || !strings.EqualFold(textClaim(token, "typ"), "ID"):
		return refuse("the ID token is not this realm's, or not for the dashboard")
	case textClaim(token, "nonce") != attempt.Nonce:
		return refuse("the ID token answers another sign-in")
	}
	return s.verifier.checkCurrent(token)
}
