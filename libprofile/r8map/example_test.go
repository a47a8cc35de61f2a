package r8map_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/r8map"
)

// A method is named by its outermost frame, and not by what was inlined into it.
func ExampleParse() {
	mapping, err := r8map.Parse("mapping.txt", `tea.Kettle -> o.c:
    1:1:int clamp(int):33:33 -> b
    1:1:int boil(int):28 -> b
`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mapping.OriginalMethod(r8map.Method{Class: "Lo/c;", Name: "b", Proto: "(I)I"}))
	fmt.Println(mapping.InlinedMethods())
	// Output:
	// Ltea/Kettle;->boil(I)I
	// [Ltea/Kettle;->clamp(I)I]
}
