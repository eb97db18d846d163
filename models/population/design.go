package population

import (
	"fmt"
	"slices"

	"github.com/pithfit/pith/registry"
)

// The limits of a fit to subjects.
const (
	// MostSubjects bounds the subjects, and mostEffects the typical values over all the groups.
	MostSubjects = 5000
	mostEffects  = 64
)

// design says whose each row is. Within groups a subject belongs to its group, so one label may stand for several.
type design struct {
	subjects []Subject      // with no values
	groups   int            // 1 if there are none
	apart    *registry.Data // the same rows, with a group for each subject
	// blocks has the subjects of each label, if most labels recur in several groups and so could pair them.
	blocks [][]int
	recur  bool // some label is in several groups
}

// freedom is the degrees of freedom between subjects, or between those of a block.
func (d *design) freedom(p pattern) int {
	freedom := len(d.subjects) - 1
	if p.separate != 0 {
		freedom -= d.groups - 1
	}
	if p.paired != 0 {
		freedom -= len(d.blocks) - 1
	}
	return freedom
}

func designOf(data *registry.Data) *design {
	type key struct{}
	return registry.Shared(data, key{}, func() *design {
		type who struct{ group, label int }
		column, d := data.Roles[Role], &design{groups: max(1, len(data.Groups))}
		places, of := map[who]float64{}, make([]float64, data.Len())
		var names []string
		blocks := make([][]int, len(column.Labels))
		for row, label := range column.Values {
			own := who{data.GroupOf(row), int(label)}
			if _, seen := places[own]; !seen {
				blocks[own.label] = append(blocks[own.label], len(names))
				places[own], names = float64(len(names)), append(names, column.Labels[own.label])
				d.subjects = append(d.subjects, Subject{Label: column.Labels[own.label], Group: own.group})
			}
			of[row] = places[own]
		}
		d.apart = data.WithGroups(names, of)
		blocks = slices.DeleteFunc(blocks, func(block []int) bool { return block == nil })
		d.recur = len(blocks) < len(d.subjects)
		if count := len(d.subjects); len(blocks) > 1 && 2*count >= 3*len(blocks) && count >= d.groups+len(blocks) {
			d.blocks = blocks
		}
		return d
	})
}

// Apart returns the rows with a group for each subject, which are what the noise of a fit to subjects lies on. Data
// with no subjects are returned as they are.
func Apart(data *registry.Data) *registry.Data {
	if data.Roles[Role].Labels == nil {
		return data
	}
	return designOf(data).apart
}

// Check says why the labels that have [Role] cannot be taken for subjects, or returns nil.
func Check(data *registry.Data) error {
	column := data.Roles[Role]
	if column.Labels == nil {
		return fmt.Errorf("the data have no column of labels with the role %q", Role)
	}
	d := designOf(data)
	rows := d.apart.GroupRows()
	single := slices.DeleteFunc(slices.Clone(rows), func(own []int32) bool { return len(own) > 1 })
	switch count := len(d.subjects); {
	case count > MostSubjects:
		return fmt.Errorf("%s has %d subjects, past the limit of %d", column.Name, count, MostSubjects)
	case 2*len(single) > count:
		return fmt.Errorf("%d of the %d subjects in %s have only one row, as at %s, so their differences cannot be told from noise",
			len(single), count, column.Name, data.RowName(int(single[0][0])))
	case count < d.groups+2 && d.groups > 1:
		return fmt.Errorf("%s has %d subjects in %d groups, and it takes %d to judge their spread", column.Name, count, d.groups, d.groups+2)
	case count < 3:
		return fmt.Errorf("it takes 3 subjects to judge their spread, and %s has %d; fit them as groups instead", column.Name, count)
	}
	return nil
}
