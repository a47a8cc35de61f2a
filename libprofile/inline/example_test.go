package inline_test

import (
	"fmt"
	"log"
	"os"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/inline"
)

// Which methods run compiled although a profile lists only their caller?
func Example() {
	data, err := os.ReadFile("../../conformance/real-art/jit/InlineNested/app.dex")
	if err != nil {
		log.Fatal(err)
	}
	files, err := dex.Parse(data)
	if err != nil {
		log.Fatal(err)
	}
	caller := inline.NewProgram(files, nil).Method("LInlineNested;", "top", "(IZ)I")
	for callee := range inline.Compile(caller, inline.Options{Kind: inline.AOT}).Inlined() {
		fmt.Println(callee)
	}
	// Output:
	// LInlineNested;->first(I)I
	// LInlineNested;->second(I)I
	// LInlineNested;->third(I)I
}
