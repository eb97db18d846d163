// Package candidates is the panel that browses the catalogue, and switches classes on and off.
package candidates

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/document"
	"github.com/pithfit/pith/app/prose"
	"github.com/pithfit/pith/app/window/ui"
	"github.com/pithfit/pith/models/peaks"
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

// Panel is a tree of the families and their classes.
type Panel struct {
	Content fyne.CanvasObject
	Search  *ui.Field

	doc       *document.Document
	degree    *widget.Select
	degreeBox fyne.CanvasObject
	count     *ui.Caption
	tree      *widget.Tree
	about     *widget.Label

	shown    *analysis.Setup
	registry *registry.Registry
	kind     registry.Kind
	classes  map[string]registry.Info // by node
	members  map[string][]string      // every class of each family
	children map[string][]string      // those that match the search
}

// New makes the panel of a document.
func New(doc *document.Document) *Panel {
	p := &Panel{doc: doc, Search: ui.NewField("Search names, formulas and fields")}
	p.count = ui.NewCaption("").Small().Faint().Cut()
	p.about = ui.Paragraph("")
	p.about.Selectable = true
	p.Search.OnChanged = func(query string) {
		p.filter()
		p.tree.ScrollToOffset(0)
		if strings.TrimSpace(query) == "" {
			p.tree.CloseAllBranches()
		} else {
			p.tree.OpenAllBranches()
		}
	}
	p.degree = ui.NewPicker(func(i int) {
		if candidates := p.candidates(); candidates.HighestDegree != i {
			candidates.HighestDegree = i
			doc.SetCandidates(candidates)
		}
	})
	p.degreeBox = ui.Row(6, ui.NewCaption(" Highest degree").Small().Faint(), ui.AtLeast(110, 0, ui.Outlined(p.degree)))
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
			doc.SetCandidates(candidates)
		}
	}
	switches := ui.Row(4, ui.NewChip("All on", all(true)).Tile, ui.NewChip("All off", all(false)).Tile)
	top := ui.Column(6, ui.Between(nil, p.Search, p.degreeBox), ui.Between(nil, p.count, switches))
	foot := ui.Column(0, widget.NewSeparator(), ui.Inset(ui.Capped(110, p.about), 0, 6, 0))
	p.Content = container.NewBorder(ui.Inset(top, 4, 12, 0), foot, nil, nil, ui.Inset(p.tree, 0, 6, 0))
	return p
}

func (p *Panel) candidates() analysis.Candidates { return p.doc.Setup().Candidates }

// Show brings the panel up to date, if it can be seen.
func (p *Panel) Show() {
	d := p.doc
	if !p.Content.Visible() {
		return
	}
	if r := d.Current(); r != nil {
		count := prose.Count(len(r.Ranking.Candidates)+r.Pending, "candidate")
		p.count.Set(count + " in the ranking. Those that do not suit the data stay out.")
	} else if d.Fault() != nil {
		p.count.Set("")
	}
	setup := d.State()
	if setup == p.shown && p.registry == d.Registry() && p.kind == d.Kind() {
		return
	}
	p.shown, p.registry, p.kind = setup, d.Registry(), d.Kind()
	p.classes, p.members = map[string]registry.Info{}, map[string][]string{}
	for _, class := range setup.Candidates.Offered(p.registry) {
		if info := class.Info(); info.Kind == d.Kind() {
			family := nodeFamily + info.Family
			p.classes[nodeClass+info.ID] = info
			p.members[family] = append(p.members[family], nodeClass+info.ID)
		}
	}
	degrees := []string{"Automatic"}
	for degree := range highestDegree {
		degrees = append(degrees, strconv.Itoa(degree+1))
	}
	ui.Offer(p.degree, degrees, setup.Candidates.HighestDegree)
	ui.SetVisible(p.degreeBox, d.IsCurve() && len(setup.Columns.X) <= 1)
	if p.about.Text == "" {
		p.about.SetText("Select a model to read where it arises and what its parameters mean.")
	}
	p.filter()
}

func (p *Panel) filter() {
	p.children = map[string][]string{}
	for _, model := range p.shown.Candidates.Models {
		if analysis.Matches(registry.Info{ID: model}, p.Search.Text) {
			p.children[""] = []string{nodeTyped}
			p.children[nodeTyped] = append(p.children[nodeTyped], nodeTyped+model)
		}
	}
	for _, family := range slices.Sorted(maps.Keys(p.members)) {
		for _, node := range p.members[family] {
			if analysis.Matches(p.classes[node], p.Search.Text) {
				p.children[family] = append(p.children[family], node)
			}
		}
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

// onlyAsked reports whether a class competes only when it is named, so that switching it on names it.
func onlyAsked(info registry.Info) bool { return info.Family == peaks.Family }

func (p *Panel) isOn(node string) bool {
	candidates, info := p.shown.Candidates, p.classes[node]
	if onlyAsked(info) {
		return slices.Contains(candidates.Models, info.ID)
	}
	return !candidates.OnlyModels && !slices.ContainsFunc(candidates.Off, func(name string) bool {
		return strings.EqualFold(name, info.ID) || strings.EqualFold(name, info.Family)
	})
}

// switchTo sets some classes on or off. A family that is wholly off is named as one, so that it covers
// the polynomials of any highest degree.
func (p *Panel) switchTo(on bool, nodes ...string) {
	candidates := p.candidates()
	if onlyAsked(p.classes[nodes[0]]) {
		for _, node := range nodes {
			candidates = ui.Either(on, candidates.With, candidates.Without)(p.classes[node].ID)
		}
		p.doc.SetCandidates(candidates)
		return
	}
	candidates.Off, candidates.OnlyModels = nil, false
	for _, family := range slices.Sorted(maps.Keys(p.members)) {
		if onlyAsked(p.classes[p.members[family][0]]) {
			continue
		}
		var off []string
		for _, node := range p.members[family] {
			if !ui.Either(slices.Contains(nodes, node), on, p.isOn(node)) {
				off = append(off, p.classes[node].ID)
			}
		}
		if len(off) == len(p.members[family]) && family != nodeFamily {
			off = []string{family[1:]}
		}
		candidates.Off = append(candidates.Off, off...)
	}
	p.doc.SetCandidates(candidates)
}

func (p *Panel) showRow(node string, branch bool, r *candidateRow) {
	var detail string
	name := node[1:]
	r.check.Checked, r.check.Partial = true, false
	switch {
	case node == nodeTyped:
		name, detail = "Typed", prose.Count(len(p.shown.Candidates.Models), "formula")
	case branch:
		members := p.members[node]
		on := len(slices.DeleteFunc(slices.Clone(members), func(node string) bool { return !p.isOn(node) }))
		letters := []rune(cmp.Or(name, "other"))
		letters[0] = unicode.ToUpper(letters[0])
		name, detail = string(letters), fmt.Sprintf("%d of %d on", on, len(members))
		r.check.Checked, r.check.Partial = on == len(members), on > 0 && on < len(members)
		r.check.OnChanged = func(on bool) { p.switchTo(on, members...) }
	case strings.HasPrefix(node, nodeTyped):
		detail = "untick to remove"
		r.check.OnChanged = func(bool) { p.doc.RemoveModel(node[1:]) }
	default:
		info := p.classes[node]
		name, detail, r.check.Checked = analysis.Label(info), info.Formula, p.isOn(node)
		r.check.OnChanged = func(on bool) { p.switchTo(on, node) }
	}
	r.check.Hidden = node == nodeTyped
	r.check.Refresh()
	r.name.Restyle(name, theme.ColorNameForeground, branch)
	r.detail.Set(detail)
}

func (p *Panel) selected(node string) {
	if p.tree.IsBranch(node) {
		p.tree.ToggleBranch(node)
		p.tree.Unselect(node)
		return
	}
	id := node[1:]
	if result := p.doc.Result(); result != nil && result.Candidate(id) != nil {
		p.doc.Select(id)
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
	title := fmt.Sprintf("%s (%s):  %s", analysis.Label(info), info.ID, info.Formula)
	lines := []string{title, info.About, strings.Join(meanings, "; ")}
	p.about.SetText(strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n"))
}
