package proxy

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"agent-gateway/adapters/shared/discovery"
	"agent-gateway/domain/shared/fault"
)

const (
	signInLimit = 10 * time.Minute
	// patience is just under the minute after which most clients give up on a request.
	patience = 50 * time.Second
)

// accessToken returns a token that has not expired. Concurrent requests share one renewal,
// which outlives them: the person may still be typing their password.
func (p *Proxy) accessToken(ctx context.Context) (*oauth2.Token, error) {
	if token := p.token.Load(); token.Valid() {
		return token, nil
	}
	renewed := p.renewal.DoChan("", func() (any, error) {
		if token := p.token.Load(); token.Valid() {
			return token, nil
		}
		return p.renew(context.WithoutCancel(ctx), false)
	})
	select {
	case result := <-renewed:
		return result.Val.(*oauth2.Token), result.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(patience):
		// Many clients hide what a server writes to stderr, but show an error.
		if instruction := p.pending.Load(); instruction != nil {
			return nil, fault.New(fault.Unauthenticated, "%s\nThen try again.", *instruction)
		}
		return nil, fault.New(fault.Unavailable, "Keycloak is slow to answer; try again")
	}
}

// SignIn asks the person to sign in now, and keeps the result for later runs.
func (p *Proxy) SignIn(ctx context.Context) error {
	_, err := p.renew(ctx, true)
	return err
}

func (p *Proxy) renew(ctx context.Context, afresh bool) (*oauth2.Token, error) {
	ctx = context.WithValue(ctx, oauth2.HTTPClient, discovery.Client)
	ctx, cancel := context.WithTimeout(ctx, signInLimit)
	defer cancel()
	issuer, err := p.discover(ctx)
	if err != nil {
		return nil, err
	}
	var token *oauth2.Token
	if !afresh {
		token, err = issuer.refresh(ctx)
	}
	if token == nil && err == nil {
		token, err = p.signIn(ctx, issuer.Config)
	}
	if err != nil {
		return nil, err
	}
	if err := issuer.saved.write(token.RefreshToken); err != nil {
		return nil, fault.New(fault.Unavailable, "cannot keep the sign-in: %v", err)
	}
	p.token.Store(token)
	return token, nil
}

// refresh returns no token and no error when the person has to sign in again.
// An outage is an error instead, so that it never asks them to.
func (a *authority) refresh(ctx context.Context) (*oauth2.Token, error) {
	saved, err := a.saved.read()
	if err != nil || saved == "" {
		return nil, err
	}
	token, err := a.TokenSource(ctx, &oauth2.Token{RefreshToken: saved}).Token()
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if ok && refusal.Response.StatusCode == http.StatusBadRequest {
		return nil, nil
	}
	if err != nil {
		return nil, fault.New(fault.Unavailable, "cannot renew the sign-in; try again when Keycloak is back: %v", err)
	}
	return token, nil
}

// SignOut revokes the saved refresh token at Keycloak, and deletes it.
func (p *Proxy) SignOut(ctx context.Context) error {
	issuer, err := p.discover(ctx)
	if err != nil {
		return err
	}
	saved, err := issuer.saved.read()
	if err != nil || saved == "" {
		return err
	}
	if err := requireTLS(issuer.revocation); err != nil {
		return err
	}
	form := url.Values{"client_id": {issuer.ClientID}, "token": {saved}, "token_type_hint": {"refresh_token"}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, issuer.revocation,
		strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := discovery.Client.Do(request)
	if err != nil {
		return fmt.Errorf("revoke the sign-in: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fault.New(fault.Unavailable, "Keycloak answered %s and the sign-in stands; try again", response.Status)
	}
	return os.Remove(string(issuer.saved))
}
