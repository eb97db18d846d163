package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// root is the top of the repository.
const root = "../.."

// mostWords is the size of a manual that a user will read.
const mostWords = 16000

// page is a Markdown file, parted into its blocks of code and the rest.
type page struct {
	path   string // from the root, with slashes
	text   string
	pieces []piece
}

// piece is a block of code, or one line of prose.
type piece struct {
	line     int
	code     bool
	language string // of a fenced block
	lines    []string
}

func pages(t *testing.T) []page {
	t.Helper()
	repository := os.DirFS(root)
	paths := []string{"README.md", "CHANGELOG.md"}
	must(t, fs.WalkDir(repository, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" {
			paths = append(paths, name)
		}
		return err
	}))
	var all []page
	for _, name := range paths {
		text, err := fs.ReadFile(repository, name)
		must(t, err)
		all = append(all, page{name, string(text), pieces(string(text))})
	}
	return all
}

func pieces(text string) []piece {
	const fence, indent = "```", "    "
	lines := strings.Split(text, "\n")
	var all []piece
	for i := 0; i < len(lines); i++ {
		next := piece{line: i + 1, code: true}
		switch {
		case strings.HasPrefix(lines[i], fence):
			next.language = strings.TrimPrefix(lines[i], fence)
			for i++; i < len(lines) && lines[i] != fence; i++ {
				next.lines = append(next.lines, lines[i])
			}
		case strings.HasPrefix(lines[i], indent):
			for ; i < len(lines) && (lines[i] == "" || strings.HasPrefix(lines[i], indent)); i++ {
				next.lines = append(next.lines, strings.TrimPrefix(lines[i], indent))
			}
			i--
		case lines[i] == "":
			continue
		default:
			next.code, next.lines = false, lines[i:i+1]
		}
		all = append(all, next)
	}
	return all
}

var (
	codeSpan  = regexp.MustCompile("`` .+? ``|`[^`]+`")
	link      = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading   = regexp.MustCompile(`^#+ (.+)`)
	notInSlug = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)
)

// links lists where a line of prose leads, pictures included.
func (p piece) links() []string {
	if p.code {
		return nil
	}
	var targets []string
	for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.lines[0], ""), -1) {
		targets = append(targets, match[1])
	}
	return targets
}

// anchors are those that GitHub gives the page's headings.
func (p page) anchors() []string {
	var anchors []string
	for _, piece := range p.pieces {
		if piece.code {
			continue
		}
		if match := heading.FindStringSubmatch(piece.lines[0]); match != nil {
			anchors = append(anchors, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
		}
	}
	return anchors
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	all := pages(t)
	anchors := map[string][]string{}
	for _, page := range all {
		anchors[page.path] = page.anchors()
	}
	for _, page := range all {
		for _, piece := range page.pieces {
			for _, target := range piece.links() {
				if strings.Contains(target, "://") {
					continue
				}
				relative, anchor, _ := strings.Cut(target, "#")
				file := page.path
				if relative != "" {
					file = path.Join(path.Dir(page.path), relative)
				}
				if !exists(file) || anchor != "" && !slices.Contains(anchors[file], anchor) {
					t.Errorf("%s:%d: there is no %s", page.path, piece.line, target)
				}
			}
		}
	}
}

func TestEveryPageIsInItsIndex(t *testing.T) {
	all := pages(t)
	text := map[string]string{}
	for _, page := range all {
		text[page.path] = page.text
	}
	for _, page := range all {
		index, target := path.Join(path.Dir(page.path), "README.md"), path.Base(page.path)
		if path.Dir(page.path) == "docs" || target == "README.md" {
			index, target = "README.md", page.path
		}
		if page.path != index && !strings.Contains(text[index], "]("+target+")") {
			t.Errorf("%s does not list %s", index, page.path)
		}
	}
}

func TestTheUsersPagesAreShort(t *testing.T) {
	words := 0
	for _, page := range pages(t) {
		if page.path == "README.md" || path.Dir(page.path) == "docs" {
			words += len(strings.Fields(page.text))
		}
	}
	t.Logf("%d words", words)
	if words > mostWords {
		t.Errorf("README.md and docs/*.md have %d words, and may have %d: move detail to docs/reference or docs/methods", words, mostWords)
	}
}

func exists(file string) bool {
	_, err := os.Stat(path.Join(root, file))
	return err == nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
