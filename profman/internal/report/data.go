package report

import (
	"strings"

	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
)

// data is what model.js reads. Classes and methods are in columns, in the order
// of their packages and classes, which keeps a large app's page small.
type data struct {
	BarePercent int           `json:"barePercent"`
	Owners      []Share       `json:"owners"`
	Packages    []packageData `json:"packages"`
	Classes     struct {
		Name    []string `json:"name"`
		Methods []int    `json:"methods"`
	} `json:"classes"`
	Methods struct {
		Name      []int `json:"name"`
		Signature []int `json:"signature"`
		Bytes     []int `json:"bytes"`
		State     []int `json:"state"`
		Flags     []int `json:"flags"`
	} `json:"methods"`
	Names      []string      `json:"names"`
	Signatures []string      `json:"signatures"`
	Recorded   *recordedData `json:"recorded,omitempty"`
}

type packageData struct {
	Name    string      `json:"name"`
	Owner   build.Owner `json:"owner"`
	Classes int         `json:"classes"`
}

func newData(c *coverage.Coverage, shares []Share) *data {
	d := &data{BarePercent: barePercent(c), Owners: shares, Packages: []packageData{}}
	names, signatures := dictionary{spell: term.Safe}, dictionary{spell: javaSignature}
	for _, p := range c.Packages {
		d.Packages = append(d.Packages, packageData{term.Safe(p.Name), p.Owner, len(p.Classes)})
		for _, class := range p.Classes {
			d.Classes.Name = append(d.Classes.Name, term.Safe(simpleName(class.Descriptor)))
			d.Classes.Methods = append(d.Classes.Methods, len(class.Methods))
			for _, m := range class.Methods {
				d.Methods.Name = append(d.Methods.Name, names.index(m.Name))
				d.Methods.Signature = append(d.Methods.Signature, signatures.index(m.Proto))
				d.Methods.Bytes = append(d.Methods.Bytes, m.Bytes)
				d.Methods.State = append(d.Methods.State, int(m.State))
				d.Methods.Flags = append(d.Methods.Flags, int(m.Flags))
			}
		}
	}
	d.Names, d.Signatures = append([]string{}, names.words...), signatures.words
	return d
}

// dictionary numbers distinct strings, and spells each once.
type dictionary struct {
	spell     func(string) string
	words     []string
	positions map[string]int
}

func (d *dictionary) index(s string) int {
	at, ok := d.positions[s]
	if !ok {
		if d.positions == nil {
			d.positions = map[string]int{}
		}
		at = len(d.words)
		d.positions[s], d.words = at, append(d.words, d.spell(s))
	}
	return at
}

// simpleName spells a type as Java does, without its package.
func simpleName(descriptor string) string {
	name := string(dex.AppendJavaType(nil, descriptor))
	return strings.TrimPrefix(name, dex.Package(descriptor)+".")
}

// javaSignature turns "(ILa/B;)J" into "(int, B): long".
func javaSignature(proto string) string {
	params, result := dex.CutSignature(proto)
	var types []string
	for params != "" {
		element := strings.TrimLeft(params, "[")
		end := min(len(params)-len(element)+1, len(params))
		if semicolon := strings.IndexByte(params, ';'); strings.HasPrefix(element, "L") && semicolon >= 0 {
			end = semicolon + 1
		}
		types, params = append(types, simpleName(params[:end])), params[end:]
	}
	text := "(" + strings.Join(types, ", ") + ")"
	if result != "V" {
		text += ": " + simpleName(result)
	}
	return term.Safe(text)
}
