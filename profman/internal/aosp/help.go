package aosp

import (
	"fmt"
	"io"
	"text/tabwriter"
)

func writeHelp(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, `profman takes the flags of AOSP's profman, and exits with its codes.

Examples:
  profman --create-profile-from=rules.txt --apk=app.apk --dex-location=base.apk --reference-profile-file=out.prof
  profman --dump-classes-and-methods --profile-file=out.prof --apk=app.apk --dex-location=base.apk
  profman --profile-file=cur.prof --reference-profile-file=ref.prof
`)
	for _, g := range new(options).flagGroups(new(file), new(file)) {
		fmt.Fprintf(w, "\n%s:\n", g.title)
		for _, f := range g.flags {
			if f.placeholder != "" {
				f.name += "=" + f.placeholder
			}
			fmt.Fprintf(w, "  %s\t%s%s\n", f.name, f.help, [...]string{since16: " [not Android 11]", only11: " [Android 11]"}[f.release])
		}
	}
	fmt.Fprint(w, `
A merge exits 0 forced, 1 compile, 2 too little is new, 3 bad profile, 4 I/O error,
5 cannot open or lock, 6 different versions, 7 empty. A usage error exits 100.
`)
	return w.Flush()
}
