package book

import (
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/calendar"
)

// Roll is one holding closed and another like it opened, at another strike or expiry.
type Roll struct{ From, To *Holding }

// rollKey is what the two holdings of a roll have in common. day is when one closed and the other opened.
type rollKey struct {
	exposure
	kind  options.Kind
	short bool
	day   calendar.Date
}

func (h *Holding) rollKey(day calendar.Date) rollKey {
	return rollKey{exposure: exposure{h.Account, h.Underlying}, kind: h.Kind, short: h.Short, day: day}
}

// Rolls finds them, in order of opening. Changing strike within the day of opening is day trading, not a roll.
func (b *Book) Rolls() (rolls []Roll) {
	closed := map[rollKey][]*Holding{}
	for _, h := range b.Holdings {
		if !h.IsOpen() && h.Settlement == nil && h.From.Date < h.Until.Date {
			key := h.rollKey(h.Until.Date)
			closed[key] = append(closed[key], h)
		}
	}
	for _, h := range b.Holdings {
		key := h.rollKey(h.From.Date)
		at := slices.IndexFunc(closed[key], func(old *Holding) bool {
			return old.Listing != h.Listing && old.Until.isNear(h.From)
		})
		if at >= 0 {
			rolls = append(rolls, Roll{From: closed[key][at], To: h})
			closed[key] = slices.Delete(closed[key], at, at+1)
		}
	}
	return rolls
}
