package formula

import (
	"fmt"
	"math"

	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/registry"
)

// Effort is what is asked of a search.
type Effort struct {
	// Persistence, 1 or more, multiplies how long the search goes on while the residuals show structure.
	Persistence int
	// Attempts, if not 0, is the most descents that the search makes, for screening many formulas.
	Attempts int
	// NoPoles turns down any fit with a pole inside the range of the data.
	NoPoles bool
	// AsFound saves choosing, among the values that give one curve, those that a person would write.
	AsFound bool
	// Cutoff lets a search stop early once it is plainly not going to matter.
	Cutoff leastsq.Cutoff

	unjudged bool // saves looking for warnings
}

// Thorough is the effort that a typed formula gets.
func Thorough() Effort { return Effort{Persistence: 12} }

// Brisk is the effort that a listed formula gets.
func Brisk() Effort { return Effort{Persistence: 1, NoPoles: true} }

func (f *Formula) effort() Effort {
	if f.listed {
		return Brisk()
	}
	return Thorough()
}

// setting is a formula prepared for some data.
type setting struct {
	formula *Formula
	data    *registry.Data
	effort  Effort
	typed   *model          // the formula as written
	rows    *leastsq.Survey // the data against their own x

	frame  frame
	*model                 // the formula in the frame
	survey *leastsq.Survey // the data in the frame

	known      *Model // of an earlier fit in the same frame, or nil
	boundsNote string // says why there is no frame, if bounds are the reason
}

func (f *Formula) checkColumns(data *registry.Data) error {
	if len(data.X) != f.parsed.Columns {
		return fmt.Errorf("is written for %d x columns, and the data have %d", f.parsed.Columns, len(data.X))
	}
	return nil
}

// prepare sets the formula against the data's own x.
func (f *Formula) prepare(data *registry.Data, effort Effort) (*setting, error) {
	if err := f.checkColumns(data); err != nil {
		return nil, err
	}
	rows := leastsq.SurveyOf(data)
	typed := newModel(f.parsed.Root, f.parsed.Parameters)
	if err := rows.Supports(typed.root.Uses.Len()); err != nil {
		return nil, err
	}
	return &setting{
		formula: f, data: data, effort: effort, typed: typed, rows: rows,
		frame: ownFrame, model: typed, survey: rows,
	}, nil
}

// framed returns the setting in a frame, or nil if the data need none or the formula allows none.
func (s *setting) framed() *setting {
	frame, ok := s.typed.frameFor(s.rows)
	if !ok {
		return nil
	}
	return s.within(frame)
}

func (s setting) within(frame frame) *setting {
	if frame != ownFrame {
		s.frame, s.model, s.survey = frame, frame.enter(s.typed), frame.survey(s.data)
	}
	return &s
}

// instruct tells the model's problem how hard to search, and which fits to accept.
func (m *model) instruct(survey *leastsq.Survey, e Effort) {
	p := m.problem
	p.Persistence, p.Attempts, p.Cutoff = max(1, e.Persistence), e.Attempts, e.Cutoff
	p.Printable = func(theta []float64, rss float64) bool { return m.printable(survey, theta, rss) }
	p.Admits = nil
	if !e.NoPoles {
		return
	}
	if poles := newPoleFinder(m, survey); poles != nil {
		p.Admits = func(theta []float64) bool { return math.IsNaN(poles.find(theta)) }
	}
}
