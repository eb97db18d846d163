package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/distribution/sample"
	"github.com/pithfit/pith/registry"
)

// tallyOf says which values were measured, with their counts, and how many are below and above limits.
func tallyOf(t *testing.T, text string, choice Choice) string {
	t.Helper()
	table, err := ReadText(t.Context(), text, "in.csv", Options{Wanted: choice})
	if err != nil {
		return err.Error()
	}
	table, selection, err := table.Choose(choice)
	if err != nil {
		return err.Error()
	}
	e, err := table.Extract(selection)
	if err != nil {
		return err.Error()
	} else if e.Data.Kind() != registry.KindSample {
		return "no sample"
	}
	s, _ := sample.Of(e.Data)
	return fmt.Sprint(s.Measured, s.Below.Total(), s.Above.Total())
}

func TestSamplesAsPeopleSaveThem(t *testing.T) {
	const lives, rows = "{[7 12 35] [1 1 1]} 0 2", "\n7,%[1]s\n50,%[2]s\n12,%[1]s\n41,%[2]s\n35,%[1]s\n"
	asked, named := Choice{Sample: true}, Choice{Sample: true, Roles: map[string]string{Event: "2"}}
	for _, c := range []struct {
		text   string
		choice Choice
		want   string
	}{
		{"hours,status" + fmt.Sprintf(rows, "1", "0"), Choice{}, lives},
		{"Life (h),Failed" + fmt.Sprintf(rows, "yes", "no"), Choice{}, lives},
		{"load,state" + fmt.Sprintf(rows, "F", "S"), asked, lives},
		{"load,censoring" + fmt.Sprintf(rows, "Exact", "Right"), asked, lives},
		{"load,result" + fmt.Sprintf(rows, "failed", "passed"), named, lives},
		{"hours,censored" + fmt.Sprintf(rows, "0", "1"), asked, "does not say which way round"},
		{"hours,status" + fmt.Sprintf(rows, "2", "1"), asked, "does not say which way round"},
		{"hours,censored" + fmt.Sprintf(rows, "", "x"), Choice{}, lives},
		{"hours,censored" + fmt.Sprintf(rows, "no", "yes"), Choice{}, lives},
		{"hours,status" + fmt.Sprintf(rows, "F", ""), Choice{}, lives},
		{"hours,event" + fmt.Sprintf(rows, "T", "F"), Choice{}, lives},
		{"hours,status" + fmt.Sprintf(rows, "Failed", "In service"), Choice{}, lives},
		{"hours,status\n7,failed\n50,removed\n12,FAILED\n41,suspended\n35,failed\n", Choice{}, lives},
		{"hours,count,status\n7,2,F\n12,1,F\n35,4,F\n50,9,S\n", Choice{}, "{[7 12 35] [2 1 4]} 0 9"},
		{"hours,not failed" + fmt.Sprintf(rows, "0", "1"), asked, "does not say which way round"},
		{"income,state" + fmt.Sprintf(rows, "0", "1"), Choice{Sample: true, Y: "1"}, "} 0 0"},
		{"hours,status" + fmt.Sprintf(rows, "0", "1"), Choice{Sample: true, Y: "1", Roles: map[string]string{Event: "none"}}, "} 0 0"},
		{"age,platelet count\n31,250\n58,310\n44,190\n", Choice{Sample: true, Y: "age"}, "[1 1 1]"},
		{"age,people\n0-9,3\n10-19,12\n20+,5\n", Choice{}, "{[4.5 14.5] [3 12]} 0 5"},
		{"Life (h)\tStatus\n7\tfailed\n50\trunning\n12\tfailed\n41\trunning\n35\tfailed\n", Choice{}, lives},
		{"Life (h),Status\n7 h,failed\n50 h,running\n12 h,failed\n41 h,running\n35 h,failed\n", Choice{}, lives},
		{"hours,status" + fmt.Sprintf(rows, "failed", "running") + "9,failde\n", Choice{}, lives},
		{"hours,status" + fmt.Sprintf(rows, "failed", "in use") + "9,failde\n", Choice{}, "does not say which way round"},
		{"class,frequency\n,-\n0-10,3\n10-20,12\n20-30,5\n,20\n", Choice{}, "{[5 15 25] [3 12 5]} 0 0"},
		{"dose,died" + fmt.Sprintf(rows, "1", "0"), Choice{}, "no sample"},
		{"hours\n>50\n7\n12\n41+\n35\n", asked, lives},
		{"<3\n7\n12\n<3\n35\n<3\n", asked, "{[7 12 35] [1 1 1]} 3 0"},
		{"lead;site\n<0,5;a\n7,5;a\n12;b\n<0,5;b\n", asked, "{[7.5 12] [1 1]} 2 0"},
		{"deaths,count\n0,9\n1,5\n2,0\n3,1\n", asked, "{[0 1 3] [9 5 1]} 0 0"},
		{"class,frequency\n0-10,3\n10-20,12\n20-30,5\n", Choice{}, "{[5 15 25] [3 12 5]} 0 0"},
		{"class,frequency\n0-10,3\n10-20,12\n20-50,5\n", Choice{}, "must be of one width"},
		{"y,w\n1,2\n2,-1\n3,4\n", Choice{Roles: map[string]string{Count: "w"}}, "a frequency of -1"},
		{"y\n4\n4\n4\n", asked, "every value of y is 4"},
	} {
		if got := tallyOf(t, c.text, c.choice); !strings.Contains(got, c.want) {
			t.Errorf("%q gives %s, want %s", c.text, got, c.want)
		}
	}
}
