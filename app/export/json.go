package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/report"
	"github.com/pithfit/pith/registry"
)

// rankingAsJSON writes a result in the form that docs/command-line.md sets out. Every fitted candidate has a row
// and a rank, in order of its own bits. One that shares a row of the standings comes after that row's leader,
// and has a weight of 0.
func rankingAsJSON(w io.Writer, r *analysis.Result) error {
	r = r.WithWinnerAnswered()
	verdict := report.VerdictOf(r)
	document := struct {
		Data     jsonData       `json:"data"`
		Score    string         `json:"score"`
		Noise    *jsonNoise     `json:"noise,omitempty"`
		Verdict  jsonVerdict    `json:"verdict"`
		Ranking  []jsonRow      `json:"ranking"`
		Unranked []jsonUnranked `json:"unranked"`
	}{newJSONData(r), r.Standings.Score, newJSONNoise(verdict.Noise), newJSONVerdict(verdict), []jsonRow{}, []jsonUnranked{}}
	codes, behind := r.Codes(), 0.0
	for _, row := range r.Standings.Rows {
		// Rows that differ only by rounding are in the order of their classes, which the sort must keep.
		behind = max(behind, row.Behind)
		row.Behind = behind
		document.Ranking = append(document.Ranking, newJSONRow(r, codes, row))
		for _, same := range row.Same {
			further := max(0, same.Scores[document.Score].Bits-row.Bits)
			member := newJSONRow(r, codes, registry.Row{Candidate: same, Rank: row.Rank, Behind: row.Behind + further})
			member.SameAs = row.Info.ID
			document.Ranking = append(document.Ranking, member)
		}
	}
	slices.SortStableFunc(document.Ranking, func(a, b jsonRow) int { return cmp.Compare(a.Behind, b.Behind) })
	for i := range document.Ranking {
		document.Ranking[i].Rank = i + 1
	}
	for _, u := range r.Standings.Unranked {
		document.Unranked = append(document.Unranked, jsonUnranked{u.Info.ID, analysis.Label(u.Info), u.Reason})
	}
	return WriteJSON(w, document)
}

// batchAsJSON writes a batch as a list, with each file's or group's winner or its error.
func batchAsJSON(w io.Writer, summaries []report.Summary) error {
	type ranked struct {
		Columns string      `json:"columns"`
		N       int         `json:"n"`
		Skipped int         `json:"skipped"`
		Notes   []string    `json:"notes,omitempty"`
		Score   string      `json:"score"`
		Noise   *jsonNoise  `json:"noise,omitempty"`
		Verdict jsonVerdict `json:"verdict"`
		Winner  struct {
			jsonFit
			*jsonSpectrum
			Weight *float64 `json:"weight"`
			Bits   *float64 `json:"bits"`
		} `json:"winner"`
	}
	type entry struct {
		Source string  `json:"source"`
		Group  *string `json:"group,omitempty"`
		Error  string  `json:"error,omitempty"`
		*ranked
	}
	entries := make([]entry, len(summaries))
	for i, s := range summaries {
		entries[i] = entry{Source: s.Source, Error: s.Error}
		if s.Grouped {
			entries[i].Group = &s.Group
		}
		if s.Error == "" {
			line := &ranked{Columns: s.Columns, N: s.N, Skipped: s.Skipped, Notes: s.Remarks, Score: s.Score, Verdict: newJSONVerdict(s.Verdict)}
			line.Noise = newJSONNoise(s.Verdict.Noise)
			line.Winner.jsonFit = newJSONFit(s.Winner, &registry.Fit{Formula: s.Formula, Parameters: s.Parameters, Warnings: s.Warnings}, s.Statistics)
			line.Winner.addAnswers(s.Answers)
			line.Winner.Weight, line.Winner.Bits = orNull(s.Weight), orNull(s.Bits)
			line.Winner.jsonSpectrum = newJSONSpectrum(s.Peaks)
			entries[i].ranked = line
		}
	}
	return WriteJSON(w, map[string]any{"results": entries})
}

// WriteJSON writes any value, indented.
func WriteJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// orNull makes a number that does not exist null.
func orNull(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}

type jsonData struct {
	Kind         registry.Kind   `json:"kind"`
	N            int             `json:"n"`
	Skipped      int             `json:"skipped"`
	X            []string        `json:"x"`
	Y            string          `json:"y"`
	YColumns     []string        `json:"y_columns,omitempty"`
	Guessed      bool            `json:"guessed,omitempty"`
	Groups       []string        `json:"groups,omitempty"`
	Symbols      []string        `json:"symbols,omitempty"`
	Source       string          `json:"source"`
	Sheet        string          `json:"sheet,omitempty"`
	Times        []jsonTime      `json:"times,omitempty"`
	Excluded     int             `json:"excluded"`
	Replicates   []jsonReplicate `json:"replicates,omitempty"`
	SkippedLines []jsonLines     `json:"skipped_lines,omitempty"`
	Notes        []string        `json:"notes,omitempty"`

	roles map[string]string // the heading of the column that has each role, by its key
}

// MarshalJSON gives each role a field.
func (d jsonData) MarshalJSON() ([]byte, error) {
	type fields jsonData
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	err := errors.Join(encoder.Encode(fields(d)), encoder.Encode(d.roles))
	own, roles, _ := bytes.Cut(object.Bytes(), []byte("\n"))
	if err != nil || len(d.roles) == 0 {
		return own, err
	}
	return slices.Concat(own[:len(own)-1], []byte(","), roles[1:]), nil
}

type jsonTime struct {
	Column string `json:"column"`
	Unit   string `json:"unit"`
	Origin string `json:"origin"`
}

// jsonLines is a run of lines that were skipped for one reason.
type jsonLines struct {
	From   int    `json:"from"`
	To     int    `json:"to"`
	Reason string `json:"reason"`
}

func newJSONData(r *analysis.Result) jsonData {
	source, columns := r.Setup.Table, r.Setup.Columns
	data := jsonData{
		Kind: r.Data.Kind(), N: r.Data.Len(), Skipped: len(r.Skipped), X: append([]string{}, r.Data.XNames...), Y: r.Data.YName,
		Source: source.Name, Sheet: source.Sheet, Excluded: len(r.Omitted.Y), Notes: report.Remarks(r),
		Groups: r.Data.Groups,
	}
	for _, skip := range r.Skipped {
		if last := len(data.SkippedLines) - 1; last >= 0 && data.SkippedLines[last].To+1 == skip.Line && data.SkippedLines[last].Reason == skip.Reason {
			data.SkippedLines[last].To++
		} else {
			data.SkippedLines = append(data.SkippedLines, jsonLines{skip.Line, skip.Line, skip.Reason})
		}
	}
	if data.Kind == registry.KindSequence {
		_, data.Symbols = r.Data.Sequence()
		return data
	}
	data.Replicates = newJSONReplicates(r)
	data.Symbols = source.Outcomes(columns)
	data.Guessed = columns.Guess != ""
	if len(columns.Replicates) > 0 {
		for _, place := range columns.AllY() {
			data.YColumns = append(data.YColumns, source.Columns[place].Name)
		}
	}
	data.roles = map[string]string{}
	for role, place := range columns.Roles {
		data.roles[role] = source.Columns[place].Name
	}
	for _, place := range append([]int{columns.Y}, columns.X...) {
		if column := &source.Columns[place]; column.Axis != nil {
			data.Times = append(data.Times, jsonTime{column.Name, column.Axis.Unit, column.Axis.Origin.Format(time.RFC3339Nano)})
		}
	}
	return data
}

type jsonVerdict struct {
	Text      string            `json:"text"`
	Winner    string            `json:"winner"`
	Strength  analysis.Strength `json:"strength"`
	RunnerUp  string            `json:"runner_up,omitempty"`
	Margin    *float64          `json:"margin"`
	Tied      []string          `json:"tied,omitempty"`
	Dissent   map[string]string `json:"dissent,omitempty"`
	NoPattern bool              `json:"no_pattern"`
	Exact     bool              `json:"exact"`
	Structure bool              `json:"residual_structure"`
	Growth    bool              `json:"residual_growth"`
	Excess    bool              `json:"residual_excess"`
}

func newJSONVerdict(v report.Verdict) jsonVerdict {
	verdict := jsonVerdict{v.Text, v.Winner, v.Strength, v.RunnerUp, &v.Margin, v.Tied, v.Dissent, v.NoPattern, v.Exact, v.Structure, v.Growth, v.Excess}
	if v.Strength == analysis.Unopposed {
		verdict.Margin = nil
	}
	return verdict
}

type jsonUnranked struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

type jsonReplicate struct {
	Group string    `json:"group,omitempty"`
	X     []float64 `json:"x"`
	N     int       `json:"n"`
	Mean  float64   `json:"mean"`
	SD    *float64  `json:"sd"`
	SEM   *float64  `json:"sem"`
}

func newJSONReplicates(r *analysis.Result) (replicates []jsonReplicate) {
	if !r.ShowsReplicates() {
		return nil
	}
	for _, own := range r.Replicates() {
		replicates = append(replicates, jsonReplicate{own.Group, own.X, own.N, own.Mean, orNull(own.SD), orNull(own.SEM)})
	}
	return replicates
}

type jsonNoise struct {
	ID         string              `json:"id"`
	Name       string              `json:"name"`
	Named      bool                `json:"named"`
	Parameters map[string]*float64 `json:"parameters"`
	Saving     *float64            `json:"saving"`
	RunnerUp   string              `json:"runner_up,omitempty"`
	Margin     *float64            `json:"margin"`
	Outliers   []int               `json:"outliers"`
}

// newJSONNoise returns nil for a sequence, which has no noise.
func newJSONNoise(v analysis.NoiseVerdict) *jsonNoise {
	if v.ID == "" {
		return nil
	}
	noise := &jsonNoise{
		ID: v.ID, Name: v.Name, Named: v.Named, Parameters: map[string]*float64{},
		Saving: orNull(v.Saving), RunnerUp: v.RunnerUp, Margin: orNull(v.Margin), Outliers: append([]int{}, v.Outliers...),
	}
	for _, p := range v.Parameters {
		noise.Parameters[p.Name] = orNull(p.Value)
	}
	return noise
}

// wroteJSON knows a ranking and a batch by fields that they always have.
func wroteJSON(file io.Reader) bool {
	var document struct {
		Verdict, Ranking, Unranked json.RawMessage
		Results                    []struct{ Source, Verdict, Winner json.RawMessage }
	}
	if json.NewDecoder(file).Decode(&document) != nil {
		return false
	}
	for _, result := range document.Results {
		if result.Source != nil && result.Verdict != nil && result.Winner != nil {
			return true
		}
	}
	return document.Verdict != nil && document.Ranking != nil && document.Unranked != nil
}
