//go:build ignore

// Generate writes the manual's made-up data from fixed seeds. Run it in this folder, with go run generate.go.
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"time"
)

func main() {
	for name, table := range map[string]func(*rand.Rand) []string{
		"plate.csv": plate, "layout.csv": layout, "mice.csv": mice, "trial.csv": trial, "plasma.csv": plasma,
		"larvae.csv": larvae, "visits.csv": visits, "flow.csv": flow,
	} {
		lines := table(rand.New(rand.NewPCG(1, 2)))
		if err := os.WriteFile(name, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// dose is the concentration in a column of the plate, in nM: threefold steps from column 2 to column 11.
func dose(column int) float64 { return 10000 / math.Pow(3, float64(column-2)) }

// plate has two compounds, with IC50s of 40 and 300 nM, between a column of vehicle and one of controls and blanks.
func plate(random *rand.Rand) []string {
	const blank, killed, vehicle = 0.05, 0.15, 1.65
	lines := []string{",1,2,3,4,5,6,7,8,9,10,11,12"}
	for row, letter := range "ABCDEFGH" {
		line := string(letter)
		for column := 1; column <= 12; column++ {
			reading := killed + (vehicle-killed)/(1+dose(column)/[]float64{40, 300}[row/4])
			switch column {
			case 1:
				reading = vehicle
			case 12:
				reading = []float64{killed, blank}[row/4]
			}
			line += fmt.Sprintf(",%.3f", reading+min(0.03, 0.15*reading)*random.NormFloat64())
		}
		lines = append(lines, line)
	}
	return lines
}

func layout(*rand.Rand) []string {
	lines := []string{"well,role,name,concentration (nM),dilution", "A1:H1,100% control,,,", "A12:D12,0% control,,,", "E12:H12,blank,,,"}
	for _, series := range []string{"A%d:D%[1]d,series,Lead,%.5g,", "E%d:H%[1]d,series,Analogue,%.5g,"} {
		for column := 2; column <= 11; column++ {
			lines = append(lines, fmt.Sprintf(series, column, dose(column)))
		}
	}
	return lines
}

// mice grow logistically, each to a weight of its own about 26 g or 32 g.
func mice(random *rand.Rand) []string {
	lines := []string{"Mouse,Diet,Age (weeks),Weight (g)"}
	for mouse := range 12 {
		diet, adult := []string{"control", "fat"}[mouse/6], []float64{26, 32}[mouse/6]+2*random.NormFloat64()
		for age := 2.0; age <= 16; age += 2 {
			weight := adult/(1+math.Exp(-0.5*(age-5))) + 0.5*random.NormFloat64()
			lines = append(lines, fmt.Sprintf("M%02d,%s,%g,%.1f", mouse+1, diet, age, weight))
		}
	}
	return lines
}

// trial has a drug that adds 6 to the score, and sites that make no difference.
func trial(random *rand.Rand) []string {
	lines := []string{"age,arm,site,score"}
	for i := range 60 {
		age, arm, site := 20+random.IntN(55), []string{"placebo", "drug"}[i%2], []string{"north", "south", "west"}[i/20]
		score := 10 + 0.5*float64(age) + 6*float64(i%2) + 2.5*random.NormFloat64()
		lines = append(lines, fmt.Sprintf("%d,%s,%s,%.1f", age, arm, site, score))
	}
	return lines
}

// plasma has a half-life of 3 hours, and an assay that reads nothing below 3.
func plasma(random *rand.Rand) []string {
	lines := []string{"Time (h),Conc (ng/mL)"}
	for hour := 1.0; hour <= 24; hour++ {
		cell := "<3"
		if level := 120 * math.Exp2(-hour/3) * math.Exp(0.15*random.NormFloat64()); level >= 3 {
			cell = fmt.Sprintf("%.1f", level)
		}
		lines = append(lines, fmt.Sprintf("%g,%s", hour, cell))
	}
	return lines
}

// larvae have an LD50 of 10.
func larvae(random *rand.Rand) []string {
	const treated = 40
	lines := []string{"Dose (mg/L),Treated,Dead"}
	for dose := 1.0; dose <= 128; dose *= 2 {
		dead := 0
		for range treated {
			if random.Float64() < 1/(1+math.Pow(10/dose, 1.6)) {
				dead++
			}
		}
		lines = append(lines, fmt.Sprintf("%g,%d,%d", dose, treated, dead))
	}
	return lines
}

// visits rise steadily, and fall at weekends.
func visits(random *rand.Rand) []string {
	lines := []string{"Date,Visits"}
	for day := range 70 {
		date := time.Date(2024, time.January, 1+day, 0, 0, 0, 0, time.UTC)
		mean := 200 + 0.8*float64(day) + []float64{-70, 25, 10, 0, 0, -10, -55}[date.Weekday()]
		lines = append(lines, fmt.Sprintf("%s,%.0f", date.Format(time.DateOnly), mean+8*random.NormFloat64()))
	}
	return lines
}

// flow drops after 1974.
func flow(random *rand.Rand) []string {
	lines := []string{"Year,Flow (m³/s)"}
	for year := 1940; year < 2020; year++ {
		mean := 110.0
		if year >= 1975 {
			mean = 82
		}
		lines = append(lines, fmt.Sprintf("%d,%.1f", year, mean+9*random.NormFloat64()))
	}
	return lines
}
