// Package wells turns the readings of a microplate into a table to fit: a layout says what each well holds, the blank
// is subtracted, and the response is normalised to the controls.
package wells

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/table/value"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry/lazy"
)

// The size of the largest plate.
const mostRows, mostColumns = 16, 24

// Well is a place on a plate, counted from 0.
type Well struct{ Row, Column int }

func (w Well) String() string { return fmt.Sprintf("%c%d", 'A'+w.Row, w.Column+1) }

func (w Well) compare(other Well) int { return cmp.Or(w.Row-other.Row, w.Column-other.Column) }

var wellName = lazy.Regexp(`^([A-P])0?([1-9]\d?)$`)

// ParseWell reads such as B7 or b07.
func ParseWell(text string) (Well, error) {
	if parts := wellName().FindStringSubmatch(strings.ToUpper(value.Trim(text))); parts != nil {
		if column, _ := strconv.Atoi(parts[2]); column <= mostColumns {
			return Well{int(parts[1][0] - 'A'), column - 1}, nil
		}
	}
	return Well{}, fmt.Errorf("%.20q is not a well, such as B7", text)
}

// Block is a rectangle of wells, with both corners included.
type Block struct{ First, Last Well }

// Between is the block that has two wells at its corners.
func Between(a, b Well) Block {
	return Block{Well{min(a.Row, b.Row), min(a.Column, b.Column)}, Well{max(a.Row, b.Row), max(a.Column, b.Column)}}
}

// ParseBlock reads such as A1:H2, or one well.
func ParseBlock(text string) (Block, error) {
	first, last, two := strings.Cut(strings.ReplaceAll(text, "-", ":"), ":")
	if !two {
		last = first
	}
	a, errFirst := ParseWell(first)
	b, errLast := ParseWell(last)
	return Between(a, b), cmp.Or(errFirst, errLast)
}

func (b Block) String() string {
	if b.First == b.Last {
		return b.First.String()
	}
	return b.First.String() + ":" + b.Last.String()
}

// Size counts the rows and the columns.
func (b Block) Size() (rows, columns int) {
	return b.Last.Row - b.First.Row + 1, b.Last.Column - b.First.Column + 1
}

// Holds reports whether a well is in the block.
func (b Block) Holds(w Well) bool {
	return Between(b.First, w).First == b.First && Between(b.Last, w).Last == b.Last
}

// Wells lists them down each column in turn.
func (b Block) Wells() (wells []Well) {
	rows, columns := b.Size()
	for i := range rows * columns {
		wells = append(wells, Well{b.First.Row + i%rows, b.First.Column + i/rows})
	}
	return wells
}

// Role is the part that a well has in the assay. Its values are in layout files and saved files, so they never change.
type Role string

// The roles. A well that has none is not used.
const (
	Blank  Role = "blank"
	Zero   Role = "0% control"
	Full   Role = "100% control"
	Series Role = "series" // a standard or a dose: a known concentration
	Sample Role = "sample" // an unknown
)

// Roles lists them all.
func Roles() []Role { return []Role{Blank, Zero, Full, Series, Sample} }

// Mark is what a well holds.
type Mark struct {
	Role   Role
	Name   string  // of the series or the sample; a blank or a control that has one is for that series alone
	Amount float64 // the concentration in a series, or the dilution of a sample
}

// Check says why a well cannot hold this, or returns nil.
func (m Mark) Check() error {
	switch {
	case !slices.Contains(Roles(), m.Role):
		return fmt.Errorf("%.20q is not one of the roles %q", m.Role, Roles())
	case (m.Role == Series || m.Role == Sample) && m.Name == "":
		return fmt.Errorf("a %s needs a name", m.Role)
	case !vector.IsFinite(m.Amount) || m.Amount < 0:
		return errors.New("a concentration is a number, and not below 0")
	case m.Role == Sample && m.Amount < 1:
		return errors.New("a dilution is at least 1")
	}
	return nil
}

// Layout says what the wells of a plate hold. It never changes: marking returns another.
type Layout struct {
	Marks map[Well]Mark
	Unit  string // of the concentrations
}

// Wells lists, along each row in turn, those that have one of some roles.
func (l Layout) Wells(roles ...Role) []Well {
	all := slices.SortedFunc(maps.Keys(l.Marks), Well.compare)
	return slices.DeleteFunc(all, func(w Well) bool { return !slices.Contains(roles, l.Marks[w].Role) })
}

// Has reports whether some well has a role.
func (l Layout) Has(role Role) bool { return len(l.Wells(role)) > 0 }

// Names lists those of the series or of the samples, in order of their first wells.
func (l Layout) Names(role Role) (names []string) {
	for _, w := range l.Wells(role) {
		if name := l.Marks[w].Name; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// For lists the blanks or the controls of a series: its own, or else those that are for any.
func (l Layout) For(series string, role Role) []Well {
	named := func(name string) []Well {
		return slices.DeleteFunc(l.Wells(role), func(w Well) bool { return l.Marks[w].Name != name })
	}
	if own := named(series); len(own) > 0 {
		return own
	}
	return named("")
}

// With marks a block as blanks or controls: of one series, or with "" of any. With no role, the block is unused.
func (l Layout) With(b Block, role Role, series string) Layout {
	marks := map[Well]Mark{}
	maps.Copy(marks, l.Marks)
	for _, w := range b.Wells() {
		marks[w] = Mark{Role: role, Name: series}
		if role == "" {
			delete(marks, w)
		}
	}
	return Layout{marks, l.Unit}
}

// Direction is the way that a series runs. Wells that lie across it are replicates.
type Direction int

// The directions.
const (
	Rightwards Direction = iota
	Downwards
	Leftwards
	Upwards
)

// step is a well's place along a direction in a block, and the number of places.
func (d Direction) step(b Block, w Well) (step, steps int) {
	rows, columns := b.Size()
	step, steps = w.Column-b.First.Column, columns
	if d == Downwards || d == Upwards {
		step, steps = w.Row-b.First.Row, rows
	}
	if d == Leftwards || d == Upwards {
		step = steps - 1 - step
	}
	return step, steps
}

// WithSeries marks a dilution series. Either there is a concentration for every step, or only the first, which each
// step divides by a factor.
func (l Layout) WithSeries(b Block, name string, d Direction, concentrations []float64, factor float64) (Layout, error) {
	_, steps := d.step(b, b.First)
	switch given := len(concentrations); {
	case given != 1 && given != steps:
		return l, fmt.Errorf("the series has %d steps, so give the first concentration or all %[1]d, and not %d", steps, given)
	case given < steps && !(factor > 0):
		return l, errors.New("give the factor by which each step is diluted, such as 2")
	}
	next := l.With(b, "", "")
	for _, w := range b.Wells() {
		step, _ := d.step(b, w)
		mark := Mark{Series, value.Trim(name), prose.Round(concentrations[0]/math.Pow(factor, float64(step)), digits)}
		if len(concentrations) == steps {
			mark.Amount = concentrations[step]
		}
		if err := mark.Check(); err != nil {
			return l, err
		}
		next.Marks[w] = mark
	}
	return next, nil
}

// WithSamples divides a block into samples of so many rows and columns of replicates, down each column in turn. Either
// each has a name, or one name is numbered on from those that the plate has.
func (l Layout) WithSamples(b Block, names []string, rows, columns int, dilution float64) (Layout, error) {
	height, width := b.Size()
	if height%rows != 0 || width%columns != 0 {
		return l, fmt.Errorf("the wells %s cannot be divided into samples that are %d high and %d wide", b, rows, columns)
	}
	next, count := l.With(b, "", ""), height/rows*(width/columns)
	if len(names) == 0 || len(names) == 1 && count > 1 {
		names = next.numbered(cmp.Or(cmp.Or(names...), "S"), count)
	}
	if len(names) != count {
		return l, fmt.Errorf("there are %d samples and %d names; give a name for each, or one to be numbered", count, len(names))
	}
	for _, w := range b.Wells() {
		mark := Mark{Sample, names[(w.Column-b.First.Column)/columns*(height/rows)+(w.Row-b.First.Row)/rows], dilution}
		if err := mark.Check(); err != nil {
			return l, err
		}
		next.Marks[w] = mark
	}
	return next, nil
}

func (l Layout) numbered(stem string, count int) (names []string) {
	taken := l.Names(Sample)
	for n := 1; len(names) < count; n++ {
		if name := stem + strconv.Itoa(n); !slices.Contains(taken, name) {
			names = append(names, name)
		}
	}
	return names
}

// ParseNumbers reads a list of concentrations, with spaces, semicolons or a comma and a space between them.
func ParseNumbers(text string) (numbers []float64, _ error) {
	for cell := range strings.FieldsSeq(strings.NewReplacer(", ", " ", ";", " ").Replace(text)) {
		number := value.ReadNumber(cell, '.')
		if !number.IsBare() || number.Form == value.LooseComma {
			return nil, fmt.Errorf("%.20q is not a plain number; write such as 1000 or 0.5, with spaces between several", cell)
		}
		numbers = append(numbers, number.Value)
	}
	return numbers, nil
}
