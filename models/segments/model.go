package segments

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// segment is the form of one piece. It is saved as it stands.
type segment struct {
	Sloped bool `json:"sloped,omitempty"`
	// Free says that it has a level of its own, as the first has and any after a jump. That is its height at Anchor.
	Free   bool    `json:"free,omitempty"`
	Anchor float64 `json:"anchor,omitempty"`
	// Low and High bound the break before it.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
}

func (s segment) isLike(other segment) bool { return s.Sloped == other.Sloped && s.Free == other.Free }

// model is some segments in order. The parameters of each are the break before it, its level and its slope, if it has
// them.
type model []segment

// places is where a segment's parameters are, or −1.
type places struct{ start, level, slope int }

func (m model) places() (all []places, count int) {
	next := func(has bool) int {
		if !has {
			return -1
		}
		count++
		return count - 1
	}
	for i, s := range m {
		all = append(all, places{next(i > 0), next(s.Free), next(s.Sloped)})
	}
	return all, count
}

func (m model) Parameters() (parameters []registry.ModelParameter) {
	for i, s := range m {
		if i > 0 {
			parameters = append(parameters, registry.ModelParameter{Name: fmt.Sprint("break", i), Bounds: registry.Interval{Low: s.Low, High: s.High}})
		}
		if s.Free {
			parameters = append(parameters, registry.ModelParameter{Name: fmt.Sprint("level", i+1), Linear: true})
		}
		if s.Sloped {
			parameters = append(parameters, registry.ModelParameter{Name: fmt.Sprint("slope", i+1), Linear: true})
		}
	}
	return parameters
}

// Bind finds each run of rows in one segment. Their values then depend only on those back to the last jump.
func (m model) Bind(x [][]float64) registry.Evaluator {
	at, _ := m.places()
	starts, origins, heights, slopes := make([]float64, len(m)), make([]float64, len(m)), make([]float64, len(m)), make([]float64, len(m))
	return func(theta []float64, from int, y []float64, columns [][]float64) {
		for i, s := range m {
			starts[i], slopes[i] = math.Inf(-1), 0
			if i > 0 {
				starts[i] = max(starts[i-1], theta[at[i].start])
			}
			if s.Sloped {
				slopes[i] = theta[at[i].slope]
			}
			if s.Free {
				origins[i], heights[i] = s.Anchor, theta[at[i].level]
			} else {
				origins[i], heights[i] = starts[i], heights[i-1]+slopes[i-1]*(starts[i]-origins[i-1])
			}
		}
		for _, column := range columns {
			clear(column)
		}
		rows, own := x[0][from:from+len(y)], 0
		for first := 0; first < len(rows); {
			for own > 0 && rows[first] < starts[own] {
				own--
			}
			for own+1 < len(m) && rows[first] >= starts[own+1] {
				own++
			}
			last := first + 1
			for last < len(rows) && rows[last] >= starts[own] && (own+1 == len(m) || rows[last] < starts[own+1]) {
				last++
			}
			run := y[first:last]
			vector.Affine(run, rows[first:last], 1, -origins[own])
			for i := own; columns != nil; i-- {
				if m[i].Sloped && i == own {
					copy(columns[at[i].slope][first:last], run)
				} else if m[i].Sloped {
					vector.Fill(columns[at[i].slope][first:last], starts[i+1]-origins[i])
				}
				if m[i].Free {
					vector.Fill(columns[at[i].level][first:last], 1)
					break
				}
				vector.Fill(columns[at[i].start][first:last], slopes[i-1]-slopes[i])
			}
			vector.Affine(run, run, slopes[own], heights[own])
			first = last
		}
	}
}

// Spans lets each break lie anywhere in the data.
func (m model) Spans(data *registry.Data) func(theta []float64) []leastsq.Span {
	survey := leastsq.SurveyOf(data)
	low, width := survey.Low[0], survey.High[0]-survey.Low[0]
	at, _ := m.places()
	return func(theta []float64) (spans []leastsq.Span) {
		for i := 1; i < len(m); i++ {
			spans = append(spans, leastsq.Span{
				Parameter: at[i].start, Name: fmt.Sprint("break", i), Width: width, Position: (theta[at[i].start] - low) / width, Jump: m[i].Free,
			})
		}
		return spans
	}
}

func (m model) Tree(theta []float64) *tree.Node {
	parameters := m.Parameters()
	value := func(place int) *tree.Node {
		if len(parameters) > tree.MaxSet {
			return tree.Num(theta[place])
		}
		return tree.Param(place, parameters[place].Name)
	}
	at, _ := m.places()
	var jumps, chains []*tree.Node
	for i, s := range m {
		x := tree.Var(0, "x")
		if i+1 < len(m) && !m[i+1].Free {
			x = tree.Apply2(tree.Min, x, value(at[i+1].start))
		}
		run := tree.Moved(x, s.Anchor, 1)
		if s.Free {
			chains = append(chains, value(at[i].level))
		} else {
			run = tree.Apply2(tree.Max, tree.Join(tree.Subtract, x, value(at[i].start)), tree.Num(0))
		}
		if s.Free && i > 0 {
			jumps = append(jumps, value(at[i].start))
		}
		if last := &chains[len(chains)-1]; s.Sloped {
			*last = tree.Join(tree.Add, *last, tree.Join(tree.Multiply, value(at[i].slope), run))
		}
	}
	return branched(jumps, chains)
}

// branched halves the chains at each step, since spreadsheets and parsers limit how deeply conditions nest.
func branched(jumps, chains []*tree.Node) *tree.Node {
	if len(jumps) == 0 {
		return chains[0]
	}
	half := (len(jumps) - 1) / 2
	isBefore := tree.Apply2(tree.Less, tree.Var(0, "x"), jumps[half])
	return tree.Choose(isBefore, branched(jumps[:half], chains[:half+1]), branched(jumps[half+1:], chains[half+1:]))
}

// Meaning says what a parameter stands for.
func (m model) Meaning(parameter string) string {
	word := strings.TrimRight(parameter, "0123456789")
	number, _ := strconv.Atoi(parameter[len(word):]) // 0 if it has none
	switch {
	case number < 1 || number > len(m) || word == "break" && number == len(m):
		return ""
	case word == "break" && m[number].Free:
		return fmt.Sprintf("where it jumps to piece %d", number+1)
	case word == "break":
		return fmt.Sprintf("where it bends into piece %d", number+1)
	case word == "level" && m[number-1].Sloped:
		return fmt.Sprintf("piece %d's height at x = %s", number, tree.Decimal(m[number-1].Anchor))
	}
	return fmt.Sprintf("piece %d's %s", number, word)
}

// IsPlace reports whether a parameter is a value of x.
func (model) IsPlace(parameter string) bool { return strings.HasPrefix(parameter, "break") }

// Equation only counts the pieces, if they are many.
func (m model) Equation() string {
	const mostWritten = 4
	if len(m) > mostWritten {
		return fmt.Sprintf("piece 1 | piece 2 | … | piece %d", len(m))
	}
	return m.Tree(nil).String()
}

func (m model) Save() json.RawMessage {
	state, _ := json.Marshal([]segment(m)) // every number in it is finite
	return state
}

// modelOf gives some pieces their model, and values from which to start.
func (s *search) modelOf(pieces []piece) (m model, start []float64) {
	for i, p := range pieces {
		own := segment{Sloped: p.sloped, Free: p.jump}
		slope, _, _ := p.line(p.sloped)
		if i > 0 {
			own.Low, own.High = s.before(pieces[i-1].from+1), s.before(p.to-1)
			start = append(start, p.start)
		}
		if p.jump && p.sloped {
			own.Anchor = leastsq.Round(s.x[p.from], (s.x[p.to-1]-s.x[p.from])/10)
		}
		if p.jump {
			start = append(start, p.y+slope*(own.Anchor-p.x))
		}
		if p.sloped {
			start = append(start, slope)
		}
		m = append(m, own)
	}
	return slices.Clip(m), start
}

// allSloped is the same curve through some x in order, with a slope of 0 for each level piece. It turns about its
// middle row, so its level keeps its meaning.
func (m model) allSloped(theta, x []float64) (sloped model, start []float64) {
	at, _ := m.places()
	firstRow := func(i int) int {
		switch i {
		case 0:
			return 0
		case len(m):
			return len(x)
		}
		row, _ := slices.BinarySearch(x, theta[at[i].start])
		return row
	}
	for i, s := range m {
		for _, place := range []int{at[i].start, at[i].level, at[i].slope} {
			if place >= 0 {
				start = append(start, theta[place])
			}
		}
		if !s.Sloped {
			s.Sloped, s.Anchor, start = true, x[min(len(x)-1, (firstRow(i)+firstRow(i+1))/2)], append(start, 0)
		}
		sloped = append(sloped, s)
	}
	return sloped, start
}
