package testinputs

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/testapk"
)

// variant is what stands in for a sound input.
type variant struct {
	name     string
	files    map[string][]byte // by path within the input; "" if it is one file
	says     string            // part of the error
	piped    bool
	badLines bool // it is text, but not rules
}

const textKinds = filekind.Rules | filekind.ClassList | filekind.Mapping

func one(data []byte) map[string][]byte { return map[string][]byte{"": data} }

// faults returns what the input must refuse. sample is its sound form.
func (t *trial) faults(sample string) []variant {
	data, declared, kind := t.samples[sample], t.param.Kind, kindOf(sample)
	faults := []variant{
		{name: "missing"},
		{name: "noise", files: one([]byte("\x07\x01\x00\x02\xff\xfe\x00\x00noise\x00"))},
		{name: "a folder of something else", files: map[string][]byte{"notes.md": []byte("# Notes\n")}},
	}
	if kind&textKinds != 0 {
		faults = append(faults, variant{name: "gzipped", files: one(t.gzipped(data)), says: "gzip"})
	} else if kind != filekind.Trace { // one that is cut short may be read in part
		faults = append(faults, variant{name: "cut short", files: one(data[:len(data)/2])})
	}
	if t.suite.LikeAOSP {
		return faults
	}
	faults = append(faults, variant{name: "an image", files: one([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"))})
	if declared&(filekind.Profile|filekind.Rules) == 0 {
		faults = append(faults, variant{name: "empty", files: one(nil)})
	}
	for _, other := range sampleKinds {
		// An AAB holds its mapping and an AAR its rules, and a class list is rules.
		holds := other.kind == filekind.AAB && kind == filekind.Mapping || other.kind&(filekind.Library|filekind.ClassList) != 0 && declared&filekind.Rules != 0
		if declared&other.kind == 0 && !holds {
			faults = append(faults, variant{name: other.kind.String(), files: one(t.samples[other.name]), badLines: other.kind&(filekind.Mapping|filekind.Text) != 0})
		}
	}
	if declared&filekind.Rules != 0 {
		faults = append(faults, variant{name: "a bad line", files: one([]byte("Ltea/Main;\nHXLtea/Main;->run(\n")), says: ":2", badLines: true})
	}
	if declared&filekind.APK != 0 {
		faults = append(faults,
			variant{name: "a folder of two apps", files: map[string][]byte{"a.apk": t.samples[apk], "b.apk": t.samples[otherApp]}},
			variant{name: "a folder of an APK for each ABI", files: map[string][]byte{"arm64.apk": t.samples[apk], "x86.apk": t.samples[apk]}})
	}
	if kind == filekind.Mapping && !slices.Contains(t.suite.AppOnDevice, t.command.Name) {
		faults = append(faults, t.wrongMappings()...)
	}
	return faults
}

func (t *trial) wrongMappings() []variant {
	header, body := cutHeader(t.samples[mapping])
	_, otherBody := cutHeader(t.samples[otherMapping])
	hashed := fmt.Sprintf("%s# pg_map_hash: SHA-256 %x\n", header, sha256.Sum256([]byte(body)))
	return []variant{
		{name: "another build's", files: one(t.samples[otherMapping]), says: "another build"},
		{name: "another build's, without an id", files: one([]byte(otherBody)), says: "another build"},
		{name: "cut short", files: one([]byte(hashed + body[:strings.Index(body, "tea.Thé")])), says: "cut short"},
		{name: "only comments", files: one([]byte("# nothing\n"))},
	}
}

func cutHeader(mapping []byte) (header, body string) {
	at := bytes.Index(mapping, []byte("tea.Appliance"))
	return string(mapping[:at]), string(mapping[at:])
}

// forms returns what must give the same result as sample.
func (t *trial) forms(sample string) (forms []variant) {
	data, kind := t.samples[sample], kindOf(sample)
	if !t.suite.LikeAOSP {
		forms = append(forms, variant{name: "standard input", files: one(data), piped: true})
	}
	if kind&textKinds != 0 {
		windows := bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(windows)
		t.check(err)
		forms = append(forms,
			variant{name: "CRLF and a byte-order mark", files: one(append([]byte("\ufeff"), windows...))},
			variant{name: "UTF-16", files: one(wide)},
			variant{name: "with a comment at the end", files: one([]byte(string(data) + "\n# checked\n"))})
	}
	switch {
	case t.suite.LikeAOSP:
	case kind == filekind.Rules:
		first, rest, _ := bytes.Cut(data, []byte("\n"))
		forms = append(forms, variant{name: "a folder", files: map[string][]byte{"a.txt": first, "more/b.txt": rest, ".hidden.txt": []byte("?!")}})
	case kind == filekind.Mapping:
		forms = append(forms, variant{name: "mapping.prt", files: one(t.partitioned(data))})
	}
	return forms
}

func (t *trial) gzipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	t.check(err)
	t.check(w.Close())
	return out.Bytes()
}

// partitioned returns a mapping as a zip with an entry for each class.
func (t *trial) partitioned(mapping []byte) []byte {
	var entries []testapk.Entry
	_, body := cutHeader(mapping)
	for line := range strings.Lines(body) {
		if _, residual, _ := strings.Cut(line, " -> "); line[0] != ' ' && line[0] != '#' {
			entries = append(entries, testapk.Entry{Name: strings.TrimSuffix(residual, ":\n")})
		}
		last := &entries[len(entries)-1]
		last.Data = append(last.Data, line...)
	}
	return testapk.Zip(t, append(entries, testapk.Entry{Name: "METADATA", Data: []byte("\x00\x002.2")})...)
}
