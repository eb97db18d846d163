package assay_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/assay"
	"github.com/pithfit/pith/app/sheet"
)

// pasted reads cells that have | for a tab and / for a new line.
func pasted(cells string) (string, error) {
	rows, err := assay.ReadCells(sheet.Split(strings.NewReplacer("|", "\t", "/", "\n").Replace(cells)))
	if err != nil {
		return "", err
	}
	items, err := assay.Items(rows)
	return strings.Join(items, "; "), err
}

// checkPasted wants either the items, or some words of a refusal.
func checkPasted(t *testing.T, cells, want string) {
	t.Helper()
	if got, err := pasted(cells); got != want && (err == nil || !strings.Contains(err.Error(), want)) {
		t.Errorf("%s gives %q and %v, want %q", cells, got, err, want)
	}
}

func TestAColumnThatMayNotBeAReplicateIsNamedAndRefused(t *testing.T) {
	for cells, first := range map[string]string{
		"101|0.51|0.53/104|0.8|0.82/230|0.3|0.32":         "101",
		"20417|0.51|0.53/20533|0.8|0.82":                  "20417",
		"101|98|99/102|110|112/103|95|97":                 "101",
		"A|1000|1520|1490/B|1000|880|905/C|100|4020|4100": "1000",
		"A|1520|1490|1000":                                "1000",
		"A|2|1.9|2.05/B|2|2.1|2.12/C|2|0.4|0.42":          "2",
		"A|2|1.9|2.05/B|1|1.1|1.12":                       "2",
		"A|1|1.1/B|1|1.2":                                 "1",
		"A|0.1|0.51|0.53/B|0.01|0.8|0.82":                 "0.1",
		"A|10|0.61|0.63/B|1|1.2|1.3":                      "10",
		"A|10|<0.1":                                       "10",
		"A|0.51|0.043/B|0.83|0.047":                       "0.51",
		"Sample||OD/A|10|0.51/B|10|0.8":                   "10",
	} {
		checkPasted(t, cells, "starts with "+first+" may be dilutions")
	}
}

func TestOnlyARunningMarkMakesHeadingsReplicates(t *testing.T) {
	for _, pair := range []string{"OD 1:10|OD 1:50", "OD 1:1|OD 1:2", "Day 1|Day 7", "Day 1|Day 2", "T0|T1", "A450|A490", "450|570", "OD 2|OD 10"} {
		checkPasted(t, "Sample|"+pair+"/A|0.51|0.53", "do not look like replicates")
	}
	for _, pair := range []string{
		"OD|OD", "OD 1|OD 2", "OD|OD.1", "OD450|OD450.1", "OD450_1|OD450_2", "OD (a)|OD (b)", "Rep 1|Rep 3", "Day 7 rep 1|Day 7 rep 2", "1|2", "OD|",
	} {
		checkPasted(t, "Sample|"+pair+"/A|0.51|0.53", "A=mean(0.51, 0.53)")
	}
}

func TestTheFirstRowIsNeitherLostNorMadeASample(t *testing.T) {
	for cells, want := range map[string]string{
		"A|OVER|OVER/B|0.5|0.52":           "row 1",
		"Serum|OVER|OVER/B|0.5|0.52":       "row 1",
		"A|OVER|OVER":                      "row 1",
		"S1|Error|Error/S2|0.5|0.52":       "row 1",
		"nm|450|570/A|0.51|0.48":           "first row may be headings",
		"Sample|450/A|5201":                "first row may be headings",
		"Sample|450/A|0.51":                "A=0.51",
		"Sample|1|2/A|5201|5187":           "A=mean(5201, 5187)",
		"Serum|OD/A|NA/B|0.5":              "B=0.5",
		"Unknown|0.4/Control|0.8":          "Unknown=0.4; Control=0.8",
		"LLOQ|0.11|0.12/MQC|0.52|0.53":     "LLOQ=mean(0.11, 0.12); MQC=mean(0.52, 0.53)",
		"Sample|OD|OD|OD/A|0.51|0.53|2":    "A=mean(0.51, 0.53, 2)",
		"A|0.51|1.93/B|0.81|0.83":          "A=mean(0.51, 1.93); B=mean(0.81, 0.83)",
		"blank|0.003|-0.001/B|0.812|0.835": "blank=mean(0.003, -0.001); B=mean(0.812, 0.835)",
	} {
		checkPasted(t, cells, want)
	}
}

func TestHonestReplicatesAreSeldomRefused(t *testing.T) {
	const trials = 3000
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for trial := range trials {
		format, scale := []string{"|%.3f", "|%.2f", "|%.0f"}[trial%3], []float64{2, 2, 3000}[trial%3]
		var rows []string
		for row := range 1 + random.IntN(8) {
			line, level := fmt.Sprint("S", row), scale*(0.05+random.Float64())
			for range 2 + trial%2 {
				line += fmt.Sprintf(format, level*(1+0.06*random.NormFloat64()))
			}
			rows = append(rows, line)
		}
		if _, err := pasted(strings.Join(rows, "/")); err != nil {
			refused++
		}
	}
	if refused > trials/200 {
		t.Errorf("%d of %d were refused", refused, trials)
	}
}

func TestOtherColumnsAreNotTakenForReadings(t *testing.T) {
	for cells, want := range map[string]string{
		"Sample|Mean OD|SD|n/A|0.51|0.02|3":           "A=0.51",
		"Sample|Mean|Std Dev/A|0.51|0.02":             "A=0.51",
		"Tube|Mean OD/1|0.51":                         "1=0.51",
		"Sample|Mean OD|Conc/A|0.51|12.3":             "is not the mean",
		"Sample|IL-4|IL-5/A|0.51|1.92":                "too far",
		"Sample|OD 1|OD 2/A|0.51|1.92":                "A=mean(0.51, 1.92)",
		"Sample|Dilution|OD/A|10|0.51/||0.52/B|5|0.8": "no name and no dilution",
	} {
		checkPasted(t, cells, want)
	}
}
