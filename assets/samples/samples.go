// Package samples holds the small data sets that the window offers on its first screen.
//
// The sine, the dose–response, the decay, the ELISA, the inhibitors, the enzyme, the spectrum, the kinetics
// and the bearings are made by generate.go from fixed seeds. The planets are their published mean distances and sidereal periods.
// standin_50.txt is synthetic: it was built to have the sums of squares of a textbook exercise on polynomial degree.
package samples

import "embed"

//go:generate go run generate.go

//go:embed *.csv *.txt
var files embed.FS

// Sample is a data file that is built into the program.
type Sample struct {
	Name  string
	About string
	File  string
	Sigma string // the column of error bars, if it has one
	Group string // the column that makes its groups, if it has one
	// Models are the mechanisms that it opens with, if any.
	Models []string

	LogX, LogY bool // the axes on which it is best seen
}

// All lists the samples.
func All() []Sample {
	return []Sample{
		{Name: "Noisy sine", About: "Find a frequency with no first guess", File: "sine.csv"},
		{Name: "Dose–response", About: "A simulated assay, with error bars", File: "dose-response.csv", Sigma: "Error", LogX: true},
		{Name: "Decay", About: "Simulated cooling: one rate or two?", File: "decay.csv"},
		{Name: "Three inhibitors", About: "Simulated IC50s, in triplicate", File: "inhibitors.csv", LogX: true},
		{Name: "Enzyme", About: "Simulated: does Km change?", File: "enzyme.csv", Group: "Sample"},
		{Name: "Spectrum", About: "Simulated bands that overlap", File: "spectrum.csv"},
		{
			Name: "Kinetics", About: "Simulated: which steps are real?", File: "kinetics.csv",
			Models: []string{"A <-> B; B -> C", "A -> B; A -> C", "A -> B; B -> C; A -> C"},
		},
		{Name: "Bearing lives", About: "Simulated: some are still running", File: "bearings.csv"},
		{Name: "The planets", About: "Kepler's third law from eight rows", File: "planets.csv", LogX: true, LogY: true},
		{Name: "Which degree?", About: "Fifty synthetic points for polynomials", File: "standin_50.txt"},
		{Name: "Fifteen bits", About: "Is this coin fair?", File: "bits_15.txt"},
	}
}

// Content returns the sample's file, or nil for a Sample that All did not list.
func (s Sample) Content() []byte {
	content, _ := files.ReadFile(s.File)
	return content
}
