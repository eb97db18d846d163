package analysis

import (
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/app/saved/exact"
	format "github.com/pithfit/pith/app/saved/version2"
	"github.com/pithfit/pith/models/joint"
	"github.com/pithfit/pith/registry"
)

func recordJoint(j *Joint) *format.Joint {
	if j == nil {
		return nil
	}
	s := j.Sharing
	return &format.Joint{Column: j.Column, Shared: s.Shared, Separate: s.Separate, Exactly: s.Exactly, LeftOut: j.LeftOut}
}

func restoreJoint(record *format.Joint) *Joint {
	if record == nil {
		return nil
	}
	sharing := joint.Sharing{Shared: record.Shared, Separate: record.Separate, Exactly: record.Exactly}
	return &Joint{Column: record.Column, Sharing: sharing, LeftOut: record.LeftOut}
}

func recordGroups(fit *registry.Fit) *format.Groups {
	roots := joint.Roots(fit)
	if roots == nil {
		return nil
	}
	record := &format.Groups{}
	for _, s := range fit.Sharing {
		record.Sharing = append(record.Sharing, format.Sharing{Name: s.Name, Shared: s.Shared, Lead: exact.Number(s.Lead)})
	}
	for _, root := range roots {
		record.Roots = append(record.Roots, convert.Each(root, func(row []float64) exact.Numbers { return row }))
	}
	return record
}

// restoreGroups gives a joint fit its Sharing, and returns its curve.
func restoreGroups(record *format.Groups, fit *registry.Fit, data *registry.Data) (registry.Curve, error) {
	if record == nil {
		record = &format.Groups{}
	}
	for _, s := range record.Sharing {
		fit.Sharing = append(fit.Sharing, registry.Sharing{Name: s.Name, Shared: s.Shared, Lead: float64(s.Lead)})
	}
	var roots [][][]float64
	for _, root := range record.Roots {
		roots = append(roots, convert.Each(root, func(row exact.Numbers) []float64 { return row }))
	}
	return joint.Restore(fit, data, roots)
}
