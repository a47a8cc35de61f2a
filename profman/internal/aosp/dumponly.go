package aosp

import (
	"fmt"
	"strconv"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/resolve"
)

// dumpEverything is --dump-only. Scripts parse it, so every space and comma is
// as in the profman that goes with each profile's version.
func (c *command) dumpEverything(profiles []dumped, dexes []*app.Dex) ([]string, error) {
	lines := []string{"=== Dex files  ==="}
	for _, d := range dexes {
		lines = append(lines, fmt.Sprintf("%s [checksum=%x]", d.Location, d.Checksum))
	}
	for _, p := range profiles {
		bindings, err := resolve.Bind(p.Profile, dexes)
		if err != nil {
			c.warnf("%s: %v; it is shown as numbers", p.source, err)
		}
		if _, err := resolve.WithData(bindings); err != nil {
			return nil, err
		}
		banner := "=== profile ==="
		if p.isReference {
			banner = "=== reference profile ==="
		}
		text := listing{dumped: p, android17: c.android17}
		if err := text.addProfile(bindings); err != nil {
			return nil, err
		}
		lines = append(lines, banner, string(text.b))
	}
	return lines, nil
}

// listing is the text of one profile.
type listing struct {
	dumped
	android17 bool
	b         []byte
}

func (l *listing) add(s string) { l.b = append(l.b, s...) }

func (l *listing) addNumber(n int) { l.b = strconv.AppendInt(l.b, int64(n), 10) }

func (l *listing) addProfile(bindings []resolve.Binding) error {
	l.add("ProfileInfo [" + string(l.version) + "]\n")
	if len(bindings) == 0 {
		l.add("-empty-")
		return nil
	}
	if len(l.Descriptors()) > 0 {
		l.add("\nextra descriptors:")
		for _, descriptor := range l.Descriptors() {
			l.add("\n\t" + descriptor)
		}
		l.add("\n")
	}
	for _, b := range bindings {
		e := b.Entry
		l.b = fmt.Appendf(l.b, "\n%s [index=%d] [checksum=%x]", e.Key, e.Position(), e.Checksum)
		if l.version.HasSections() {
			l.b = fmt.Appendf(l.b, " [num_type_ids=%d] [num_method_ids=%d]", e.NumTypes, e.NumMethods)
		}
		var f *dex.File // nil leaves the numbers as they are
		if b.NamesData() || b.Dex != nil && !e.NoPreload.Empty() {
			var err error
			if f, err = b.Dex.Load(); err != nil {
				return err
			}
		}
		l.addMethods("hot", e, profile.Hot, f)
		l.addMethods("startup", e, profile.Startup, f)
		l.addMethods("post startup", e, profile.PostStartup, f)
		l.addClasses(b, f)
		if l.android17 || e.ListsNoPreload() {
			l.addNoPreload(e, f)
		}
	}
	return nil
}

func (l *listing) addMethods(title string, e *profile.Entry, flag profile.Flags, f *dex.File) {
	l.add("\n\t" + title + " methods: ")
	for m := range e.With(flag).All() {
		if f != nil {
			l.b = f.AppendJavaMethod(append(l.b, "\n\t\t"...), m)
		} else {
			l.addNumber(int(m))
		}
		if flag == profile.Hot {
			l.add("[")
			for _, c := range e.MethodCaches(m) {
				l.addCache(e, c)
			}
			l.add("], ")
		} else if f == nil {
			l.add(", ")
		}
	}
}

func (l *listing) addCache(e *profile.Entry, c profile.Cache) {
	l.b = fmt.Appendf(l.b, "{%x:", c.PC)
	switch c.Kind() {
	case profile.MissingTypes:
		l.add("MT")
	case profile.Megamorphic:
		l.add("MM")
	}
	for i, t := range c.Types() {
		position, index := t.ID()
		if !l.version.HasSections() {
			l.b = fmt.Appendf(l.b, "(%d,%d)", position, index)
			continue
		}
		if i > 0 {
			l.add(",")
		}
		if extra, ok := t.Extra(); ok {
			l.addNumber(e.NumTypes + int(extra))
		} else {
			l.addNumber(int(index))
		}
	}
	l.add("}")
}

func (l *listing) addNoPreload(e *profile.Entry, f *dex.File) {
	l.add("\n\tclasses-no-preload: ")
	for i := range e.NoPreload.All() {
		if f != nil {
			l.b = dex.AppendJavaType(append(l.b, "\n\t\t"...), f.Type(i))
		} else {
			l.addNumber(int(i))
			l.add(",")
		}
	}
}

func (l *listing) addClasses(b resolve.Binding, f *dex.File) {
	l.add("\n\tclasses: ")
	if f != nil {
		for descriptor := range b.Classes(f) {
			l.b = dex.AppendJavaType(append(l.b, "\n\t\t"...), descriptor)
		}
		return
	}
	number := func(n int) {
		l.addNumber(n)
		l.add(",")
	}
	for i := range b.Entry.Classes.All() {
		number(int(i))
	}
	for i := range b.Entry.ExtraClasses.All() {
		number(b.Entry.NumTypes + int(i))
	}
	if l.version == codec.V001 {
		for i := range b.Entry.ClassDefs.All() {
			number(int(i))
		}
	}
}
