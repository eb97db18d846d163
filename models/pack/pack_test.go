package pack_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pithfit/pith/models/pack"
	"github.com/pithfit/pith/registry"
)

func Example() {
	classes, problems := pack.Parse("lab.toml", []byte(`
[[model]]
id = "drag"
formula = "b*x + c*x^2"

[[model]]
id = "slip"
formula = "a*x +"
`))
	fmt.Println(classes[0].Info().Formula)
	fmt.Println(problems[0])
	// Output:
	// b*x + c*x^2
	// lab.toml: entry 2 (slip): in the formula, at character 5: a value is missing after +
	//   a*x +
	//       ^
}

func TestABrokenEntryLeavesTheRest(t *testing.T) {
	for entry, want := range map[string]string{
		`formula = "a*x"`:                      "entry 2: it has no id",
		`id = "b"`:                             "entry 2 (b): it has no formula",
		"id = \"b\"\nformula = 3":              `entry 2 (b): "model.formula": incompatible types`,
		"id = \"b\"\nequation = \"a*x\"":       `no key "equation"`,
		"id = \"GOOD\"\nformula = \"a*x\"":     "same id",
		"id='b'\nformula='a'\nparameters.k=''": "meaning for k",
	} {
		classes, problems := pack.Parse("p.toml", []byte("[[model]]\nid = 'good'\nformula = 'a*x'\n[[model]]\n"+entry))
		if len(classes) != 1 || len(problems) != 1 || !strings.Contains(problems[0].Error(), want) || !strings.HasPrefix(problems[0].Error(), "p.toml: ") {
			t.Errorf("%s: %d classes, and %v", entry, len(classes), problems)
		}
	}
}

func TestABrokenFileLeavesTheRest(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"a.toml": "[[model]]\nid = unquoted", "b.TOML": "\ufeff[[model]]\r\nid = 'b'\r\nformula = 'a*x1*x2'\r\n", "c.toml": "[[models]]\nid='c'", "notes.txt": "?",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	classes, problems := pack.LoadFolder(dir)
	if len(classes) != 1 || len(problems) != 2 || !strings.Contains(problems[0].Error(), "a.toml: line 2") {
		t.Fatalf("%d classes, and %v", len(classes), problems)
	}
	column := []float64{1, 2, 3}
	if classes[0].Suits(&registry.Data{X: [][]float64{column}, Y: column}) || !classes[0].Suits(&registry.Data{X: [][]float64{column, column}, Y: column}) {
		t.Error("a formula in x1 and x2 suits two columns and not one")
	}
	if classes, problems := pack.LoadFolder(filepath.Join(dir, "absent")); classes != nil || problems != nil {
		t.Errorf("a missing folder gave %v", problems)
	}
}

func TestAppendKeepsWhatWasThere(t *testing.T) {
	existing := []byte("# Mine\n[[model]]\nid = 'one'\nformula = 'a*x' # no newline after this")
	entry := pack.Entry{ID: "two", Name: "\"]]\n[[model]]", Formula: "τ*x; τ>0", Parameters: map[string]string{"τ": "time"}}
	text, err := pack.Append(existing, entry)
	classes, problems := pack.Parse("p.toml", text)
	if err != nil || problems != nil || len(classes) != 2 || !strings.HasPrefix(string(text), string(existing)) {
		t.Fatalf("%v %v\n%s", err, problems, text)
	}
	if info := classes[1].Info(); info.Name != entry.Name || !reflect.DeepEqual(info.Meanings, entry.Parameters) {
		t.Errorf("read back as %+v", info)
	}
	for _, unfit := range [][]byte{text, []byte("not toml"), []byte("model = [{id = 'a', formula = 'x'}]")} {
		if _, err := pack.Append(unfit, entry); err == nil {
			t.Errorf("added to %s", unfit)
		}
	}
}

// BenchmarkLoad reads and registers packs of two sizes. The time for each entry should be the same in both.
func BenchmarkLoad(b *testing.B) {
	for _, entries := range []int{1000, 10_000} {
		var text []byte
		for i := range entries {
			text = fmt.Appendf(text, "[[model]]\nid = 'm%d'\nformula = 'a*x + b*x^%[1]d'\naliases = ['alias%[1]d']\n", i)
		}
		b.Run(fmt.Sprint(entries), func(b *testing.B) {
			for b.Loop() {
				classes, problems := pack.Parse("large.toml", text)
				if len(problems) > 0 {
					b.Fatal(problems[0])
				}
				var reg registry.Registry
				if err := reg.Override(classes...); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*entries), "ns/entry")
		})
	}
}
