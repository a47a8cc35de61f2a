package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// Layout is where an app's start-up classes lie. Sizes are bytes of bytecode.
type Layout struct {
	Classes int `json:"classes"` // that start-up uses, in the base module
	Outside int `json:"outside"` // those of them that are not in classes.dex
	// Dex is the base module's files, and Others what else fills the first, largest first.
	Dex    []DexLayout   `json:"dex"`
	Others []PackageSize `json:"others"`
}

// DexLayout is how much of one DEX file start-up uses.
type DexLayout struct {
	Name           string `json:"name"`
	Classes        int    `json:"classes"`
	Bytes          int    `json:"bytes"`
	StartupClasses int    `json:"startup_classes"`
	StartupBytes   int    `json:"startup_bytes"`
}

// PackageSize is some classes of one package.
type PackageSize struct {
	Name    string `json:"name"`
	Classes int    `json:"classes"`
	Bytes   int    `json:"bytes"`
}

const (
	// fullDex is the percentage of a file's ids, and of its code, that start-up
	// must take for there to be no room.
	fullDex = 90
	// strayStartup is the percentage of start-up classes that may seem to lie
	// outside where a mapping had to tell which R8 took for such.
	strayStartup = 5
)

func (c *checker) layout() error {
	if len(c.o.Startup) == 0 {
		return nil
	}
	selection, err := c.build.Select(c.o.Startup)
	if err != nil {
		return err
	}
	if err := selection.Err(); err != nil && !selection.BlindWildcards {
		return fmt.Errorf("%s against %s: %w", c.o.Startup[0].Name, c.App, err)
	}
	if selection.Diagnosis != "" || selection.BlindWildcards {
		return fmt.Errorf("%s %w, so its start-up classes are unknown", c.App, ErrNeedsMapping)
	}
	for _, file := range c.o.Startup {
		if !slices.ContainsFunc(c.o.Rules, func(checked *rules.File) bool { return checked.Name == file.Name }) {
			c.gradleFaults([]*rules.File{file})
		}
	}
	names, err := c.build.Names()
	if err != nil {
		return err
	}
	startup, err := c.startupClasses(names, c.selected(selection))
	if err != nil {
		return err
	}
	if err := c.measureLayout(names, startup); err != nil {
		return err
	}
	c.judgeLayout(names.Files[0], selection.UsedMapping)
	return nil
}

// startupClasses returns what R8 takes for start-up classes: those that a rule
// names or names a method of, and their supertypes.
func (c *checker) startupClasses(names *build.Names, entries []*profile.Entry) (map[string]bool, error) {
	var queue []string
	for d, e := range entries {
		if file := names.Files[d]; e != nil {
			for t := range e.Classes.All() {
				queue = append(queue, file.Type(t))
			}
			for m := range e.Methods(profile.AppFlags).All() {
				queue = append(queue, file.Type(file.Method(m).Class))
			}
		}
	}
	startup := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if startup[queue[0]] {
			continue
		}
		startup[queue[0]] = true
		d, class, defined := names.FindClass(queue[0])
		if !defined {
			continue
		}
		file := names.Files[d]
		interfaces, err := file.Interfaces(class)
		if err != nil {
			return nil, c.file.App.Dex[d].Wrap(err)
		}
		for i := range interfaces.Len() {
			queue = append(queue, file.Type(interfaces.At(i)))
		}
		if class.HasSuper {
			queue = append(queue, file.Type(class.Super))
		}
	}
	return startup, nil
}

// measureLayout takes each class out of startup where it is first defined.
func (c *checker) measureLayout(names *build.Names, startup map[string]bool) error {
	l, others := &Layout{Others: []PackageSize{}}, map[string]PackageSize{}
	for d, file := range names.Files {
		source := c.file.App.Dex[d]
		if source.Module != "" {
			continue
		}
		sum := DexLayout{Name: source.Name, Classes: file.NumClasses()}
		for i := range file.NumClasses() {
			class := file.Class(dex.ClassIndex(i))
			size, err := codeSize(file, class)
			if err != nil {
				return source.Wrap(err)
			}
			if sum.Bytes += size; startup[file.Type(class.Type)] {
				delete(startup, file.Type(class.Type))
				sum.StartupClasses, sum.StartupBytes = sum.StartupClasses+1, sum.StartupBytes+size
			} else if d == 0 {
				name := dex.ToUTF8(dex.Package(names.Class(d, class.Type)))
				others[name] = PackageSize{name, others[name].Classes + 1, others[name].Bytes + size}
			}
		}
		l.Dex, l.Classes = append(l.Dex, sum), l.Classes+sum.StartupClasses
	}
	if len(l.Dex) == 0 {
		return fmt.Errorf("%s has no dex file in its base module", c.App)
	}
	l.Outside = l.Classes - l.Dex[0].StartupClasses
	for _, p := range others {
		l.Others = append(l.Others, p)
	}
	slices.SortFunc(l.Others, func(a, b PackageSize) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Name, b.Name)) })
	c.Startup = l
	return nil
}

func codeSize(file *dex.File, class dex.Class) (size int, err error) {
	members, err := file.Members(class)
	for _, m := range members.Methods {
		if m.HasCode() {
			code, err := file.Code(m)
			if err != nil {
				return 0, err
			}
			size += 2 * code.Len()
		}
	}
	return size, err
}

func (c *checker) judgeLayout(first *dex.File, estimated bool) {
	l := c.Startup
	if l.Outside == 0 || estimated && below(l.Outside, l.Classes, strayStartup) {
		return
	}
	outside := fmt.Sprintf("%d of %d start-up classes are outside classes.dex", l.Outside, l.Classes)
	if hasRoom(l.Dex[0], max(first.NumMethods(), first.NumFields(), first.NumTypes())) {
		c.fail(StartupSpill, byHand("Have R8 lay out the dex files: keep startup-prof.txt among the release variant's baseline profile sources, and let nothing rewrite the files afterwards."),
			"%s, although it has room for them.", outside)
	} else {
		c.note(StartupOverflow, byHand("Record the startup profile from start-up alone, or load less at start-up."), "%s, which start-up code has filled.", outside)
	}
}

// hasRoom reports whether a file with that many ids of one kind could take more
// start-up classes, if need be in place of others.
func hasRoom(first DexLayout, ids int) bool {
	return below(ids, dex.MaxIDs, fullDex) || below(first.StartupBytes, first.Bytes, fullDex)
}
