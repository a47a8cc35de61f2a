package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/r8map"
)

// Add adds the app's processes in a recording, and returns warnings about it.
//
// A recording of another app is a [*ProcessError] or a [*MismatchError], and one of
// another build is a [*MismatchError]. A mapping without its app must fit the
// recorded names. After an error the run is of no further use.
func (r *Run) Add(rec *Recording) (warnings []string, err error) {
	processes, err := rec.AppProcesses(r.options.Package)
	if err != nil {
		return nil, err
	}
	// Where nothing names the app, the first recording that does stands for the rest.
	if r.options.Package == "" && len(processes) > 0 {
		r.options.Package = cmp.Or(rec.Package, processes[0].Package())
	}
	r.Recordings, r.sorted, r.classes = append(r.Recordings, rec), nil, nil
	a := adding{Run: r, rec: rec, absentIn: map[string]int{}, foundIn: map[string]bool{}}
	if r.build.App != nil {
		for _, checksum := range rec.DexChecksums {
			if _, err := a.numbered(checksum); err != nil {
				return nil, err
			}
		}
	}
	for _, p := range processes {
		r.unnamed.Add(p.Unnamed.Total())
		for _, m := range p.Methods {
			if err := a.method(m); err != nil {
				return nil, err
			}
		}
		for _, c := range p.Classes {
			if err := a.class(c); err != nil {
				return nil, err
			}
		}
	}
	if r.build.App == nil {
		return rec.Warnings, a.checkMapping()
	}
	warnings, err = a.judge()
	return append(warnings, rec.Warnings...), err
}

// adding gathers the evidence on whether one recording is of the build.
type adding struct {
	*Run
	rec *Recording

	found int
	// absent methods are in classes that the app lacks, and may be a split's.
	absent tally
	// absentIn counts those methods by class, and foundIn has the others' classes.
	absentIn map[string]int
	foundIn  map[string]bool
	// contradicted methods are missing from a class that the app has. Those in the
	// unnamed package are kept apart: a process also runs foreign code, such as
	// WebView's, whose shrinker made up the same class names.
	contradicted, doubtful tally

	foundClasses  int
	absentClasses tally
	named         []r8map.Method // without the app
}

type tally struct {
	n       int
	example string
}

func (t *tally) add(name string) {
	if t.n++; t.n == 1 {
		t.example = dex.ToUTF8(name)
	}
}

func (a *adding) mismatch(format string, args ...any) error {
	return &MismatchError{a.rec.Name, a.build.Name, fmt.Sprintf(format, args...)}
}

// numbered returns the DEX file that profiles know by a checksum.
func (a *adding) numbered(checksum uint32) (*dex.File, error) {
	if a.build.App == nil {
		return nil, &NeedsAppError{a.rec.Name, "holds numbers in place of names"}
	}
	d := slices.IndexFunc(a.build.App.Dex, func(d *app.Dex) bool {
		shipped, err := d.ShippedID()
		return d.Checksum == checksum || err == nil && shipped.Checksum == checksum
	})
	if d < 0 {
		return nil, a.mismatch("has no DEX file with the checksum %08x", checksum)
	}
	return a.code.Files[d], nil
}

func (a *adding) method(m *Method) error {
	ref := m.MethodRef
	if ref.Class == "" {
		file, err := a.numbered(ref.DexChecksum)
		if err != nil {
			return err
		}
		if int(ref.Index) >= file.NumMethods() {
			return a.mismatch("has no method number %d in its DEX file with the checksum %08x", ref.Index, ref.DexChecksum)
		}
		id := file.Method(ref.Index)
		ref = MethodRef{Class: file.Type(id.Class), Name: file.String(id.Name), Proto: file.Signature(id.Proto)}
	}
	name := r8map.Method{Class: ref.Class, Name: ref.Name, Proto: ref.Proto}
	foreign := m.Platform || android.LooksLikePlatform(ref.Class)
	if a.build.App == nil {
		if foreign {
			a.countForeign(name, m)
		} else {
			ran := a.count(name, m, 1)
			ran.Platform, ran.shape.Initializer = false, ref.Name == "<clinit>"
			a.named = append(a.named, name)
		}
		return nil
	}
	class := a.code.class(ref.Class)
	if class != nil && !m.Platform {
		if defs := class.find(ref); len(defs) > 0 {
			a.found++
			a.foundIn[ref.Class] = true
			for _, def := range defs {
				ran := a.count(def.name, m, len(defs))
				ran.Platform, ran.def, ran.shape = !def.HasCode(), def, def.shape()
			}
			return nil
		}
	}
	a.countForeign(name, m)
	switch {
	case class == nil && !foreign:
		a.absent.add(name.String())
		a.absentIn[ref.Class]++
	case class == nil, foreign, a.rec.Source == Dump && class.refersTo(ref):
	case dex.Package(ref.Class) == "" && r8map.IsObfuscatedClass(ref.Class):
		a.doubtful.add(name.String())
	case ref.CodeOffset != 0 && !ref.OffsetIsHint:
		a.contradicted.add(fmt.Sprintf("%s at offset %#x", name, ref.CodeOffset))
	default:
		a.contradicted.add(name.String())
	}
	return nil
}

// countForeign counts code that is not the app's, unless the app has its name too.
func (a *adding) countForeign(name r8map.Method, m *Method) {
	if a.methods[name] == nil || a.methods[name].Platform {
		a.count(name, m, 1).Platform = true
	}
}

// count adds m to the method called name, which is one of several that m may be.
func (a *adding) count(name r8map.Method, m *Method, among int) *RanMethod {
	ran := a.methods[name]
	if ran == nil {
		ran = &RanMethod{Residual: name, Original: a.original(name)}
		ran.Shown, a.methods[name] = dex.ToUTF8(ran.Original.String()), ran
	}
	ran.Total.Add(m.Work.Total().share(among))
	ran.Startup.Add(m.Startup.share(among))
	ran.Flags |= m.Flags & profile.AppFlags
	if a.rec.Source != Dump {
		// It is the one flag that has a method compiled on every device.
		ran.Flags, ran.watched = ran.Flags|profile.Hot, true
	}
	return ran
}

func (a *adding) original(name r8map.Method) r8map.Method {
	if name.Proto == "" {
		name.Class = a.code.OriginalClass(name.Class)
		return name
	}
	return a.code.OriginalMethod(name)
}

func (a *adding) class(ref ClassRef) error {
	if ref.Descriptor == "" {
		file, err := a.numbered(ref.DexChecksum)
		if err != nil {
			return err
		}
		if int(ref.Index) >= file.NumTypes() {
			return a.mismatch("has no type number %d in its DEX file with the checksum %08x", ref.Index, ref.DexChecksum)
		}
		ref.Descriptor = file.Type(ref.Index)
	}
	switch element := dex.ElementType(ref.Descriptor); {
	case a.code.class(element) != nil:
		a.foundClasses++
	case !strings.HasPrefix(element, "L") || android.LooksLikePlatform(element):
		return nil
	case a.build.App != nil:
		a.absentClasses.add(element)
		return nil
	default:
		a.named = append(a.named, r8map.Method{Class: element})
	}
	a.loaded[ref.Descriptor] = true
	return nil
}

// judge decides from the evidence whether the recording is of the app's build.
func (a *adding) judge() (warnings []string, _ error) {
	const doubtfulShare = 20 // one in this many may be foreign code under the same name
	missing := a.absent.n + a.contradicted.n + a.doubtful.n
	example := cmp.Or(a.contradicted.example, a.doubtful.example, a.absent.example)
	switch {
	case a.contradicted.n > 0, a.doubtful.n*doubtfulShare > a.found, missing > 0 && a.found+a.foundClasses == 0:
		return nil, a.mismatch("has %d of its %d methods outside Android's packages and lacks %s for one", a.found, a.found+missing, example)
	case a.absentClasses.n > 0 && a.found+a.foundClasses == 0:
		return nil, a.mismatch("has none of its %d classes outside Android's packages, such as %s", a.absentClasses.n, a.absentClasses.example)
	case missing > 0:
		if err := a.judgeAbsent(); err != nil {
			return nil, err
		}
		warnings = append(warnings, fmt.Sprintf("%d of the %d methods outside Android's packages are not in %s, such as %s; they are from a split or a library that was not given, or the recording is of another build",
			missing, missing+a.found, a.build.Name, example))
	}
	return warnings, nil
}

// checkMapping holds a mapping that came without its app against the recorded names.
func (a *adding) checkMapping() error {
	mapping, err := a.build.Mapping()
	if mapping == nil || len(a.named) == 0 {
		return err
	}
	if !slices.ContainsFunc(a.named, func(m r8map.Method) bool { return mapping.Class(m.Class) != nil }) {
		return &ForeignMappingError{dex.ToUTF8(a.named[0].Class)}
	}
	names := slices.Clone(a.named)
	for i := range names {
		if names[i].Proto == "" {
			names[i].Name = "" // a member cannot be looked up by its name alone
		}
	}
	return a.build.CheckNames(names)
}
