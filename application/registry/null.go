package registry

// OrNull returns nil for the zero value, which JSON shows as null.
func OrNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
