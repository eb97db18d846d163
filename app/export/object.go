package export

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"reflect"
	"slices"

	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/parallel"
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

// MarshalJSON is for an object within a value of another type.
func (o object) MarshalJSON() ([]byte, error) {
	page := newJSONPage()
	page.write(o, "")
	return page.Bytes(), page.err
}

// jsonPage writes and indents objects itself, since the encoder would scan each again at every level.
type jsonPage struct {
	bytes.Buffer
	encoder *json.Encoder
	err     error
}

const jsonIndent = "  "

func newJSONPage() *jsonPage {
	page := &jsonPage{}
	page.encoder = json.NewEncoder(&page.Buffer)
	page.encoder.SetEscapeHTML(false)
	return page
}

// write writes a value, whose later lines begin with a margin.
func (p *jsonPage) write(value any, margin string) {
	switch value := value.(type) {
	case float64:
		p.plain(orNull(value), "", "")
	case string, int, bool:
		p.plain(value, "", "")
	case object:
		fields := slices.DeleteFunc(slices.Clone(value), func(f field) bool { return f.key == "" })
		p.list("{}", len(fields), margin, func(i int, margin string) {
			p.write(fields[i].key, margin)
			p.WriteString(": ")
			p.write(fields[i].value, margin)
		})
	case []object:
		p.objects(value, margin)
	default:
		if v := reflect.ValueOf(value); v.Kind() == reflect.Slice && v.IsNil() {
			value = []any{}
		}
		p.plain(value, margin, jsonIndent)
	}
}

// objects shares a long list, such as a ranking's rows, among the cores.
func (p *jsonPage) objects(all []object, margin string) {
	const many = 32
	if len(all) < many {
		p.list("[]", len(all), margin, func(i int, margin string) { p.write(all[i], margin) })
		return
	}
	pages := make([]*jsonPage, len(all))
	parallel.For(context.Background(), len(all), func(_, i int) {
		pages[i] = newJSONPage()
		pages[i].write(all[i], margin+jsonIndent)
	})
	p.list("[]", len(all), margin, func(i int, _ string) {
		p.Write(pages[i].Bytes())
		p.err = cmp.Or(p.err, pages[i].err)
	})
}

func (p *jsonPage) list(brackets string, count int, margin string, item func(i int, margin string)) {
	inner := margin + jsonIndent
	p.WriteByte(brackets[0])
	for i := range count {
		if i > 0 {
			p.WriteByte(',')
		}
		p.WriteByte('\n')
		p.WriteString(inner)
		item(i, inner)
	}
	if count > 0 {
		p.WriteByte('\n')
		p.WriteString(margin)
	}
	p.WriteByte(brackets[1])
}

func (p *jsonPage) plain(value any, margin, indent string) {
	p.encoder.SetIndent(margin, indent)
	if err := p.encoder.Encode(value); err != nil {
		p.err = err
		return
	}
	p.Truncate(p.Len() - len("\n"))
}

// WriteJSON writes any value, indented.
func WriteJSON(w io.Writer, document any) error {
	page := newJSONPage()
	if page.write(document, ""); page.err != nil {
		return page.err
	}
	page.WriteByte('\n')
	_, err := page.WriteTo(w)
	return err
}
