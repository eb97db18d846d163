package saved_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/project"
	"github.com/pithfit/pith/app/saved"
	"github.com/pithfit/pith/app/saved/exact"
	"github.com/pithfit/pith/app/saved/version3"
	"github.com/pithfit/pith/app/sheet"
)

var keep = flag.Bool("keep", false, "write the files of the newest version that testdata lacks")

// A specimen is an analysis to be kept: of a sample, of some lines of text, or of what pith simulate makes.
type specimen struct {
	name, source, flags string
}

const rising = "-m power --set a=3,n=1.5 --range 1:30 --n 30 "

const plots = `plot,dose,a,b
1.1,1,2.1,1.9
1.1,2,4.2,NA
1.1,4,7.9,8.1
1.1,8,16.3,15.8
1.10,1,3.0,3.2
1.10,2,NA,NA
1.10,4,9.1,8.8
1.10,8,17.2,16.9
2,1,2.6,2.4
`

const animals = `animal,week,weight
A,1,20.1
A,2,22.3
A,3,23.9
A,4,26.2
B,1,25.2
B,2,26.8
B,3,29.1
B,4,31.0
C,1,16.9
C,2,19.2
C,3,20.8
C,4,23.1
D,1,22.0
D,2,24.1
D,3,26.3
D,4,27.9
`

const arms = `arm,dose,years,events
drug,1,120,5
drug,2,200,12
drug,3,90,9
drug,4,150,21
placebo,1,100,14
placebo,2,180,33
placebo,3,140,38
placebo,4,60,25
`

func specimens() []specimen {
	return []specimen{
		{"lognormal", rising + "--noise-model lognormal --noise 0.5", "-m power -m poly:1"},
		{"outliers", rising + "--noise-model outliers --noise 0.5", "-m power -m poly:2 --exclude 3"},
		{"correlated", rising + "--noise-model correlated --noise 2", "-m power --noise-model correlated"},
		{"counts", rising + "--noise-model counts", "-m power --noise-model counts"},
		{"binomial", "-m logit --set k=1,x0=5 --n 20 --out-of 25", "--out-of total -m logit"},
		{"known", "dose-response.csv", "--sigma Error -m hill --noise-model known"},
		{"found", "planets.csv", "-m poly:1 --discover"},
		{"questions", "decay.csv", "-m exponential-baseline --derive area(0,10) --x-at 40,50 -x Time/60"},
		{"joint", "enzyme.csv", "-m michaelis-menten --group Sample --joint --separate vmax --replicates sem"},
		{"replicates", plots, "-x dose -y a -y b -m poly:1 --group plot --share c1"},
		{"subjects", animals, "-x week -y weight -m poly:1 -m power"},
		{"limits", "t,conc\n0,BLQ\n1,2.1\n2,3.9\n3,6.2\n4,7.8\n5,>9\n6,>9\n", "-m poly:1 --noise-model constant"},
		{"guessed", plots, "-m poly:1"},
		{"peaks", "-m 4*exp(-(x-3)^2)+2*exp(-(x-7)^2)+c --set c=1 --noise 0.05 --n 50", "-m peaks"},
		{"placed", "spectrum.csv", "-m peaks;c=382;c~548;c~607 -m poly:2;c2=0"},
		{"symbols", "-m markov:0 --symbols ACGT --set P(A)=0.5 --n 120", "-m fair -m markov:0 -m markov:1"},
		{"factors", arms, "-x dose -x arm -y events --exposure years -m log-shifts -m a+b*dose+c*(arm==\"placebo\")"},
		{"by-label", "enzyme.csv", "-x 1 -x Sample -y Rate -m michaelis-menten-by-label -m interactions"},
		{"mechanisms", "kinetics.csv", "-m A<->B->C -m consecutive-reactions;k2=0.08 --noise-model by-series --derive x_max[B]"},
		{"seasons", "-m 5+x/9+3*(cos(2*pi*x/7)>0.9) --range 1:35 --n 35 --noise 0.2", "-m seasons"},
		{"segments", "-m 3*min(x,3)-6*step(x-7) --noise 0.3 --n 40", "-m segments"},
		{"lives", "bearings.csv", "-m weibull -m lognormals:2 -m x^a*exp(-(x/b)^2);x>0 --derive b10"},
		{"histogram", "-m dist:uniform --set low=1,high=4 --n 40", "-m dist:histogram"},
		{"frequencies", "litter,size,count\na,1,4\na,2,9\na,3,2\nb,2,3\nb,4,7\nb,6,5\n", "-y size --count count -m poisson --group litter --joint"},
		{"window", "enzyme.csv", "-m michaelis-menten -m poly:1"},
	}
}

// TestKeepFilesOfTheNewestVersion is how testdata grows: go test ./app/saved -run Keep -keep.
// It replaces no file.
func TestKeepFilesOfTheNewestVersion(t *testing.T) {
	folder := filepath.Join("testdata", fmt.Sprint("version", saved.Version))
	for _, s := range specimens() {
		stem := filepath.Join(folder, s.name)
		if _, err := os.Stat(stem + saved.Extension); err != nil && *keep {
			must(0, os.MkdirAll(folder, 0o750))
			s.write(t, stem)
		} else if err != nil {
			t.Errorf("%s is not kept; run this test with -keep", stem)
		}
	}
}

func (s specimen) write(t *testing.T, stem string) {
	source, path := filepath.Join("..", "..", "assets", "samples", s.source), stem+saved.Extension
	if strings.HasPrefix(s.source, "-") {
		source = filepath.Join(t.TempDir(), s.name+".txt")
		pith(t, append([]string{"simulate", "--output", source}, strings.Fields(s.source)...)...)
	} else if strings.Contains(s.source, "\n") {
		source = filepath.Join(t.TempDir(), s.name+".csv")
		must(0, os.WriteFile(source, []byte(s.source), 0o600))
	}
	args := append([]string{source}, strings.Fields(s.flags)...)
	ranking := rank(t, append(args, "--output", path, "--output", "-")...)
	writeWithout(stem+".ranking.json", ranking, "source verdict noise notes warnings low high derived unknowns")
	if s.name != "symbols" && s.name != "questions" { // the one has no curve, and the other's table is of its unknowns
		fitted := rank(t, append(args, "--fitted", "-")...)
		writeWithout(stem+".fitted.json", fitted, "residual confidence_low confidence_high prediction_low prediction_high")
	}
	if s.name == "window" {
		addWindow(t, path)
	}
}

// writeWithout leaves out some fields at every depth: those that are worked out anew on opening, and may improve.
func writeWithout(path string, document any, fields string) {
	strip(document, fields)
	must(0, os.WriteFile(path, append(must(json.MarshalIndent(document, "", " ")), '\n'), 0o600))
}

func strip(value any, fields string) {
	switch value := value.(type) {
	case map[string]any:
		for name := range strings.FieldsSeq(fields) {
			delete(value, name)
		}
		for _, inner := range value {
			strip(inner, fields)
		}
	case []any:
		for _, inner := range value {
			strip(inner, fields)
		}
	}
}

// addWindow gives a file what only the window saves.
func addWindow(t *testing.T, path string) {
	result := must(project.Open(t.Context(), must(builtIn()), path)).Analyses[0]
	setup := &result.Setup
	edited := must(sheet.Sheet{Table: setup.Table}.Calculate(len(setup.Table.Columns), "Half", "Rate/2"))
	setup.Table, setup.Sheet = edited.Table, &edited
	setup.View = &version3.View{
		Selected: "poly:1", Pinned: []string{"", "michaelis-menten"}, Page: "complexity",
		X: [2]exact.Number{0.1, 20}, Y: [2]exact.Number{1, 200}, LogX: true, LogY: true,
		HideBands: true, HideResiduals: true, OneGroup: true,
		Title: "Kinetics", XLabel: "[S]", YLabel: "v₀", Legend: "right", NoGrid: true,
		Width: 3.5, Height: 2.5, InInches: true, FontSize: 8,
	}
	var file bytes.Buffer
	must(0, project.Of(result).Save(&file))
	must(0, os.WriteFile(path, file.Bytes(), 0o600))
}
