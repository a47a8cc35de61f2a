package render

import (
	"strconv"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/listing"
)

// Order is what show says of a bprof.
type Order struct {
	File    string         `json:"file"`
	Kind    input.Kind     `json:"kind"`
	Methods []listing.Step `json:"methods"`
}

// Print lists the methods for a person.
func (o *Order) Print(out *cmdline.Printer) error {
	out.Printf("%s\n  A bprof: %s, in the order that a device compiles them while it boots\n",
		cmdline.Heading(o.File), cmdline.Plural(len(o.Methods), "method"))
	rows, named := [][]any{{"Dex file", "Method"}}, false
	for _, step := range o.Methods {
		name := "#" + strconv.Itoa(int(step.Index))
		if step.Name != "" {
			name, named = step.Name, true
		}
		rows = append(rows, []any{string(step.Location), name})
	}
	if len(o.Methods) > 0 {
		out.Printf("\n")
		out.Table("  ", rows)
		if !named {
			out.Printf("\nAdd --apk with the JAR or the app to see names.\n")
		}
	}
	return out.Flush()
}
