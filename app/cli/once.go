package cli

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/pithfit/pith/app/prose"
)

// once is the value of a flag that takes only one. Left to itself, pflag would let a second replace the first.
type once struct {
	pflag.Value
	given *string
}

// takeOnce makes a flag refuse a second value, unless it collects them.
func takeOnce(flag *pflag.Flag) {
	if _, collects := flag.Value.(pflag.SliceValue); !collects {
		flag.Value = &once{Value: flag.Value}
	}
}

func (o *once) Set(value string) error {
	if o.given != nil && *o.given != value {
		return fmt.Errorf("it takes one value, and was already given %q", prose.Shorten(*o.given, 60))
	}
	o.given = &value
	return o.Value.Set(value)
}
