package stale

import (
	"testing"

	"github.com/artprof/artprof/libprofile/r8map"
	"github.com/artprof/artprof/libprofile/rules"
)

func TestExplain(t *testing.T) {
	for _, test := range []struct {
		rule                      string
		madeUp                    bool
		library, unshrunk, shrunk Kind
	}{
		{"La/Screen$1;", true, Dead, Dead, Synthetic},
		{"HLa/Screen;->draw$lambda$3()V", true, Dead, Dead, Synthetic},
		{"La/Screen$$ExternalSyntheticLambda7;", true, Synthetic, Synthetic, Synthetic},
		{"La/-$$Lambda$Screen$x8Zk;", true, Synthetic, Synthetic, Synthetic},
		{"La/Gone$$ExternalSyntheticLambda7;", true, Dead, Dead, Dead},
		{"HLa/Screen;->lambda$open$0$a-Screen()V", true, Synthetic, Synthetic, Synthetic},
		{"HLa/Screen;->lambda$open$1$a-Screen()V", true, Dead, Dead, Synthetic},
		{"[La/Screen;", false, Array, Array, Array},
		{"HLa/R$styleable;-><clinit>()V", false, Resource, Dead, Dead},
		{"La/Radio;", false, Dead, Dead, Dead},
		{"HLa/Screen;->warm$my_app_nonMinifiedRelease()V", false, Renamed, Renamed, Renamed},
		{"HLa/Screen;->warm$my_app_nonMinifiedRelease(I)V", false, Dead, Dead, Dead},
		{"HLa/Screen;->warm$other_release()V", false, Dead, Dead, Dead},
	} {
		rule := &rules.Parse("", test.rule, rules.Standard).Rules[0]
		for i, want := range []Kind{test.library, test.unshrunk, test.shrunk} {
			code := &inventory{library: i == 0, shrunk: i == 2, hosts: map[string]bool{}, methods: map[string][]r8map.Method{}}
			for _, name := range []string{"lambda$open$0", "warm$my_app_release"} {
				code.add(r8map.Method{Class: "La/Screen;", Name: name, Proto: "()V"})
			}
			got := code.explain(rule, test.madeUp)
			if got.Kind != want || want == Renamed && got.Now.Name != "warm$my_app_release" {
				t.Errorf("%s in build %d: got %+v, want %s", test.rule, i, got, want)
			}
		}
	}
}
