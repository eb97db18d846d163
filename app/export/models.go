package export

import (
	"bufio"
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pithfit/pith/app/analysis"
	"github.com/pithfit/pith/app/convert"
	"github.com/pithfit/pith/registry"
)

// TextModels lists classes by family, and then noise models. With full, it gives each class's description and
// parameters too.
func TextModels(w io.Writer, infos []registry.Info, noises []registry.NoiseInfo, full bool) error {
	page := terminalPage{output: output{bufio.NewWriter(w)}}
	var families []string
	members := map[string][]registry.Info{}
	for _, info := range infos {
		family := cmp.Or(info.Family, "other")
		if members[family] == nil {
			families = append(families, family)
		}
		members[family] = append(members[family], info)
	}
	for _, family := range families {
		page.gap()
		page.line(family)
		var cells grid
		for _, info := range members[family] {
			if full {
				page.model(info)
			} else {
				cells.add(info.ID, analysis.Label(info), info.Formula)
			}
		}
		page.columns("  ", cells, nil)
	}
	if len(noises) > 0 {
		page.gap()
		page.line("noise, for --noise-model")
		var cells grid
		for _, info := range noises {
			cells.add(info.ID, info.About)
		}
		page.columns("  ", cells, nil)
	}
	return page.Flush()
}

func (p *terminalPage) model(info registry.Info) {
	p.line("  " + analysis.Label(info) + " [" + info.ID + "]")
	p.line("    " + info.Formula)
	p.paragraph("    ", info.About)
	if len(info.Aliases) > 0 {
		p.paragraph("    ", "Also called "+strings.Join(info.Aliases, ", ")+".")
	}
	var cells grid
	for _, name := range slices.Sorted(maps.Keys(info.Meanings)) {
		cells.add(name, info.Meanings[name])
	}
	p.columns("    ", cells, nil)
	for _, quantity := range info.Quantities {
		p.line("    " + quantity)
	}
	p.gap()
}

// JSONModels writes the descriptions of some classes as a list.
func JSONModels(w io.Writer, infos []registry.Info) error {
	return WriteJSON(w, append([]object{}, convert.Each(infos, func(info registry.Info) object {
		return object{
			{"id", info.ID}, {"name", analysis.Label(info)}, {"kind", info.Kind}, {"family", info.Family}, {"formula", info.Formula},
			{"about", info.About},
			optional("aliases", info.Aliases), optional("parameters", info.Meanings), optional("quantities", info.Quantities),
		}
	})...))
}

// JSONNoiseModels writes the descriptions of some noise models as a list.
func JSONNoiseModels(w io.Writer, infos []registry.NoiseInfo) error {
	return WriteJSON(w, append([]object{}, convert.Each(infos, func(info registry.NoiseInfo) object {
		return object{{"id", info.ID}, {"name", info.Name}, {"about", info.About}, {"parameters", info.Parameters}, {"price", info.Price}}
	})...))
}
