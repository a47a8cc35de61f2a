package wildcard_test

import (
	"fmt"

	"github.com/artprof/artprof/libprofile/wildcard"
)

func ExampleSet() {
	var set wildcard.Set
	names := map[wildcard.ID]string{
		set.AddClass("Ltea/*;"):   "in tea",
		set.AddClass("L**/Leaf;"): "a leaf",
	}
	matcher := set.Matcher()
	for _, class := range []string{"Ltea/Kettle;", "Ltea/green/Leaf;", "Lcoffee/Bean;"} {
		for _, id := range matcher.Class(class) {
			fmt.Println(class, "is", names[id])
		}
	}
	// Output:
	// Ltea/Kettle; is in tea
	// Ltea/green/Leaf; is a leaf
}
