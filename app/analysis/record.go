package analysis

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/app/table"
	"github.com/pithfit/pith/models/formula"
	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

// record is a result as it is saved. Its fields, and those of the types in it, are the file format:
// testdata/version1.pith must always open.
type record struct {
	Table    *table.Table    `json:"table"`
	Options  table.Options   `json:"options"`
	Columns  table.Selection `json:"columns"`
	Group    *table.Group    `json:"group,omitempty"`
	Excluded []int32         `json:"excluded,omitempty"`
	XRange   *[2]number      `json:"xRange,omitempty"`

	Choice    Candidates      `json:"choice"`
	Packs     []registry.Info `json:"packs,omitempty"`
	Score     string          `json:"score"`
	Reference *Reference      `json:"reference,omitempty"`

	Candidates []candidateRecord `json:"candidates"`
	Pending    int               `json:"pending,omitempty"`
}

type candidateRecord struct {
	Info     registry.Info             `json:"info"`
	Fit      *fitRecord                `json:"fit,omitempty"`
	Reason   string                    `json:"reason,omitempty"`
	Scores   map[string]registry.Score `json:"scores,omitempty"`
	Unscored map[string]string         `json:"unscored,omitempty"`
}

type fitRecord struct {
	Formula    string                    `json:"formula"`
	Parameters []parameterRecord         `json:"parameters,omitempty"`
	Warnings   []string                  `json:"warnings,omitempty"`
	Notes      []string                  `json:"notes,omitempty"`
	Collapsed  bool                      `json:"collapsed,omitempty"`
	Root       []table.Numbers           `json:"root,omitempty"`
	Noise      number                    `json:"noise"`
	Sequence   *registry.SequenceSummary `json:"sequence,omitempty"`
	Curve      *curveRecord              `json:"curve,omitempty"`
}

type parameterRecord struct {
	Name   string `json:"name"`
	Value  number `json:"value"`
	StdErr number `json:"stderr"`
	Fixed  bool   `json:"fixed,omitempty"`
}

type curveRecord struct {
	N           int           `json:"n"`
	P           int           `json:"p"`
	Q           int           `json:"q"`
	Constant    bool          `json:"constant"`
	RSS         number        `json:"rss"`
	Total       number        `json:"total"`
	Reach       number        `json:"reach"`
	Coordinates table.Numbers `json:"coordinates,omitempty"`
	Shapes      []shapeRecord `json:"shapes,omitempty"`
}

type shapeRecord struct {
	Name     string `json:"name"`
	Length   number `json:"length"`
	Position number `json:"position"`
}

// number is a float64 that JSON can hold whatever its value: NaN and the infinities are strings.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	text := strconv.FormatFloat(float64(n), 'g', -1, 64)
	if !finite(float64(n)) {
		text = `"` + text + `"`
	}
	return []byte(text), nil
}

func (n *number) UnmarshalJSON(text []byte) error {
	v, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64)
	*n = number(v)
	return err
}

func each[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}

// withoutFolder keeps the saver's folders out of a file that will be passed on. The slash in
// "simulated a/x" marks no folder.
func withoutFolder(name string) string {
	if strings.HasPrefix(name, simulatedPrefix) {
		return name
	}
	return filepath.Base(name)
}

func newRecord(r *Result) record {
	s := r.Setup
	source := *s.Table
	source.Name = withoutFolder(source.Name)
	saved := record{
		Table: &source, Options: s.Options, Columns: s.Columns, Group: s.Group, Excluded: s.Excluded,
		Choice: s.Candidates, Packs: each(s.Candidates.Packs, registry.Class.Info), Score: s.Score, Pending: r.Pending,
		Candidates: each(r.Ranking.Candidates, func(c registry.Candidate) candidateRecord {
			return candidateRecord{c.Info, newFitRecord(c.Fit), c.Reason, c.Scores, c.Unscored}
		}),
	}
	if s.XRange != nil {
		saved.XRange = &[2]number{number(s.XRange.Low), number(s.XRange.High)}
	}
	if s.Reference != nil {
		saved.Reference = &Reference{withoutFolder(s.Reference.Name), s.Reference.X, s.Reference.Y}
	}
	return saved
}

func newFitRecord(fit *registry.Fit) *fitRecord {
	if fit == nil {
		return nil
	}
	saved := &fitRecord{
		Formula: fit.Formula, Warnings: fit.Warnings, Notes: fit.Notes, Collapsed: fit.Collapsed, Noise: number(fit.Noise), Sequence: fit.Summary.Sequence,
		Root: each(fit.Root, func(row []float64) table.Numbers { return row }),
		Parameters: each(fit.Parameters, func(p registry.Parameter) parameterRecord {
			return parameterRecord{p.Name, number(p.Value), number(p.StdErr), p.Fixed}
		}),
	}
	if c := fit.Summary.Curve; c != nil {
		saved.Curve = &curveRecord{
			c.N, c.P, c.Q, c.Constant, number(c.RSS), number(c.Total), number(c.Reach), c.Coordinates,
			each(c.Shapes, func(s registry.Shape) shapeRecord { return shapeRecord{s.Name, number(s.Length), number(s.Position)} }),
		}
	}
	return saved
}

func (saved *fitRecord) fit(data *registry.Data) (_ *registry.Fit, err error) {
	fit := &registry.Fit{
		Formula: saved.Formula, Warnings: saved.Warnings, Notes: saved.Notes, Collapsed: saved.Collapsed, Noise: float64(saved.Noise),
		Summary: registry.Summary{Sequence: saved.Sequence},
		Root:    each(saved.Root, func(row table.Numbers) []float64 { return row }),
		Parameters: each(saved.Parameters, func(p parameterRecord) registry.Parameter {
			return registry.Parameter{Name: p.Name, Value: float64(p.Value), StdErr: float64(p.StdErr), Fixed: p.Fixed}
		}),
	}
	if c := saved.Curve; c != nil {
		fit.Summary.Curve = &registry.CurveSummary{
			N: c.N, P: c.P, Q: c.Q, Constant: c.Constant, RSS: float64(c.RSS), Total: float64(c.Total), Reach: float64(c.Reach), Coordinates: c.Coordinates,
			Shapes: each(c.Shapes, func(s shapeRecord) registry.Shape {
				return registry.Shape{Name: s.Name, Length: float64(s.Length), Position: float64(s.Position)}
			}),
		}
		if fit.Curve, err = formula.Restore(fit, len(data.X)); err != nil {
			return nil, err
		}
	}
	return fit, fit.Check(data)
}

func (saved *record) setup() (Setup, error) {
	s := Setup{
		Table: saved.Table, Options: saved.Options, Columns: saved.Columns, Group: saved.Group, Excluded: saved.Excluded,
		Candidates: saved.Choice, Score: saved.Score, Reference: saved.Reference,
	}
	if saved.XRange != nil {
		s.XRange = &Range{float64(saved.XRange[0]), float64(saved.XRange[1])}
	}
	if s.Table == nil {
		return s, errors.New("it has no table")
	}
	areRows := func(rows []int32) bool {
		return len(rows) == 0 || slices.IsSorted(rows) && rows[0] >= 0 && int(rows[len(rows)-1]) < s.Table.Len()
	}
	if !areRows(s.Excluded) || s.Group != nil && !areRows(s.Group.Rows) {
		return s, errors.New("it names rows that the table does not have")
	}
	return s, s.Table.Validate()
}

func (saved *record) result(reg *registry.Registry) (*Result, error) {
	setup, err := saved.setup()
	if err != nil {
		return nil, err
	}
	if _, err := reg.Scorer(setup.Score); err != nil {
		setup.Score = "" // it was a plug-in's
	}
	base, err := begin(reg, setup, nil)
	if err != nil {
		return nil, err
	}
	definitions := saved.Packs
	candidates := make([]registry.Candidate, len(saved.Candidates))
	for i, c := range saved.Candidates {
		candidates[i], definitions = registry.Candidate{Info: c.Info, Reason: c.Reason}, append(definitions, c.Info)
		if c.Fit == nil {
			continue
		}
		if candidates[i].Fit, err = c.Fit.fit(base.Data); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Info.ID, err)
		}
		candidates[i].Scores, candidates[i].Unscored = c.Scores, c.Unscored
	}
	for _, info := range definitions {
		base.Setup.Candidates.define(reg, info, base.Data)
	}
	return base.with(candidates, saved.Pending, nil), nil
}

// define sees to it that a saved class's id stands for that class, so that it can be fitted again.
func (c *Candidates) define(reg *registry.Registry, info registry.Info, data *registry.Data) {
	if known, err := c.resolve(reg, info.ID, data); err == nil && known[0].Info().Formula == info.Formula {
		return
	}
	// A plug-in written in Go may have no formula to rebuild it from. Its saved fit stands all the same.
	if class, err := pack.New(pack.Entry{
		ID: info.ID, Name: info.Name, Family: info.Family, Formula: info.Formula, About: info.About, Aliases: info.Aliases, Parameters: info.Meanings,
	}); err == nil {
		c.Packs = append(c.Packs, class)
	}
}
