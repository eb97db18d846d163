package export

import (
	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/models/population"
	"github.com/pithfit/pith/registry"
)

// labelFields name the columns of labels that were found to matter.
func labelFields(r *analysis.Result) (fields object) {
	if found := r.Labelled.Subjects; found != nil {
		fields = object{{"subject", r.SubjectsName()}, {"subject_saving", found.Bits}}
	}
	if split := r.Labelled.Split; split != nil {
		fields = append(fields, field{"split_by", r.Setup.Table.Columns[split.Column].Name})
	}
	return fields
}

// subjectFields are what a fit to subjects adds. Only an answered row lists each, since they may be thousands.
func subjectFields(r *analysis.Result, c *registry.Candidate) object {
	p := population.Of(c.Fit)
	if p == nil {
		return nil
	}
	spreads := convert.Each(p.Spreads, func(s population.Spread) object {
		spread := object{{"name", s.Name}, {"varies", s.Varies()}, {"sd", s.SD()}, {"relative", s.Relative}, {"lead", s.Lead}}
		if p.Blocks > 0 {
			spread = append(spread, field{"block_sd", s.BlockSD()})
		}
		return spread
	})
	if r.Answers(c) == nil {
		return object{{"spread", spreads}}
	}
	return object{{"spread", spreads}, {"subjects", convert.Each(p.Subjects, func(s population.Subject) object {
		subject, values := object{{"label", s.Label}}, object{}
		if r.Data.Groups != nil {
			subject = append(subject, field{"group", r.Data.Groups[s.Group]})
		}
		for j, value := range s.Values {
			values = append(values, field{p.Spreads[j].Name, value})
		}
		return append(subject, field{"parameters", values})
	})}}
}
