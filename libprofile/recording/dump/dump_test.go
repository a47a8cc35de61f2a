package dump_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/recording/dump"
)

const raw = `=== Dex files  ===
base.apk [checksum=e2472af2]
=== profile ===
ProfileInfo [015]

extra descriptors:
	Lx/Extra;

base.apk [index=0] [checksum=e2472af2] [num_type_ids=24] [num_method_ids=44]
	hot methods: 
		int a.B.f(a.C[], long)[{1:(0,13)(1,6)}{7:MM}], 
		void a.Marée.<init>()[], 
	startup methods: 
		int a.B.f(a.C[], long)
	post startup methods: 
		int a.B.f(a.C[], long)
		void a.B.g()
	classes: 
base.apk!classes2.dex [index=1] [checksum=35ba]
	hot methods: 
	startup methods: 
	post startup methods: 
	classes: 
		a.B
		int[]
`

func lines(d *dump.Dump) []string { return strings.Fields(d.Text()) }

func TestBothFormsGiveTheSameRules(t *testing.T) {
	want := []string{"HSPLa/B;->f([La/C;J)I", "HLa/Marée;-><init>()V", "PLa/B;->g()V", "La/B;", "[I"}
	plain := "HLa/B;->f([La/C;J)I+]La/C;La/D;,La/E;\n" + strings.Join(want[1:], "\n") + "\nSPLa/B;->f([La/C;J)I\n"
	for name, text := range map[string]string{
		"raw": raw, "plain": plain,
		"pasted": "\n" + strings.NewReplacer("\t", "", " \n", "\r\n\r\n").Replace(raw),
	} {
		d, err := dump.Parse(name, text)
		if err != nil {
			t.Fatal(err)
		}
		if got := lines(d); !slices.Equal(got, want) || d.Raw != (name != "plain") {
			t.Errorf("%s: got %q, raw %v", name, got, d.Raw)
		}
	}
}

func TestRawKeepsLinesAndChecksums(t *testing.T) {
	d, err := dump.Parse("d", raw)
	if err != nil {
		t.Fatal(err)
	}
	if want := []dump.Dex{{Key: "base.apk", Checksum: 0xe2472af2}, {Key: "base.apk!classes2.dex", Checksum: 0x35ba}}; !slices.Equal(d.Dex, want) {
		t.Errorf("dex files: %x", d.Dex)
	}
	if got := strings.Split(d.Text(), "\n")[17-1]; got != "PLa/B;->g()V" {
		t.Errorf("line 17 is %q", got)
	}
}

func TestEmptyProfile(t *testing.T) {
	for _, text := range []string{"", "=== Dex files  ===\nbase.apk [checksum=1]\n=== profile ===\nProfileInfo [015]\n-empty-\n"} {
		if d, err := dump.Parse("d", text); err != nil || len(d.Rules) > 0 {
			t.Errorf("%q gives %v, %v", text, d, err)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{raw[:strings.Index(raw, "\tclasses")], "d:17: the dump is cut short"},
		{raw[:strings.Index(raw, "=== profile")], "d:2: the dump is cut short"},
		{raw[:strings.Index(raw, "ProfileInfo")], "d:3: the dump is cut short"},
		{raw[:strings.Index(raw, "extra descriptors")], "d:4: the dump is cut short"},
		{raw + "=== reference profile ===\n", "d:26: the dump is cut short"},
		{raw[:strings.Index(raw, ", long")], `d:11: "int a.B.f(a.C[]" is not a method`},
		{strings.Replace(raw, "hot methods: \n", "hot methods: 2[], 4[], \n", 1), "d:10: base.apk is listed in numbers"},
		{strings.Replace(raw, "=35ba", "=xyz", 1), `d:19: the checksum "xyz"`},
		{strings.Replace(raw, "int[]", "a;b", 1), `d:25: "a;b" is not a class name`},
		{"ProfileInfo [015]\nclasses:\n", `d:2: "classes:" is in no list`},
		{raw + strings.Repeat("a", 1<<20+1), "d:26: the line is longer than the limit"},
		{"La/B;\nHSPLa/**;->**(**)**\n", "d:2: this rule has a wildcard"},
		{"La/B;\nHXLa/B;->f()V\n", "d:2:2: "},
	} {
		if _, err := dump.Parse("d", c.text); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %.200v, want %q", err, c.want)
		}
	}
}
