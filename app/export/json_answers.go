package export

import (
	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/models/answer"
)

// jsonInterval has null for a side that is open.
type jsonInterval struct {
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
	Note string   `json:"note,omitempty"`
}

func newJSONInterval(e answer.Estimate) *jsonInterval {
	return &jsonInterval{orNull(e.Low), orNull(e.High), e.Note}
}

type jsonEstimate struct {
	Name   string   `json:"name"`
	Group  *string  `json:"group,omitempty"`
	Value  *float64 `json:"value"`
	StdErr *float64 `json:"stderr"`
	*jsonInterval
	Error string `json:"error,omitempty"`
}

func newJSONEstimate(e answer.Estimate) jsonEstimate {
	out := jsonEstimate{Name: e.Name, Value: orNull(e.Value), StdErr: orNull(e.StdErr), Error: e.Fault}
	if out.jsonInterval = newJSONInterval(e); e.InGroup {
		out.Group = &e.Group
	}
	return out
}

type jsonUnknown struct {
	jsonEstimate
	Y          *float64 `json:"y"`
	Replicates int      `json:"replicates"`
	Solutions  int      `json:"solutions"`
	Outside    bool     `json:"outside_data"`
}

// addAnswers does nothing if they are nil.
func (f *jsonFit) addAnswers(answers *analysis.Answers) {
	if answers == nil {
		return
	}
	for i, e := range answers.Parameters {
		f.Parameters[i].jsonInterval = newJSONInterval(e)
	}
	for _, e := range answers.Derived {
		f.Derived = append(f.Derived, newJSONEstimate(e))
	}
	for _, u := range answers.Unknowns {
		f.Unknowns = append(f.Unknowns, jsonUnknown{newJSONEstimate(u.Estimate), orNull(u.Y), u.Count, u.Solutions, u.Outside})
	}
	if answers.Fault != "" {
		f.Notes = append(f.Notes[:len(f.Notes):len(f.Notes)], "Not answered: "+answers.Fault+".")
	}
}
