package terms

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/registry"
	"github.com/pithfit/pith/registry/lazy"
)

var (
	wrapping  = lazy.Regexp(`^(?:as\.)?factor\((.+)\)$| +[(\[].*[)\]]$`)
	nonLetter = lazy.Regexp(`[^\pL\d]+`)
)

// Names gives each x column a word of its own, from its heading, which a formula or a quantity can use.
func Names(data *registry.Data) []string {
	names := make([]string, len(data.Predictors()))
	copy(names, data.XNames)
	for i, heading := range names {
		name := strings.Trim(nonLetter().ReplaceAllString(wrapping().ReplaceAllString(heading, "$1"), "_"), "_")
		if name == "" || !unicode.IsLetter([]rune(name)[0]) {
			name = strings.TrimSuffix(syntax.VariableName(i, len(names))+"_"+name, "_")
		}
		for slices.Contains(names[:i], name) {
			name += "_"
		}
		names[i] = name
	}
	return names
}

// stem is a parameter's name without its labels.
func (p product) stem() string {
	var numbers, factors []string
	for i, b := range p.term {
		if b.HasLabels() {
			factors = append(factors, b.Name)
		} else {
			numbers = append(numbers, b.word(p.picks[i]))
		}
	}
	if len(p.term) == 0 {
		return "intercept"
	}
	return strings.Join(append(numbers, factors...), "_")
}

// labels lists the parameter's own labels, and those that they are measured from.
func (p product) labels() (own, first []string) {
	for i, b := range p.term {
		if b.HasLabels() {
			own, first = append(own, b.Labels[p.picks[i]+1]), append(first, b.Labels[0])
		}
	}
	return own, first
}

// name reads supp[VC], slope_dose, or slope_dose_supp[VC].
func (p product) name() string {
	if own, _ := p.labels(); own != nil {
		return registry.InGroup(p.stem(), strings.Join(own, ", "))
	}
	return p.stem()
}

// numbers is the product's functions that have no labels, in the columns' own names.
func (p product) numbers() (nodes []*tree.Node) {
	for i, b := range p.term {
		if !b.HasLabels() {
			b.Shifts = nil // which a note tells of
			nodes = append(nodes, b.node(tree.Var(b.Column, b.X), p.picks[i]))
		}
	}
	return nodes
}

// Equation writes the design for a person, with all the labels of a term as one: intercept + supp[…].
func (d *design) Equation() string {
	var sum *tree.Node
	var stems []string
	for _, p := range d.products() {
		stem := p.stem()
		if own, _ := p.labels(); own != nil {
			stem = registry.InGroup(stem, "…")
		}
		if slices.Contains(stems, stem) {
			continue
		}
		node := tree.Param(0, stem)
		for _, number := range p.numbers() {
			node = tree.Join(tree.Multiply, node, number)
		}
		sum, stems = added(sum, node), append(stems, stem)
	}
	return d.Link.node(sum).String()
}

// Meaning says what a parameter stands for.
func (d *design) Meaning(parameter string) string {
	products := d.products()
	at := slices.IndexFunc(products, func(p product) bool { return p.name() == parameter })
	if at < 0 {
		return ""
	}
	p, scale := products[at], map[Link]string{Identity: "y", Log: "log y", Logit: "the log odds"}[d.Link]
	_, first := p.labels()
	switch {
	case !d.isEstimable(p):
		return "arbitrary by itself, for want of those mixtures"
	case len(p.term) == 0:
		return scale + d.baseline()
	case len(p.term) == 1 && first != nil:
		return "the change in " + scale + " from " + first[0]
	case len(first) == len(p.term):
		return "the further change for these labels together"
	case first != nil && slices.ContainsFunc(p.term, func(b Basis) bool { return b.Kind == Waves }):
		return "the change in that wave from " + strings.Join(first, ", ")
	case len(p.term) > 1 && slices.ContainsFunc(p.term, func(b Basis) bool { return b.Kind == Waves }):
		return "how that wave changes along x"
	case first != nil:
		return "the change in that slope from " + strings.Join(first, ", ")
	case p.term[0].Kind == Waves && p.picks[0] < 2:
		return "the size of the " + []string{"cosine", "sine"}[p.picks[0]] + " that goes round once in the " + p.term[0].Name
	case p.term[0].Kind == Waves:
		return fmt.Sprintf("the same for harmonic %d", p.picks[0]/2+1)
	}
	var factors []string
	for _, node := range p.numbers() {
		factors = append(factors, node.String())
	}
	return "the change in " + scale + " for each unit of " + strings.Join(factors, " × ")
}

// baseline says where the curve is the intercept alone.
func (d *design) baseline() string {
	var places []string
	for _, t := range d.Terms {
		switch {
		case len(t) != 1 || t[0].Kind == Waves:
		case t[0].HasLabels():
			places = append(places, t[0].Name+" = "+t[0].Labels[0])
		case t[0].Kind == Logarithm:
			places = append(places, t[0].X+" = 1")
		default:
			places = append(places, t[0].X+" = "+tree.Decimal(t[0].Origin))
		}
	}
	if slices.ContainsFunc(d.Terms, func(t term) bool { return len(t) == 1 && t[0].Kind == Waves }) {
		return strings.TrimSuffix(" at "+strings.Join(places, ", "), " at ") + ", less the waves"
	}
	return " at " + strings.Join(places, ", ")
}

// mostReported bounds each sort of quantity that is given unasked.
const mostReported = 12

// Reported lists what a reader expects beside the parameters: the mean of each cell if there are only factors, or else
// the ratios that a link makes of their differences; and the size of a lone wave.
func (d *design) Reported() []registry.Measure {
	reported := d.means()
	var ratios []registry.Measure
	for j, p := range d.products() {
		switch {
		case len(p.term) != 1 || !d.isEstimable(p):
		case d.interacts(p.term[0]): // its effect is then only that at the baseline
		case p.term[0].Kind == Levels && d.Link != Identity:
			name := map[Link]string{Log: "ratio_", Logit: "odds_ratio_"}[d.Link] + p.name()
			ratios = append(ratios, registry.Measure{Name: name, Places: []int{j}, At: func(theta []float64) (float64, []float64) {
				return math.Exp(theta[j]), []float64{math.Exp(theta[j])}
			}})
		case p.term[0].Kind == Waves && p.term[0].Count == 1 && p.picks[0] == 0 && d.Aliased == nil:
			reported = append(reported, registry.Measure{
				Name: p.term[0].Name + "_amplitude", Places: []int{j, j + 1}, At: func(theta []float64) (float64, []float64) {
					size := math.Hypot(theta[j], theta[j+1])
					return size, []float64{theta[j] / size, theta[j+1] / size}
				},
			})
		}
	}
	if len(reported)+len(ratios) <= mostReported {
		return append(reported, ratios...)
	}
	return reported
}

func (d *design) interacts(b Basis) bool {
	return slices.ContainsFunc(d.Terms, func(t term) bool {
		return len(t) > 1 && slices.ContainsFunc(t, func(other Basis) bool { return other.Column == b.Column })
	})
}

// Measures lets a quantity name what is reported.
func (d *design) Measures() []registry.Measure { return d.Reported() }

// means is the curve at each mixture of labels, unless there are many. It is NaN where they never meet.
func (d *design) means() (means []registry.Measure) {
	var cells term
	for _, t := range d.Terms {
		if slices.ContainsFunc(t, func(b Basis) bool { return b.Kind != Levels }) {
			return nil
		}
		if len(t) == 1 {
			cells = append(cells, Basis{Kind: Levels, Column: t[0].Column, Labels: append([]string{""}, t[0].Labels...), Values: t[0].Values})
		}
	}
	if len(cells) > mostReported || cells.width() > mostReported || cells.width() < 0 {
		return nil
	}
	places := make([]int, len(d.products()))
	for j := range places {
		places[j] = j
	}
	for cell := range cells.width() {
		x, labels := make([][]float64, d.Columns), []string(nil)
		for i, pick := range cells.functions(cell) {
			x[cells[i].Column], labels = cells[i].Values[pick:pick+1], append(labels, cells[i].Labels[pick+1])
		}
		at := func(theta []float64) (float64, []float64) {
			y, slopes := make([]float64, 1), make([]float64, len(theta))
			d.Bind(x)(theta, 0, y, slices.Collect(slices.Chunk(slopes, 1)))
			return y[0], slopes
		}
		means = append(means, registry.Measure{Name: registry.InGroup("mean", strings.Join(labels, ", ")), Places: places, At: at})
	}
	return means
}

const leadsStart = "Bits saved by "

// IsLeadsNote reports whether a note holds a [LeadsNote].
func IsLeadsNote(note string) bool { return strings.Contains(note, leadsStart) }

// LeadsNote says how many bits are saved by doing one thing to those names whose leads are positive, and the opposite
// to the rest.
func LeadsNote(names []string, leads []float64, thing, opposite string) string {
	var in, out []string
	for i, lead := range leads {
		entry := fmt.Sprintf("%s %.1f", names[i], math.Abs(lead))
		switch {
		case math.IsNaN(lead) || math.IsInf(lead, 0):
		case math.Signbit(lead):
			out = append(out, entry)
		default:
			in = append(in, entry)
		}
	}
	var sentences []string
	if in != nil {
		sentences = append(sentences, leadsStart+thing+": "+strings.Join(in, ", ")+".")
	}
	if out != nil {
		sentences = append(sentences, leadsStart+opposite+": "+strings.Join(out, ", ")+".")
	}
	return strings.Join(sentences, " ")
}
