package build_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/r8map"
)

// An app bundle brings its own mapping.
func ExampleBuild_Names() {
	b, err := build.Open([]string{"../../conformance/obfuscated/app.aab"}, "")
	if err != nil {
		log.Fatal(err)
	}
	defer b.Close()
	names, err := b.Names()
	if err != nil {
		log.Fatal(err)
	}
	original := names.OriginalMethod(r8map.Method{Class: "Lo/c;", Name: "c", Proto: "()V"})
	fmt.Println(original)
	fmt.Println(names.ResidualMethod(original))
	// Output:
	// Ltea/Kettle;->whistle()V
	// Lo/c;->c()V true
}
