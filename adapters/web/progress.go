package web

import (
	"fmt"
	"io"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// withProgress lets the page watch a slow request's stages. A user may have one such request at a time.
func withProgress(next handler) handler {
	return func(v *visit) error {
		user := v.caller.User.ID
		if _, busy := v.working.LoadOrStore(user, ""); busy {
			return fault.New(fault.Conflict, "Your last request is still being worked on. Try again when it ends.")
		}
		defer v.working.Delete(user)
		v.ctx = ports.WithProgress(v.ctx, func(stage string, done, total int) {
			if total > 0 {
				stage = fmt.Sprintf("%s, %d%%", stage, 100*done/total)
			}
			// Work that outlives the request must not mark the user busy again.
			if last, busy := v.working.Load(user); busy {
				v.working.CompareAndSwap(user, last, stage)
			}
		})
		return next(v)
	}
}

func showProgress(v *visit) error {
	v.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	if stage, busy := v.working.Load(v.caller.User.ID); busy {
		_, _ = io.WriteString(v.w, stage.(string)) // It fails only if the browser has gone.
	}
	return nil
}
