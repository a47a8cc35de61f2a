package report

import (
	"strings"

	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
)

// data is what the page's scripts read.
type data struct {
	BarePercent  int           `json:"barePercent"`
	NeedsMapping bool          `json:"needsMapping"`
	CheckCommand string        `json:"checkCommand"` // judges a rule file
	Owners       []Share       `json:"owners"`
	Packages     []packageData `json:"packages"`
	RuleKinds    []ruleKind    `json:"ruleKinds"`
	Recorded     *recordedData `json:"recorded,omitempty"`
	Code         packed        `json:"code"`
}

type packageData struct {
	Name    string      `json:"name"`
	Owner   build.Owner `json:"owner"`
	Classes int         `json:"classes"`
}

func (r Report) data(shares []Share) (d *data, err error) {
	c := r.Coverage
	d = &data{
		BarePercent: barePercent(c), NeedsMapping: c.NeedsMapping(), CheckCommand: r.command("check", "--rules RULES"),
		Owners: shares, Packages: []packageData{}, RuleKinds: r.ruleKinds(), Recorded: newRecordedData(c, r.Check.Recording),
	}
	for _, p := range c.Packages {
		d.Packages = append(d.Packages, packageData{term.Safe(p.Name), p.Owner, len(p.Classes)})
	}
	code, err := newCodeTables(c, r.Index)
	if err != nil {
		return nil, err
	}
	d.Code, err = pack(code.sections())
	return d, err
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
