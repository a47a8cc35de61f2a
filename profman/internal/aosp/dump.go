package aosp

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/resolve"
)

// dumped is a profile that a dump has read.
type dumped struct {
	*profile.Profile
	source      file
	isReference bool
	version     codec.Version
}

// dump reads every input, and prints the lines that render makes of them.
func (c *command) dump(render func([]dumped, []*app.Dex) ([]string, error)) error {
	sources := c.profiles
	if c.reference.given() {
		sources = append(sources, c.reference)
	}
	if len(sources) == 0 {
		return usagef("a dump needs --profile-file or --reference-profile-file")
	}
	collectLate()
	dexes, err := c.openAPKs()
	if err != nil {
		return err
	}
	var reader app.ProfileReader
	profiles := make([]dumped, len(sources))
	for i, source := range sources {
		f, err := source.open()
		if err != nil {
			return err
		}
		p := new(profile.Profile)
		read, err := reader.Read(f.File, p)
		if f.release(); err != nil {
			return err
		}
		if read.InArchive && read.Version == codec.NoVersion {
			c.warnf("%s holds no %s; for the profile inside an APK, use 'profman show'", source, app.DMProfileEntry)
		}
		profiles[i] = dumped{p, source, i == len(c.profiles), cmp.Or(read.Version, c.version(false))}
	}
	lines, err := render(profiles, dexes)
	if err != nil {
		return err
	}
	if !c.dumpTo.given() {
		return printLines(c.stdout, lines)
	}
	out, err := c.dumpTo.descriptor()
	if err != nil {
		return err
	}
	if err := c.outputs(sources...).CheckOpen(out, filekind.Rules|filekind.ClassList|filekind.Text); err != nil {
		return err
	}
	return cmp.Or(printLines(out, lines), outfile.DropTail(out))
}

func printLines(out io.Writer, lines []string) error {
	w, terminal := bufio.NewWriterSize(out, 256<<10), term.Is(out)
	for _, line := range lines {
		if terminal {
			line = term.SafeLines(line)
		}
		w.WriteString(line)
		w.WriteByte('\n')
	}
	return w.Flush()
}

func (c *command) dumpAsRules(profiles []dumped, dexes []*app.Dex) ([]string, error) {
	bindings, err := c.bindAll(profiles, dexes)
	if err != nil {
		return nil, err
	}
	// The profman of the older formats prints no caches, nor could it read them
	// back. Only the newer formats know the type count.
	return resolve.Lines(bindings, func(b resolve.Binding) bool { return b.Entry.NumTypes != profile.Unknown })
}

func (c *command) dumpClassList(profiles []dumped, dexes []*app.Dex) ([]string, error) {
	bindings, err := c.bindAll(profiles, dexes)
	if err != nil {
		return nil, err
	}
	return resolve.ClassList(bindings)
}

// bindAll finds the DEX file of every entry. Data that cannot be named is a
// warning or, if nothing else is left to print, an error.
func (c *command) bindAll(profiles []dumped, dexes []*app.Dex) ([]resolve.Binding, error) {
	var all []resolve.Binding
	var unnamed []string
	for _, p := range profiles {
		bindings, err := resolve.Bind(p.Profile, dexes)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.source, err)
		}
		all = append(all, bindings...)
		for _, b := range bindings {
			if b.Dex == nil && b.Entry.HasData() {
				unnamed = append(unnamed, fmt.Sprintf("%s: %s", p.source, resolve.ExplainUnmatched(b.Entry, dexes)))
			}
		}
	}
	switch {
	case len(unnamed) == 0:
	case len(c.apks) == 0:
		return nil, errors.New("no APK is given, and a profile holds only numbers: add --apk and --dex-location to name them")
	case !slices.ContainsFunc(all, resolve.Binding.NamesData):
		return nil, fmt.Errorf("nothing can be named in %s\n"+
			"Give the APK that it was made for, and the file name in its keys as --dex-location. 'profman show' needs no location", unnamed[0])
	}
	for _, why := range unnamed {
		c.warnf("left out an entry of %s", why)
	}
	return all, nil
}
