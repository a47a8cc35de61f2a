package r8map

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

const examplePath = "../../conformance/obfuscated/mapping.txt"

func example(t *testing.T) *Mapping {
	t.Helper()
	m, err := ReadFile(examplePath)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mustParse(t *testing.T, text string) *Mapping {
	t.Helper()
	m, err := Parse("mapping.txt", text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func method(text string) Method {
	class, rest, _ := strings.Cut(text, "->")
	name, proto, _ := strings.Cut(rest, "(")
	return Method{class, name, "(" + proto}
}

// describe lists all that a mapping says of its classes.
func describe(m *Mapping) (lines []string) {
	for _, c := range m.Classes() {
		lines = append(lines, fmt.Sprint(c.Original, c.Residual, c.Synthesized, c.FieldOrigins))
		for e := range c.Entries() {
			lines = append(lines, fmt.Sprint(*e.Member(), slices.Collect(e.Sources)))
		}
	}
	return append(lines, fmt.Sprint(m.InlinedMethods()))
}

func checkOriginals(t *testing.T, m *Mapping, want map[string]string) {
	t.Helper()
	for residual, original := range want {
		if got := m.OriginalMethod(method(residual)).String(); got != original {
			t.Errorf("OriginalMethod(%s) = %s, want %s", residual, got, original)
		}
	}
}

func TestMethods(t *testing.T) {
	checkOriginals(t, example(t), map[string]string{
		"Lo/c;->a()I":                    "Ltea/Kettle;->watts()I",
		"Lo/c;->a(J)V":                   "Ltea/Kettle;->pour(J)V",
		"Lo/c;->b(I)I":                   "Ltea/Kettle;->boil(ILjava/lang/String;)I",
		"Lo/c;->d(I)Ljava/lang/String;":  "Ltea/Labels;->describe(I)Ljava/lang/String;",
		"Lo/e;->a(I)I":                   "Ltea/Leaf;->steep(I)I",
		"Lo/f;-><init>(Lo/c;)V":          "Ltea/Main$$ExternalSyntheticLambda0;-><init>(Ltea/Kettle;)V",
		"Lo/h;->a(I)I":                   "Ltea/Thé;->goût(I)I",
		"Lo/c;->unlisted([[Lo/e;J)Lo/a;": "Ltea/Kettle;->unlisted([[Ltea/Leaf;J)Ltea/Appliance;",
		"Lother/C;->f(Lo/e;)V":           "Lother/C;->f(Ltea/Leaf;)V",
	})
}

func TestClassesAndHeader(t *testing.T) {
	m := example(t)
	if got, want := m.Header(), (Header{"R8", "8.9.32", "2.2", "7ea0001", Unhashed}); got != want {
		t.Errorf("header = %v, want %v", got, want)
	}
	if h := m.Header(); !h.CompilerAtLeast(8, 9) || !h.CompilerAtLeast(7, 20) || h.CompilerAtLeast(8, 10) {
		t.Error("8.9.32 is compared wrongly")
	}
	got := []string{
		m.OriginalClass("[Lo/c;"), m.OriginalClass("I"), m.ResidualClass("[Ltea/Kettle;"), m.ResidualClass("Ltea/Units;"),
		MapID(`~~R8{"backend":"dex","pg-map-id":"7ea0001"}`), MapID(`~~D8{"pg-map-id":"1"}`),
	}
	if diff := cmp.Diff([]string{"[Ltea/Kettle;", "I", "[Lo/c;", "Ltea/Units;", "7ea0001", ""}, got); diff != "" {
		t.Error(diff)
	}
	if m.Class("Lo/b;").Synthesized || !m.Class("Lo/f;").Synthesized {
		t.Error("only the lambda's class is synthesized, though the merged class has a synthesized field")
	}
	if diff := cmp.Diff([]string{"Ltea/Black;"}, m.Class("Lo/b;").FieldOrigins); diff != "" {
		t.Error(diff)
	}
}

func TestOriginsAndInlining(t *testing.T) {
	m := example(t)
	var got []string
	for _, residual := range []string{"Lo/b;->a(I)I", "Lo/c;->b(I)I", "Lo/f;->run()V", "Lo/b;-><init>(I)V"} {
		r := method(residual)
		member := m.Class(r.Class).Member(r.Name, r.Proto)
		got = append(got, fmt.Sprint(member.Synthesized, member.Origins, member.Inlined))
	}
	got = append(got, fmt.Sprint(m.InlinedMethods()))
	want := []string{
		"true [Ltea/Green;->steep(I)I Ltea/Black;->steep(I)I] []",
		"false [Ltea/Kettle;->boil(ILjava/lang/String;)I] [Ltea/Kettle;->clamp(I)I]",
		"true [Ltea/Main;->lambda$main$0(Ltea/Kettle;)V] []",
		"true [] []",
		"[Ltea/Kettle;->clamp(I)I Ltea/Units;->toCelsius(I)I Ltea/Main;->lambda$main$0(Ltea/Kettle;)V Ltea/Main;->lambda$descale$1()V]",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNilIsIdentity(t *testing.T) {
	var m *Mapping
	checkOriginals(t, m, map[string]string{"La;->f(Lb;)V": "La;->f(Lb;)V"})
	if m.OriginalClass("La;") != "La;" || m.ResidualClass("La;") != "La;" || m.Class("La;").Bind(make([]Method, 1))[0] != nil ||
		m.Header() != (Header{}) || m.Classes() != nil || m.InlinedMethods() != nil {
		t.Error("a nil mapping changed something")
	}
}

func TestProGuard(t *testing.T) {
	m := mustParse(t, `
p.Outer -> int:
    p.Later field -> a
    10:10:p.Later get() -> a
    10:10:java.lang.Object get() -> a
    1020:1020:void p.Later.helper():20:20 -> b
    1020:1020:void run(p.Later[],int):12 -> b
    13:14:void run(p.Later[],int) -> b
p.Later -> b:
`)
	checkOriginals(t, m, map[string]string{
		"Lint;->a()Lb;":                "Lp/Outer;->get()Lp/Later;",
		"Lint;->a()Ljava/lang/Object;": "Lp/Outer;->get()Ljava/lang/Object;",
		"Lint;->b([Lb;I)V":             "Lp/Outer;->run([Lp/Later;I)V",
	})
}

func TestWrappedMethodKeepsItsSourceName(t *testing.T) {
	checkOriginals(t, mustParse(t, `
p.Host -> a.a:
    1:1:void p.Moved.draw(int,long):5:5 -> b
    1:1:void a.Moved.draw(long):0 -> b
      # {"id":"com.android.tools.r8.synthesized"}
`), map[string]string{"La/a;->b(J)V": "Lp/Moved;->draw(IJ)V"})
}

func TestAppendedSections(t *testing.T) {
	m := mustParse(t, `
# compiler_version: 8.9.32
p.Gone -> R8$$REMOVED$$CLASS$$0:
# compiler_version: 1.0.0
j$.Gone -> R8$$REMOVED$$CLASS$$0:
ComposeStackTrace -> $$compose:
  1:1:void p.ScreenKt.Screen(int):44:44 -> m$-318
`)
	if m.Header().CompilerVersion != "8.9.32" || len(m.Classes()) != 3 {
		t.Errorf("got %v and %d classes", m.Header(), len(m.Classes()))
	}
}

func TestBind(t *testing.T) {
	m := mustParse(t, `
p.C -> a:
    1:1:void shrunk(int,long):5:5 -> a
    2:2:int other(java.lang.String,int):6:6 -> a
    1:1:void p.X.lambda$f$0():7:7 -> run
    2:2:void p.Y.lambda$g$0(int):8:8 -> run
`)
	declared := []Method{method("La;->a(Ljava/lang/String;)I"), method("La;->a(I)V"), method("La;->run()V"), method("La;->z()V")}
	for range 2 { // Bind must leave the mapping as it was
		var got []string
		for _, member := range m.Class("La;").Bind(declared) {
			if member != nil {
				got = append(got, fmt.Sprint(member.Origins))
			}
		}
		want := []string{"[Lp/C;->other(Ljava/lang/String;I)I]", "[Lp/C;->shrunk(IJ)V]", "[Lp/X;->lambda$f$0()V Lp/Y;->lambda$g$0(I)V]"}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestSavedForms(t *testing.T) {
	data, err := os.ReadFile(examplePath)
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	want := example(t)
	for form, variant := range map[string]string{
		"CRLF":        strings.ReplaceAll(text, "\n", "\r\n"),
		"BOM":         "\ufeff" + text,
		"UTF-16":      utf16,
		"blank lines": strings.ReplaceAll(text, "\n", " \n\n"),
		"no indent":   strings.ReplaceAll(text, "    ", ""),
		"indented":    strings.ReplaceAll(text, "\n", "\n\t"),
		"spaced JSON": strings.ReplaceAll(text, `":"`, `": "`),
	} {
		got, err := Read(form, bytes.NewReader([]byte(variant)), 0)
		if err != nil {
			t.Error(err)
		} else if diff := cmp.Diff(describe(want), describe(got)); diff != "" || got.Header() != want.Header() {
			t.Errorf("%s: header %v, classes: %s", form, got.Header(), diff)
		}
	}
}

func TestSources(t *testing.T) {
	m := mustParse(t, `
p.C -> a:
    1:2:void f():5:6 -> a
    3:3:void p.D.deep():7:7 -> a
    3:3:void p.D.g():8 -> a
    3:3:void f():9 -> a
    4:6:void p.D.deep():8:8 -> a
    4:6:void f():10 -> a
    7:9:void p.E.f():1:1 -> a
`)
	got := fmt.Sprint(slices.Collect(m.Class("La;").Entry("a", "()V").Sources))
	if want := "[{3 6 Lp/D;->deep()V Lp/C;->f()V} {7 9 Lp/E;->f()V Lp/E;->f()V}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRepeatedClassAndMethod(t *testing.T) {
	const first, other = "p.C -> a:\n 1:1:void f():5:5 -> a\n 1:1:void z():5:5 -> b\n", "p.D -> b:\n 1:1:void y():5:5 -> a\n"
	got := describe(mustParse(t, first+other+"p.C -> a:\n 2:2:void i():1:1 -> a\n 2:2:void g():6 -> a\n"))
	want := "{a ()V Lp/C;->f()V true [Lp/C;->f()V Lp/C;->g()V] [Lp/C;->i()V]} [{2 2 Lp/C;->i()V Lp/C;->g()V}]"
	if len(got) != 6 || got[1] != want {
		t.Errorf("got %q, want the second of 6 to be %q", got, want)
	}
}

// Where the text is cut depends on its size, and must change nothing.
func TestChunks(t *testing.T) {
	data, err := os.ReadFile(examplePath)
	if err != nil {
		t.Fatal(err)
	}
	hashed := headerFor(firstClass+secondClass) + firstClass + secondClass
	for _, text := range []string{
		string(data), strings.ReplaceAll(string(data), "\n", "\r"), strings.ReplaceAll(hashed, "\n", "\r\n"),
		string(data) + "oops\n" + firstClass + "again", string(data) + "p.X -> o.c:\noops", string(data) + string(data),
	} {
		want, wantErr := Parse("m", text)
		for size := 1; size < 400; size += 3 {
			got, err := readChunks("m", strings.NewReader(text), size)
			if diff := cmp.Diff(describe(want), describe(got)); diff != "" || got.Header() != want.Header() || fmt.Sprint(err) != fmt.Sprint(wantErr) {
				t.Fatalf("in chunks of %d: header %v, error %v (want %v), classes: %s", size, got.Header(), err, wantErr, diff)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"# c\n\nnonsense":               `mapping.txt:3: no "->"`,
		"a.B -> c":                      `mapping.txt:1: a class line must end in ":"`,
		"a.B -> :":                      "mapping.txt:1: a name is missing",
		"HSPLa/B;->f()V":                "mapping.txt:1: this is a profile rule",
		"    void f() -> a":             "mapping.txt:1: a member comes before",
		"a.B -> c:\n void f(int -> a":   `mapping.txt:2: the parameter list has no ")"`,
		"a.B -> c:\n void f():x -> a":   "mapping.txt:2: only line numbers",
		"a.B -> c:\n 1:1:f(int a) -> a": "mapping.txt:2: a method must look like",
		"a.B -> c:\n void a.B.() -> a":  "mapping.txt:2: a method must look like",
		"a.B -> c:\na.D -> c:":          `mapping.txt:2: "c" is already the new name`,
	} {
		_, err := Parse("mapping.txt", text)
		if _, ok := errors.AsType[*SyntaxError](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("Parse(%q): %v, want %s", text, err, want)
		}
	}
}

// BenchmarkParse reads 15 MB in the shape of R8's output.
func BenchmarkParse(b *testing.B) {
	var text strings.Builder
	for class := range 3000 {
		fmt.Fprintf(&text, "com.example.feature.Class%d -> a.c%d:\n", class, class)
		for line := range 35 {
			fmt.Fprintf(&text, "    %d:%[1]d:int com.example.feature.Class%d.get():7:7 -> m%d\n", line, line, line/7)
			fmt.Fprintf(&text, "    %d:%[1]d:void method%d(com.example.feature.Class1,java.lang.String):9 -> m%[2]d\n", line, line/7)
		}
	}
	b.SetBytes(int64(text.Len()))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Parse("mapping.txt", text.String()); err != nil {
			b.Fatal(err)
		}
	}
}
