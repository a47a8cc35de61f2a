package baseline

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

func TestGeneratedCode(t *testing.T) {
	dexes := openDexes(t, "testdata/r8/classes.dex")
	residual := must(NewIndex(dexes, nil))(t)
	x := must(NewIndex(dexes, must(r8map.ReadFile("testdata/r8/mapping.txt"))(t)))(t)
	checkHandlesRepeat(t, x)
	for name, test := range map[string]struct{ rule, want string }{
		"a call to a new API follows its source method": {"HLp/Util;->inlined()V", "HLh;->api()V HLh;->fail()V Lh;"},
		"an outline follows the method that it left":    {"HLp/Main;->caller()V", "HLMain;->a()V HLh;->fail()V HLh;->outline()V Lh;"},
		"a helper's field brings its initializer":       {"HLp/Main;->useUnsafe()V", "HLMain;->f()V HLh;-><clinit>()V Lh;"},

		"a merged constructor does not follow its caller": {"HLp/Main;->makeShapes()V", "HLMain;->b()V"},
		"it follows the class that an id stands for":      {"SLp/Square;-><init>(J)V", "SLm;-><init>(I)V"},
		"a case without lines follows its class":          {"SLp/Square;->stop()V", "SLm;->stop()V"},
		"a constructor made for an inlined one":           {"HLp/Main;->makeEmpty()V", "HLMain;->g()V HLu;-><init>(I)V"},
		"one that several classes share, and no other":    {"HLp/Main;->makeIterators()V", "HLMain;->e()V HLs;-><init>(I)V"},

		"a merged lambda leaves its entry point to its body": {"HLp/Main;->makeLambda()V", "HLMain;->c()V HLl;-><init>(I)V Ll;"},
		"a merged method reference does not": {
			"HLp/Main;->makeReference()V", "HLMain;->d()V HLl;-><init>(I)V HLl;->run()V Ll;",
		},

		"a default method's copy follows the interface": {"HLp/Defaults;->byDefault()V", "HLi;->a()V HLw;->a()V"},
		"and not the class that has the copy":           {"HLp/Widget;->**(**)**", "HLw;->b()V"},
		"a class takes over its merged interface":       {"Lp/Listener;\nHLp/Listener;->onEvent()V", "HLw;->b()V Lw;"},
	} {
		t.Run(name, func(t *testing.T) {
			// A dead rule shows that these are source rules, and not a listing of this build.
			s := must(x.Select(parse(t, test.rule+"\nLp/Gone;")))(t)
			checkText(t, ruleText(t, residual, s.Profile), test.want)
			if held, want := x.Held(s, []*profile.Entry{s.Profile.Find("classes.dex")}).Count(Matched), s.Outcomes.Count(Matched); held != want {
				t.Errorf("the profile holds %d of the %d rules that made it", held, want)
			}
			if s.Outcomes[0][0] == Unmatched {
				t.Error("the rule selects code, but counts as dead, so pruning would drop it")
			}
		})
	}
}

// Where nothing shows which class a constructor is for, the rules for each stay alive.
func TestConstructorOfUnknownClass(t *testing.T) {
	text := strings.NewReplacer(
		"1:1:void p.Empty.<init>():3:3 -> g", "",
		"p.Empty -> u:", "p.Empty -> u:\n    int p.Blank.size -> size",
	).Replace(string(must(os.ReadFile("testdata/r8/mapping.txt"))(t)))
	x := must(NewIndex(openDexes(t, "testdata/r8/classes.dex"), must(r8map.Parse("mapping.txt", text))(t)))(t)
	s := must(x.Select(parse(t, "HLp/Empty;-><init>(J)V\nHLp/Blank;-><init>(J)V\nLp/Gone;")))(t)
	if want := []Outcome{Inlined, Inlined, Unmatched}; !slices.Equal(s.Outcomes[0], want) {
		t.Errorf("the outcomes are %v, want %v", s.Outcomes[0], want)
	}
}

// checkHandlesRepeat holds what makes a report's bytes reproducible.
func checkHandlesRepeat(t *testing.T, x *Index) {
	t.Helper()
	var first []Handle
	for round := range 30 {
		var got []Handle
		if err := x.Handles(func(h Handle) { got = append(got, h) }); err != nil {
			t.Fatal(err)
		}
		if round == 0 {
			first = got
		} else if !slices.Equal(got, first) {
			t.Fatal("the handles came in another order")
		}
	}
}
