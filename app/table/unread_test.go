package table

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pithfit/pith/app/table/value"
)

func TestAnUnreadableColumnIsNamed(t *testing.T) {
	for _, form := range []string{"2024-W0%d", "Day %d", "Jan-1%d", "%d. März 2024 10:00", "2024 05 0%d 10 30", "(%d.5dB -45°)", "T=2%d.5"} {
		for _, separator := range []string{",", ";", "\t"} {
			alone, beside := "d|v\n", "d|t|v\n"
			for i, v := range []string{"0.5", "1.25", "-4"} {
				alone += fmt.Sprintf(form+"|%s\n", i+1, v)
				beside += fmt.Sprintf(form+"|%d|%s\n", i+1, i+1, v)
			}
			alone, beside = strings.ReplaceAll(alone, "|", separator), strings.ReplaceAll(beside, "|", separator)
			why := `"d" cannot be read as numbers or dates: line 2 has ` + value.Quote(fmt.Sprintf(form, 1))
			if got, _, err := outline(t, alone, Options{}, Choice{}); err == nil || !strings.Contains(err.Error(), why) {
				t.Errorf("%q: got %q, %v", alone, got, err)
			}
			if got, _, err := outline(t, alone, Options{}, Choice{Y: "v"}); got != "row|v|1 2 3|0.5 1.25 -4|" {
				t.Errorf("%q with y chosen: got %q, %v", alone, got, err)
			}
			check(t, []example{{form, beside, named, why}})
		}
	}
}

func TestDefaultsPassOverLabelsCountersAndSettings(t *testing.T) {
	check(t, []example{
		{"labels", "animal,v\nMouse 12,5\nS01,6\nMouse 14,8\n", "row|v|1 2 3|5 6 8|", ""},
		{"empty notes", "v,notes\n5,\n6,\n8,\n", "row|v|1 2 3|5 6 8|", ""},
		{"record number", "t,RECORD,v\nTS,RN,mV\n1,407,0.5\n2,408,1.25\n3,409,-4\n", named, ""},
		{"records", "t,record,v\n1,40,0\n2,44,1\n3,45,7\n", "t|record|1 2 3|40 44 45|", ""},
		{"settings", "Points,3,,1,0.5\nSource,CH2,,2,1.25\nScale,0.2,,3,-4\n", "4|5|1 2 3|0.5 1.25 -4|", ""},
		{"uncertainties in brackets", "t,v\n1,0.50(3)\n2,1.25(12)\n3,-0.4(1)e1\n", named, ""},
	})
}
