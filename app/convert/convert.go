// Package convert turns a slice of one type into a slice of another.
package convert

// Each applies a function to every item. No items give nil, which a saved file leaves out.
func Each[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
