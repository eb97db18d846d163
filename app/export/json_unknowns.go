package export

import (
	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/models/vector"
)

func unknownObjects(answers *analysis.Answers) (objects []object) {
	for i, u := range answers.Unknowns {
		result := answers.Results[i]
		o := append(estimateObject(u.Estimate), object{{"y", u.Y}, {"replicates", u.Count}, {"solutions", u.Solutions},
			{"outside_data", u.Outside}, optional("limit", u.Side.String()), optional("outside_range", result.Range)}...)
		if vector.IsFinite(result.CV) {
			o = append(o, field{"cv_percent", result.CV})
		}
		if e := result.Undiluted; result.Dilution > 0 {
			undiluted := object{{"value", e.Value}, {"stderr", e.StdErr}, {"low", e.Low}, {"high", e.High}}
			o = append(o, field{"dilution", result.Dilution}, field{"undiluted", undiluted})
		}
		objects = append(objects, o)
	}
	return objects
}

func standardObject(s assay.Standard) object {
	return object{
		optional("group", s.Group), {"x", s.X}, {"y", s.Y}, {"replicates", s.Count}, {"found", s.Found},
		{"recovery_percent", s.Recovery()}, {"cv_percent", s.CV}, {"passes", s.Passes()},
	}
}

func rangeObject(r assay.Range) object {
	return object{optional("group", r.Group), {"low", r.Low}, {"high", r.High}}
}
