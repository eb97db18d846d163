package export

import (
	"bytes"
	"cmp"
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
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encode(&out, encoder, o)
	return out.Bytes(), err
}

// encode writes the objects within an object itself, since the encoder would scan each again at every level.
func encode(out *bytes.Buffer, encoder *json.Encoder, value any) (err error) {
	switch value := value.(type) {
	case float64:
		return encoder.Encode(orNull(value))
	case object:
		out.WriteByte('{')
		start := out.Len()
		for _, f := range value {
			if f.key == "" {
				continue
			}
			if out.Len() > start {
				out.WriteByte(',')
			}
			_ = encoder.Encode(f.key) // a string always encodes
			out.WriteByte(':')
			err = cmp.Or(err, encode(out, encoder, f.value))
		}
		out.WriteByte('}')
		return err
	case []object:
		out.WriteByte('[')
		for i, element := range value {
			if i > 0 {
				out.WriteByte(',')
			}
			err = cmp.Or(err, encode(out, encoder, element))
		}
		out.WriteByte(']')
		return err
	}
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice && v.IsNil() {
		value = []any{}
	}
	return encoder.Encode(value)
}

// WriteJSON writes any value, indented.
func WriteJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
