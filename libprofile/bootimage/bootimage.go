// Package bootimage selects, from the boot profiles of many devices, the classes
// and methods that belong in a boot image, and the classes to preload.
package bootimage

import (
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/arena"
	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/rules"
)

// Options says what belongs in a boot image. A threshold is a percentage of
// the uses of the most used method or, for classes, the most used class.
type Options struct {
	MethodThreshold int
	// A clean class has no mutable static field, native method or static
	// initializer, so its pages stay shared between processes.
	CleanClassThreshold int
	ClassThreshold      int
	PreloadThreshold    int
	// SpecialPackages gives lower thresholds to whatever these packages use.
	SpecialPackages map[string]int
	// Denylist holds the descriptors of classes that must not be preloaded.
	Denylist map[string]bool

	StartupIsHot bool // add H to methods that have S
	InlineCaches bool
	AppendUses   bool // follow each item with "@" and the packages that use it
}

// DefaultOptions returns ART's own.
func DefaultOptions() Options {
	return Options{
		MethodThreshold: 10, CleanClassThreshold: 5, ClassThreshold: 10, PreloadThreshold: 10,
		StartupIsHot: true, InlineCaches: true,
	}
}

// Lists is the two lists that a boot image is built from, in modified UTF-8.
type Lists struct {
	Profile   []byte // rules: classes, then methods, each sorted by name
	Preloaded []byte // a sorted class list
}

// item is a line of a list. Only name takes part in sorting.
type item struct {
	flags        profile.Flags
	name, suffix string
}

// selection is a boot image in the making.
type selection struct {
	*Usage
	mostMethodUses, mostClassUses uint32
	classes, preloaded            []item
}

// Select selects from what has been counted. A method that has only boot
// flags is left out, as no rule can say that.
func (u *Usage) Select() (Lists, error) {
	s := selection{Usage: u}
	used := slices.DeleteFunc(slices.Clone(u.dexes), func(d *app.Dex) bool { return u.byDex[d] == nil })
	for _, d := range u.byDex {
		s.mostMethodUses = max(s.mostMethodUses, d.methods.most())
		s.mostClassUses = max(s.mostClassUses, d.classes.most(), d.extraClasses.most())
	}
	files, err := app.LoadAll(used)
	if err != nil {
		return Lists{}, err
	}
	// Methods and classes share nothing, so they are selected side by side.
	methods := make(chan []byte, 1)
	go func() {
		var runs [][]item
		for i, f := range files {
			d := u.byDex[used[i]]
			runs = append(runs, parallel.Runs(len(d.methods.uses), 4096, func(start, end int) []item { return s.selectMethods(f, d, start, end) })...)
		}
		methods <- listOf(slices.Concat(runs...))
	}()
	for i, f := range files {
		if err := s.selectClasses(f, u.byDex[used[i]]); err != nil {
			return Lists{}, used[i].Wrap(err)
		}
	}
	classes, preloaded := listOf(s.classes), listOf(s.preloaded)
	return Lists{append(classes, <-methods...), preloaded}, nil
}

func (t *tally) most() (most uint32) {
	for _, uses := range t.uses {
		most = max(most, uses)
	}
	return most
}

// usesSuffix returns "@" and the users of item i, if they were kept.
func (t *tally) usesSuffix(i int) string {
	if t.users[i] == nil {
		return ""
	}
	return "@" + strings.Join(t.users[i], ",")
}

func (s *selection) selectMethods(f *dex.File, d *dexUsage, start, end int) (methods []item) {
	var text arena.Strings
	for i := start; i < end; i++ {
		flags, m := d.flags[i], dex.MethodIndex(i)
		if flags == 0 || !d.methods.passes(i, s.mostMethodUses, s.options.MethodThreshold) {
			continue
		}
		if s.options.StartupIsHot {
			flags = rules.HotIfStartup(flags)
		}
		name := text.Keep(f.AppendMethod(text.Start(), m))
		methods = append(methods, item{flags, name, d.methods.usesSuffix(i) + string(rules.AppendCaches(nil, d.receivers.Of(m)))})
	}
	return methods
}

func (s *selection) selectClasses(f *dex.File, d *dexUsage) error {
	for i := range d.classes.uses {
		threshold := s.options.ClassThreshold
		// Decode a class only where being clean makes the difference.
		if d.classes.passes(i, s.mostClassUses, threshold) != d.classes.passes(i, s.mostClassUses, s.options.CleanClassThreshold) {
			clean, err := isClean(f, dex.TypeIndex(i))
			if err != nil {
				return err
			}
			if clean {
				threshold = s.options.CleanClassThreshold
			}
		}
		if d.classes.uses[i] > 0 {
			s.selectClass(&d.classes, i, f.Type(dex.TypeIndex(i)), threshold)
		}
	}
	for i := range d.extraClasses.uses {
		s.selectClass(&d.extraClasses, i, s.extra.Descriptors()[i], s.options.ClassThreshold)
	}
	return nil
}

func (s *selection) selectClass(t *tally, i int, descriptor string, threshold int) {
	if t.passes(i, s.mostClassUses, threshold) {
		s.classes = append(s.classes, item{name: descriptor, suffix: t.usesSuffix(i)})
	}
	if t.passes(i, s.mostClassUses, s.options.PreloadThreshold) && !s.options.Denylist[descriptor] {
		s.preloaded = append(s.preloaded, item{name: dex.DotName(descriptor), suffix: t.usesSuffix(i)})
	}
}

func isClean(f *dex.File, t dex.TypeIndex) (bool, error) {
	class, defined := f.FindClass(t)
	if !defined {
		return false, nil
	}
	members, err := f.Members(f.Class(class))
	const initializer = dex.Static | dex.Constructor
	mutable := func(field dex.FieldDef) bool { return field.Access&dex.Final == 0 }
	dirties := func(m dex.MethodDef) bool { return m.Access&dex.Native != 0 || m.Access&initializer == initializer }
	return !slices.ContainsFunc(members.StaticFields, mutable) && !slices.ContainsFunc(members.Methods, dirties), err
}

// listOf sorts items and returns them as lines. Where several DEX files have
// one name, the first counts.
func listOf(items []item) []byte {
	slices.SortStableFunc(items, func(a, b item) int { return strings.Compare(a.name, b.name) })
	size := 0
	for _, it := range items {
		size += len("HSP\n") + len(it.name) + len(it.suffix)
	}
	b := make([]byte, 0, size)
	for _, it := range slices.CompactFunc(items, func(a, b item) bool { return a.name == b.name }) {
		b = append(append(append(append(b, it.flags.String()...), it.name...), it.suffix...), '\n')
	}
	return b
}
