package window

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/registry"
)

// highestDegree is the limit on polynomials.
const highestDegree = 40

// The ids in the tree start with a letter for what they are, since a family and a class may share a name.
const (
	nodeFamily = "f"
	nodeClass  = "c"
	nodeTyped  = "t" // alone, the branch of typed formulas
)

// candidatesPanel browses the catalogue, and switches classes on and off.
type candidatesPanel struct {
	w       *Window
	content fyne.CanvasObject

	search    *field
	degree    *widget.Select
	degreeBox fyne.CanvasObject
	count     *caption
	tree      *widget.Tree
	about     *widget.Label

	shown    *analysis.Setup
	registry *registry.Registry
	classes  map[string]registry.Info // by node
	members  map[string][]string      // every class of each family
	children map[string][]string      // those that match the search
}

func newCandidatesPanel(w *Window) *candidatesPanel {
	p := &candidatesPanel{w: w, search: newField("Search names, formulas and fields"), count: newCaption("").small().faint().cut()}
	p.about = paragraph("")
	p.about.Selectable = true
	p.search.OnChanged = func(query string) {
		p.filter()
		if p.tree.ScrollToOffset(0); strings.TrimSpace(query) == "" {
			p.tree.CloseAllBranches()
		} else {
			p.tree.OpenAllBranches()
		}
	}
	p.degree = newPicker(func(i int) {
		if candidates := p.candidates(); candidates.HighestDegree != i {
			candidates.HighestDegree = i
			w.changeCandidates(candidates)
		}
	})
	p.degreeBox = row(6, newCaption(" Highest degree").small().faint(), atLeast(110, 0, outlined(p.degree)))
	p.tree = widget.NewTree(
		func(node widget.TreeNodeID) []widget.TreeNodeID { return p.children[node] },
		func(node widget.TreeNodeID) bool {
			return node == "" || node == nodeTyped || strings.HasPrefix(node, nodeFamily)
		},
		func(bool) fyne.CanvasObject { return newCandidateRow() },
		func(node widget.TreeNodeID, branch bool, item fyne.CanvasObject) {
			p.showRow(node, branch, item.(*candidateRow))
		})
	p.tree.HideSeparators = true
	p.tree.OnSelected = p.selected

	all := func(on bool) func() {
		return func() {
			candidates := p.candidates()
			candidates.Off, candidates.OnlyModels = nil, !on
			w.changeCandidates(candidates)
		}
	}
	top := column(6,
		between(nil, p.search, p.degreeBox),
		between(nil, p.count, row(4, newChip("All on", all(true)).tile, newChip("All off", all(false)).tile)))
	p.content = container.NewBorder(inset(top, 4, 12, 0), column(0, widget.NewSeparator(), inset(capped(110, p.about), 0, 6, 0)), nil, nil, inset(p.tree, 0, 6, 0))
	return p
}

func (p *candidatesPanel) candidates() analysis.Candidates { return p.w.doc.setup().Candidates }

func (p *candidatesPanel) show() {
	d := p.w.doc
	if d == nil || !p.content.Visible() {
		return
	}
	if r := d.result; r != nil && !d.stale {
		p.count.set(analysis.Count(len(r.Ranking.Candidates)+r.Pending, "candidate") + " in the ranking. Those that do not suit the data stay out.")
	} else if d.fault != nil {
		p.count.set("")
	}
	setup := d.history[d.at]
	if setup == p.shown && p.registry == p.w.registry {
		return
	}
	p.shown, p.registry = setup, p.w.registry
	p.classes, p.members = map[string]registry.Info{}, map[string][]string{}
	for _, class := range setup.Candidates.Offered(p.registry) {
		if info := class.Info(); (info.Kind == registry.KindCurve) == d.isCurve() {
			family := nodeFamily + info.Family
			p.classes[nodeClass+info.ID], p.members[family] = info, append(p.members[family], nodeClass+info.ID)
		}
	}
	degrees := []string{"Automatic"}
	for degree := range highestDegree {
		degrees = append(degrees, strconv.Itoa(degree+1))
	}
	offer(p.degree, degrees, setup.Candidates.HighestDegree)
	setVisible(p.degreeBox, d.isCurve() && len(setup.Columns.X) <= 1)
	if p.about.Text == "" {
		p.about.SetText("Select a class to read where it arises and what its parameters mean.")
	}
	p.filter()
}

func (p *candidatesPanel) filter() {
	p.children = map[string][]string{}
	for _, model := range p.shown.Candidates.Models {
		if analysis.Matches(registry.Info{ID: model}, p.search.Text) {
			p.children[""], p.children[nodeTyped] = []string{nodeTyped}, append(p.children[nodeTyped], nodeTyped+model)
		}
	}
	for _, family := range slices.Sorted(maps.Keys(p.members)) {
		p.children[family] = slices.DeleteFunc(slices.Clone(p.members[family]), func(node string) bool { return !analysis.Matches(p.classes[node], p.search.Text) })
		if len(p.children[family]) > 0 {
			p.children[""] = append(p.children[""], family)
		}
	}
	if len(p.children[""]) == 0 {
		p.about.SetText("Nothing in the catalogue matches. Any formula can be typed in the bar above.")
	}
	p.tree.OpenBranch(nodeTyped)
	p.tree.Refresh()
}

func (p *candidatesPanel) isOn(node string) bool {
	candidates, info := p.shown.Candidates, p.classes[node]
	return !candidates.OnlyModels && !slices.ContainsFunc(candidates.Off, func(name string) bool {
		return strings.EqualFold(name, info.ID) || strings.EqualFold(name, info.Family)
	})
}

// switchTo sets some classes on or off. A family that is wholly off is named as one, so that it covers
// the polynomials of any highest degree.
func (p *candidatesPanel) switchTo(on bool, nodes ...string) {
	candidates := p.candidates()
	candidates.Off, candidates.OnlyModels = nil, false
	for _, family := range slices.Sorted(maps.Keys(p.members)) {
		var off []string
		for _, node := range p.members[family] {
			if !either(slices.Contains(nodes, node), on, p.isOn(node)) {
				off = append(off, p.classes[node].ID)
			}
		}
		if len(off) == len(p.members[family]) && family != nodeFamily {
			off = []string{family[1:]}
		}
		candidates.Off = append(candidates.Off, off...)
	}
	p.w.changeCandidates(candidates)
}

func (p *candidatesPanel) showRow(node string, branch bool, r *candidateRow) {
	var detail string
	name := node[1:]
	r.check.Checked, r.check.Partial = true, false
	switch {
	case node == nodeTyped:
		name, detail = "Typed", analysis.Count(len(p.shown.Candidates.Models), "formula")
	case branch:
		members := p.members[node]
		on := len(slices.DeleteFunc(slices.Clone(members), func(node string) bool { return !p.isOn(node) }))
		name = cmp.Or(name, "other")
		name, detail = strings.ToUpper(string([]rune(name)[:1]))+string([]rune(name)[1:]), fmt.Sprintf("%d of %d on", on, len(members))
		r.check.Checked, r.check.Partial = on == len(members), on > 0 && on < len(members)
		r.check.OnChanged = func(on bool) { p.switchTo(on, members...) }
	case strings.HasPrefix(node, nodeTyped):
		r.check.OnChanged, detail = func(bool) { p.w.formula.remove(node[1:]) }, "untick to remove"
	default:
		info := p.classes[node]
		name, detail, r.check.Checked = analysis.Label(info), info.Formula, p.isOn(node)
		r.check.OnChanged = func(on bool) { p.switchTo(on, node) }
	}
	r.check.Hidden = node == nodeTyped
	r.check.Refresh()
	r.name.restyle(name, theme.ColorNameForeground, branch)
	r.detail.set(detail)
}

func (p *candidatesPanel) selected(node string) {
	if p.tree.IsBranch(node) {
		p.tree.ToggleBranch(node)
		p.tree.Unselect(node)
		return
	}
	id := node[1:]
	if result := p.w.doc.result; result != nil && result.Candidate(id) != nil {
		p.w.choose(id)
	}
	info, known := p.classes[node]
	if !known {
		p.about.SetText(id)
		return
	}
	var meanings []string
	for _, name := range slices.Sorted(maps.Keys(info.Meanings)) {
		meanings = append(meanings, name+": "+info.Meanings[name])
	}
	lines := []string{fmt.Sprintf("%s (%s):  %s", analysis.Label(info), info.ID, info.Formula), info.About, strings.Join(meanings, "; ")}
	p.about.SetText(strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"))
}

// candidateRow is a node of the tree.
type candidateRow struct {
	widget.BaseWidget
	check        *widget.Check
	name, detail *caption
}

func newCandidateRow() *candidateRow {
	r := &candidateRow{check: widget.NewCheck("", nil), name: newCaption(""), detail: newCaption("").small().faint()}
	r.ExtendBaseWidget(r)
	return r
}

func (r *candidateRow) CreateRenderer() fyne.WidgetRenderer {
	return &drawing{
		owner: r, parts: []fyne.CanvasObject{r.check, r.name, r.detail},
		least: func() fyne.Size { return fyne.NewSize(100, 24) },
		arrange: func(size fyne.Size) {
			split := size.Width * 0.5
			put(r.check, -4, (size.Height-r.check.MinSize().Height)/2, 30, r.check.MinSize().Height)
			put(r.name, 28, 0, size.Width-split-34, size.Height)
			put(r.detail, size.Width-split, 0, split-8, size.Height)
		},
	}
}
