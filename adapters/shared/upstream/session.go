package upstream

import (
	"context"
	"net/url"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"agent-gateway/domain/research/acquisition"
)

// Kept holds something that is fetched once and shared for an hour, such as a list of symbols.
type Kept[T any] struct {
	load    func(context.Context) (T, error)
	loading *semaphore.Weighted
	held    atomic.Pointer[kept[T]]
}

type kept[T any] struct {
	value T
	at    time.Time
}

// Keep returns a Kept that loads on first use.
func Keep[T any](load func(context.Context) (T, error)) *Kept[T] {
	return &Kept[T]{load: load, loading: semaphore.NewWeighted(1)}
}

// Get returns the value. Of several callers, one loads it while the others wait. A failure is not kept.
func (k *Kept[T]) Get(ctx context.Context) (T, error) {
	held, err := k.get(ctx)
	return held.value, err
}

func (k *Kept[T]) get(ctx context.Context) (*kept[T], error) {
	if err := k.loading.Acquire(ctx, 1); err != nil {
		return &kept[T]{}, acquisition.FailureOf(err)
	}
	defer k.loading.Release(1)
	held := k.held.Load()
	if held != nil && time.Since(held.at) < time.Hour {
		return held, nil
	}
	value, err := k.load(ctx)
	held = &kept[T]{value: value, at: time.Now()}
	if err == nil {
		k.held.Store(held)
	}
	return held, err
}

// Session makes the requests that need a provider's cookies.
type Session struct {
	client *Client
	opened *Kept[url.Values]
}

// Session returns a Session that calls open to get cookies, and any Secret that each request must carry.
func (c *Client) Session(open func(context.Context) (url.Values, error)) *Session {
	return &Session{client: c, opened: Keep(open)}
}

// Get is Client.Get, opening the session first and renewing it once on a 401 or 403.
func (s *Session) Get(ctx context.Context, address string) ([]byte, error) {
	for renewable := true; ; renewable = false {
		opened, err := s.opened.get(ctx)
		if err != nil {
			return nil, err
		}
		body, err := s.client.Get(ctx, Request{URL: address, Secret: opened.value, renewable: renewable})
		if !renewable || !refused(err) {
			return body, err
		}
		// Drop the session only if it is still the refused one, so that requests refused together renew it once.
		s.opened.held.CompareAndSwap(opened, nil)
	}
}

// GetJSON is Get for a JSON response.
func (s *Session) GetJSON(ctx context.Context, address string, into any) error {
	body, err := s.Get(ctx, address)
	if err != nil {
		return err
	}
	return s.client.Decode(body, into)
}
