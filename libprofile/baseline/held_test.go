package baseline

import (
	"strings"
	"testing"

	"github.com/artprof/artprof/libprofile/profile"
)

func TestAProfileHoldsItsOwnListing(t *testing.T) {
	residual, x := exampleIndexes(t)
	everything := must(residual.Select(parse(t, "L**;\nHL**->**(**)**")))(t).Profile
	text := ruleText(t, x, everything)
	if !strings.Contains(text, "$$ExternalSyntheticLambda0;-><init>") {
		t.Fatalf("the listing has no made-up name:\n%s", text)
	}
	files := parse(t, text)
	s := must(x.Select(files))(t)
	for i, outcome := range x.Held(s, everything.Entries())[0] {
		if outcome != Matched {
			t.Errorf("the profile does not hold %s", files[0].Rules[i])
		}
	}
	if n := x.Held(s, make([]*profile.Entry, len(x.dexes))).Count(Matched); n != 0 {
		t.Errorf("an empty profile holds %d rules", n)
	}
}
