package export

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"

	"github.com/pithfit/pith/models/vector"
)

// object is a JSON object whose fields keep their order. A number that does not exist is null in it, and a list
// that is nil is empty.
type object []field

type field struct {
	key   string // "" for a field that is left out
	value any
}

// optional is a field that is left out if its value is zero or empty.
func optional(key string, value any) field {
	v := reflect.ValueOf(value)
	return when(!v.IsZero() && (v.Kind() != reflect.Map && v.Kind() != reflect.Slice || v.Len() > 0), key, value)
}

func when(holds bool, key string, value any) field {
	if !holds {
		return field{}
	}
	return field{key, value}
}

func orNull(v float64) any {
	if !vector.IsFinite(v) {
		return nil
	}
	return v
}

// MarshalJSON leaves the indenting to its caller.
func (o object) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, f := range o {
		if f.key == "" {
			continue
		}
		if out.Len() > 1 {
			out.WriteByte(',')
		}
		if number, ok := f.value.(float64); ok {
			f.value = orNull(number)
		} else if v := reflect.ValueOf(f.value); v.Kind() == reflect.Slice && v.IsNil() {
			f.value = []any{}
		}
		_ = encoder.Encode(f.key) // a string always encodes
		out.WriteByte(':')
		if err := encoder.Encode(f.value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}

// WriteJSON writes any value, indented.
func WriteJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
