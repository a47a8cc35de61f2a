package baseline

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/r8map"
)

func TestMappingMustCoverTheApp(t *testing.T) {
	dexes := openDexes(t, example+"app.apk")
	const id = "# pg_map_id: 7ea0001\n"
	header, body, _ := strings.Cut(string(must(os.ReadFile(example+"mapping.txt"))(t)), id)
	hashed := fmt.Sprintf("%s%s# pg_map_hash: SHA-256 %x\n", header, id, sha256.Sum256([]byte(body)))
	before := func(line string) string { return body[:strings.Index(body, line)] }

	for _, test := range []struct {
		name, text string
		integrity  r8map.Integrity
		missing    int
		cause      string
	}{
		{"whole", hashed + body, r8map.Intact, 0, ""},
		{"CRLF", strings.ReplaceAll(hashed+body, "\n", "\r\n"), r8map.Intact, 0, ""},
		{"no final newline", strings.TrimSpace(hashed + body), r8map.Intact, 0, ""},
		{"with the desugared library's", hashed + body + "j$.time.Clock -> j$.time.a:\n", r8map.Intact, 0, ""},
		{"indented anew", hashed + strings.ReplaceAll(body, "    ", "\t"), r8map.Altered, 0, ""},
		{"without a header", body, r8map.Unhashed, 0, ""},
		{"cut before the last class", hashed + before("tea.Thé"), r8map.Altered, 2, "cut short"},
		{"cut within the last class", hashed + before("    1:1:int goût"), r8map.Altered, 1, "cut short"},
		{"without a class that kept its name", hashed + before("tea.Main ->") + body[len(before("tea.Main$$ExternalSyntheticLambda0 ->")):], r8map.Altered, 1, "edited"},
		{"cut without a hash", before("tea.Kettle ->"), r8map.Unhashed, 14, "incomplete"},
		{"another app's", "x.Y -> z.a:\n", r8map.Unhashed, 18, "another app"},
	} {
		mapping := must(r8map.Parse("mapping.txt", test.text))(t)
		if got := mapping.Header().Integrity; got != test.integrity {
			t.Errorf("%s: integrity %d, want %d", test.name, got, test.integrity)
		}
		_, err := NewIndex(dexes, mapping)
		if test.cause == "" && err == nil {
			continue
		}
		if e, ok := errors.AsType[*CoverageError](err); !ok || e.Missing != test.missing || !strings.Contains(e.Error(), test.cause) {
			t.Errorf("%s: got %v, want %d missing and %q", test.name, err, test.missing, test.cause)
		}
	}
}

func TestAlteredMappingOfALargeAppMayLackNoClass(t *testing.T) {
	few := &CoverageError{Missing: 2, Total: 9000}
	if !few.showsDamage(true) || few.showsDamage(false) {
		t.Error("two missing names must count if one is a class, and not if both are methods")
	}
}

func TestMappingWithoutIDMustFit(t *testing.T) {
	dexes := openDexes(t, example+"app.apk")
	body := func(name string) string {
		text := string(must(os.ReadFile(example + name))(t))
		return text[strings.Index(text, "tea.Appliance"):]
	}
	right := body("mapping.txt")
	for name, test := range map[string]struct {
		text    string
		classes int
	}{
		"another build's":                        {body("mapping-v2.txt"), 6},
		"its own":                                {right, 0},
		"with methods that a later tool removed": {strings.ReplaceAll(right, "tea.Leaf -> o.e:\n", "tea.Leaf -> o.e:\n    void x() -> y\n    void y() -> z\n"), 0},
		"without methods that kept their names":  {strings.NewReplacer("    int watts() -> a\n", "", "    int steep(int) -> a\n", "").Replace(right), 0},
	} {
		_, err := NewIndex(dexes, must(r8map.Parse("mapping.txt", test.text))(t))
		e, misfit := errors.AsType[*MisfitError](err)
		if test.classes == 0 && err != nil || test.classes > 0 && (!misfit || e.Classes != test.classes || !errors.Is(err, ErrWrongMapping)) {
			t.Errorf("%s: got the error %v, want %d classes that misfit", name, err, test.classes)
		}
	}
}

func TestWrongNames(t *testing.T) {
	residual, original := exampleIndexes(t)
	dead := func(format string, n int) (text string) {
		for i := range n {
			text += fmt.Sprintf(format+"\n", i)
		}
		return text
	}
	for _, test := range []struct {
		x           *Index
		rules, want string
	}{
		{residual, "Ltea/Main;\n" + dead("Ltea/Cup%d;", enoughToJudge), giveMapping},
		{residual, "Ltea/Main;\n" + dead("Ltea/Cup%d;", enoughToJudge-1), ""},
		{original, "Ltea/Main;\n" + dead("Ltea/Cup%d;", enoughToJudge), ""},
		{residual, "Lo/a;\n" + dead("HLo/b;->z%d()V", enoughToJudge), anotherBuild},
		{original, "Lo/a;\n" + dead("HLo/b;->z%d()V", enoughToJudge), anotherBuild},
		{original, "Ltea/Kettle;\n" + dead("HLvendor/b;->z%d()V", enoughToJudge), ""},
	} {
		s := must(test.x.Select(parse(t, test.rules)))(t)
		if s.WrongNames != test.want || (s.Err() != nil) != (test.want != "") {
			t.Errorf("%.40q: got %q and error %v, want %q", test.rules, s.WrongNames, s.Err(), test.want)
		}
	}
}
