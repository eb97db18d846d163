package terms

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/pithfit/pith/models/engine"
	"github.com/pithfit/pith/models/formula/syntax"
	"github.com/pithfit/pith/models/formula/tree"
	"github.com/pithfit/pith/models/leastsq"
	"github.com/pithfit/pith/models/vector"
	"github.com/pithfit/pith/registry"
)

// Link is the function of the curve that the terms add up to.
type Link string

// The links.
const (
	Identity Link = "identity"
	Log      Link = "log"
	Logit    Link = "logit"
)

// of is the link at a value of the curve.
func (l Link) of(f float64) float64 {
	switch l {
	case Log:
		return math.Log(f)
	case Logit:
		return math.Log(f / (1 - f))
	}
	return f
}

// invert turns sums of terms into values of the curve, in place.
func (l Link) invert(sums []float64) {
	for i := 0; l != Identity && i < len(sums); i++ {
		if l == Log {
			sums[i] = math.Exp(sums[i])
		} else {
			sums[i] = 1 / (1 + math.Exp(-sums[i]))
		}
	}
}

// slope is how fast the curve rises with the sum, where it is f.
func (l Link) slope(f float64) float64 {
	switch l {
	case Log:
		return f
	case Logit:
		return f * (1 - f)
	}
	return 1
}

func (l Link) node(sum *tree.Node) *tree.Node {
	switch l {
	case Log:
		return tree.Apply(tree.Exp, sum)
	case Logit:
		return tree.Over(tree.Num(1), tree.Plus(tree.Num(1), tree.Apply(tree.Exp, tree.Negative(sum))))
	}
	return sum
}

// term is every product of one function from each of some bases. With none it is the intercept.
type term []Basis

func (t term) width() int {
	width := 1
	for _, b := range t {
		width *= b.width()
	}
	return width
}

// functions says which function of each basis is in a product. The last changes fastest.
func (t term) functions(product int) []int {
	picks := make([]int, len(t))
	for i, b := range slices.Backward(t) {
		picks[i], product = product%b.width(), product/b.width()
	}
	return picks
}

// fill writes the products at the rows of x from some row on.
func (t term) fill(x [][]float64, from int, columns [][]float64, memory *engine.Scratch) {
	rows := len(columns[0])
	if len(t) == 0 {
		vector.Fill(columns[0], 1)
		return
	}
	filled := t[0].width()
	t[0].fill(x[t[0].Column][from:from+rows], columns[:filled])
	for _, b := range t[1:] {
		own := memory.Columns(b.width(), rows)
		b.fill(x[b.Column][from:from+rows], own)
		filled *= len(own)
		for j := filled - 1; j >= 0; j-- {
			vector.Multiply(columns[j], columns[j/len(own)], own[j%len(own)])
		}
	}
}

// mostParameters is the limit on the products in a design, since the work grows as their square.
const mostParameters = 400

// design is a generalised linear model, as a [registry.Model].
type design struct {
	Link  Link   `json:"link"`
	Terms []term `json:"terms"`
	// Aliased lists the products that have no parameter, because on the data those before them can make them. That is so
	// where two labels never meet.
	Aliased []int `json:"aliased,omitempty"`
	Columns int   `json:"columns"` // of x

	blends []leastsq.Blend
}

// Restore makes a design again from what it saved.
func Restore(state json.RawMessage, data *registry.Data) (registry.Model, error) {
	const mostBases = 3
	d := &design{}
	if err := json.Unmarshal(state, d); err != nil {
		return nil, err
	}
	for _, t := range d.Terms {
		for _, b := range t {
			if err := b.check(d.Columns); err != nil {
				return nil, err
			}
		}
	}
	deep := slices.ContainsFunc(d.Terms, func(t term) bool { return len(t) > mostBases })
	if deep || len(d.Terms) == 0 || d.width() > mostParameters || d.Columns != len(data.Predictors()) {
		return nil, errors.New("its terms do not match the data")
	}
	d.findBlends(data.X)
	return d, nil
}

func (d *design) Save() json.RawMessage {
	state, _ := json.Marshal(d) // every number in it is finite
	return state
}

func (d *design) width() (width int) {
	for _, t := range d.Terms {
		width += t.width()
	}
	return width
}

// product is what one parameter multiplies.
type product struct {
	term
	picks []int
	place int // among all the products, aliased or not
}

// products has one for each parameter.
func (d *design) products() (products []product) {
	at := 0
	for _, t := range d.Terms {
		for j := range t.width() {
			if !slices.Contains(d.Aliased, at) {
				products = append(products, product{t, t.functions(j), at})
			}
			at++
		}
	}
	return products
}

func (d *design) Parameters() (parameters []registry.ModelParameter) {
	for _, p := range d.products() {
		parameters = append(parameters, registry.ModelParameter{Name: p.name(), Linear: d.Link == Identity})
	}
	return parameters
}

// fill writes every product, aliased or not.
func (d *design) fill(x [][]float64, from int, columns [][]float64, memory *engine.Scratch) {
	for _, t := range d.Terms {
		t.fill(x, from, columns[:t.width()], memory)
		columns = columns[t.width():]
	}
}

func (d *design) Bind(x [][]float64) registry.Evaluator {
	const blockRows = 256
	var all, parts engine.Scratch
	width := d.width()
	return func(theta []float64, from int, y []float64, slopes [][]float64) {
		for at := 0; at < len(y); at += blockRows {
			f := y[at:min(at+blockRows, len(y))]
			room := all.Columns(width+1, len(f))
			d.fill(x, from+at, room[:width], &parts)
			clear(f)
			d.blankInestimable(f, room)
			columns, steepness := room[:0], room[width]
			for j, column := range room[:width] {
				if !slices.Contains(d.Aliased, j) {
					columns = append(columns, column)
				}
			}
			for j, column := range columns {
				vector.AddScaled(f, column, theta[j])
			}
			d.Link.invert(f)
			for i := 0; slopes != nil && i < len(f); i++ {
				steepness[i] = d.Link.slope(f[i])
			}
			for j, slope := range slopes {
				vector.Multiply(slope[at:at+len(f)], columns[j], steepness)
			}
		}
	}
}

// Tree writes the design in x1, x2 and so on, with each label as its place.
func (d *design) Tree(theta []float64) *tree.Node {
	products := d.products()
	var sum *tree.Node
	for j, p := range products {
		node := tree.Num(theta[j])
		if len(products) <= tree.MaxSet {
			node = tree.Param(j, p.name())
		}
		for i, b := range p.term {
			node = tree.Join(tree.Multiply, node, b.node(tree.Var(b.Column, syntax.VariableName(b.Column, d.Columns)), p.picks[i]))
		}
		sum = added(sum, node)
	}
	return d.Link.node(sum)
}

func added(sum, next *tree.Node) *tree.Node {
	if sum == nil {
		return next
	}
	return tree.Join(tree.Add, sum, next)
}
