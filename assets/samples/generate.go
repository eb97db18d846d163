//go:build ignore

// Generate writes the simulated samples. Run it with go generate.
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strings"
)

func main() {
	write("sine.csv", "Time (s),Signal (V)", 80, func(i float64, random *rand.Rand) string {
		t := (i + 0.8*random.Float64()) / 8
		return fmt.Sprintf("%.3f,%.3f", t, 2*math.Sin(1.7*t)+0.5+0.35*random.NormFloat64())
	})
	write("dose-response.csv", "Dose (µM),Response (%),Error", 25, func(i float64, random *rand.Rand) string {
		dose := math.Pow(10, i/8-1)
		response := 8 + 87/(1+math.Pow(3.2/dose, 1.4))
		sigma := 1 + 0.015*response
		return fmt.Sprintf("%.3g,%.1f,%.1f", dose, response+sigma*random.NormFloat64(), sigma)
	})
	write("decay.csv", "Time (min),Temperature (°C)", 41, func(i float64, random *rand.Rand) string {
		t := 1.5 * i
		return fmt.Sprintf("%g,%.1f", t, 21+68*math.Exp(-t/14)+1.1*random.NormFloat64())
	})
	write("enzyme.csv", "Substrate (mM),Rate (µM/min),Sample", 42, func(i float64, random *rand.Rand) string {
		substrate, sample, vmax := 0.25*math.Pow(2, float64(int(i)%21/3)), "control", 84.0
		if i >= 21 {
			sample, vmax = "inhibited", 52
		}
		return fmt.Sprintf("%g,%.1f,%s", substrate, vmax*substrate/(1.6+substrate)+2.2*random.NormFloat64(), sample)
	})
	write("elisa.csv", "Sample,Conc (pg/mL),OD 1,OD 2", 13, func(i float64, random *rand.Rand) string {
		name, conc := fmt.Sprintf("Standard %g", i+1), 7.8125*math.Pow(2, i)
		given := fmt.Sprintf("%.4g", conc)
		if unknown := int(i) - 9; unknown >= 0 {
			name, conc, given = "Serum "+"ABCD"[unknown:unknown+1], []float64{42, 310, 1150, 3400}[unknown], ""
		}
		od := func() float64 { return (0.06 + 3.1/(1+math.Pow(520/conc, 1.15))) * (1 + 0.03*random.NormFloat64()) }
		return fmt.Sprintf("%s,%s,%.3f,%.3f", name, given, od(), od())
	})
	const compounds = "Dose (nM),Lead 1,Lead 2,Lead 3,Analogue 1,Analogue 2,Analogue 3,Control 1,Control 2,Control 3"
	write("inhibitors.csv", compounds, 11, func(i float64, random *rand.Rand) string {
		dose := []float64{0, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000}[int(i)]
		row := fmt.Sprint(dose)
		for _, curve := range []struct{ ic50, slope float64 }{{12, 0.8}, {95, 1.1}, {540, 1.9}} {
			for range 3 {
				row += fmt.Sprintf(",%.1f", 12+88/(1+math.Pow(dose/curve.ic50, curve.slope))+2.5*random.NormFloat64())
			}
		}
		return row
	})
	write("kinetics.csv", "Time (min),A (mM),B (mM),C (mM)", 25, func(i float64, random *rand.Rand) string {
		const start, forward, back, onward = 10, 0.30, 0.12, 0.08 // A ⇌ B → C
		t, sum := 2*i, forward+back+onward
		gap := math.Sqrt(sum*sum - 4*forward*onward)
		quick, slow := (sum+gap)/2, (sum-gap)/2
		a := start * ((forward-slow)*math.Exp(-quick*t) + (quick-forward)*math.Exp(-slow*t)) / gap
		b := start * forward * (math.Exp(-slow*t) - math.Exp(-quick*t)) / gap
		noisy := func(v float64) float64 { return v + 0.15*random.NormFloat64() }
		return fmt.Sprintf("%g,%.2f,%.2f,%.2f", t, noisy(a), noisy(b), noisy(start-a-b))
	})
	write("bearings.csv", "Life (h),Status", 48, func(_ float64, random *rand.Rand) string {
		const testEnds = 3000
		if life := 2400 * math.Pow(random.ExpFloat64(), 1/1.8); life < testEnds {
			return fmt.Sprintf("%.0f,failed", life)
		}
		return fmt.Sprint(testEnds, ",running")
	})
	write("spectrum.csv", "Wavelength (nm),Absorbance", 226, func(i float64, random *rand.Rand) string {
		nm := 300 + 2*i
		band := func(height, centre, fwhm float64) float64 {
			return height * math.Exp2(-4*math.Pow((nm-centre)/fwhm, 2))
		}
		absorbance := 0.09 - 1e-4*(nm-300) + band(0.38, 382, 46) + band(0.71, 548, 58) + band(0.24, 607, 52)
		return fmt.Sprintf("%g,%.4f", nm, absorbance+0.004*random.NormFloat64())
	})
}

func write(name, header string, rows int, row func(i float64, random *rand.Rand) string) {
	random, lines := rand.New(rand.NewPCG(1, uint64(rows))), []string{header}
	for i := range rows {
		lines = append(lines, row(float64(i), random))
	}
	if err := os.WriteFile(name, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
		log.Fatal(err)
	}
}
