package aosp

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/randomprofile"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/bootimage"
	"github.com/artprof/artprof/libprofile/dex"
)

type outputType string

const (
	appOutput   outputType = "app"
	bootOutput  outputType = "boot"
	bprofOutput outputType = "bprof"
)

// options is a parsed command line.
type options struct {
	android11, android17, help bool

	profiles, apks []file
	reference      file
	locations      []dex.Location

	dumpOnly, dumpRules, dumpClasses bool
	dumpTo                           file

	rulesPath      string
	outputType     outputType
	recordDenylist bool

	bootMerge, force, forceAndAnalyze bool
	thresholds                        aggregate.Thresholds

	updateKeys bool

	bootImage                      bool
	boot                           bootimage.Options
	denylists                      []string
	bootProfilePath, preloadedPath string

	testProfile string
	testDexes   int
	random      randomprofile.Recipe
}

// release limits a flag to the Androids that have it.
type release uint8

const (
	anyRelease release = iota
	since16
	only11
)

// flag is an option, which takes a value if it has a placeholder for one.
type flag struct {
	name, placeholder string
	release           release
	help              string
	set               func(value string) error
}

type flagGroup struct {
	title string
	flags []flag
}

// flagGroups returns every flag, bound to o. The two forms of the reference are
// kept apart in byPath and byFD until both have been seen.
func (o *options) flagGroups(byPath, byFD *file) []flagGroup {
	const maxCount = math.MaxUint16
	return []flagGroup{
		{"Inputs", []flag{
			{"--profile-file", "FILE", anyRelease, "a profile or .dm; repeatable", addPath(&o.profiles)},
			{"--profile-file-fd", "N", anyRelease, "the same, as an open descriptor", addFD(&o.profiles)},
			{"--reference-profile-file", "FILE", anyRelease, "the reference profile, which is also the output", text(&byPath.path)},
			{"--reference-profile-file-fd", "N", anyRelease, "the same, as an open descriptor", descriptor(byFD)},
			{"--apk", "FILE", anyRelease, "an APK, JAR or dex file; repeatable", addPath(&o.apks)},
			{"--apk-fd", "N", anyRelease, "the same, as an open descriptor", addFD(&o.apks)},
			{"--dex-location", "PATH", anyRelease, "where each APK is installed; its file name is the profile key", func(v string) error {
				o.locations = append(o.locations, dex.Location(v))
				return nil
			}},
			{"--compat", "RELEASE", anyRelease, "android11, android16 (default) or android17: whose formats and behaviour to use", func(v string) error {
				o.android11, o.android17 = v == "android11", v == "android17"
				return oneOf(v, "android11", "android16", "android17")
			}},
			{"--skip-apk-verification", "", anyRelease, "has no effect", on(new(bool))},
			{"--help-aosp", "", anyRelease, "print this text", on(&o.help)},
		}},
		{"Create a profile", []flag{
			{"--create-profile-from", "FILE", anyRelease, "rules, or a list of class names", text(&o.rulesPath)},
			{"--output-profile-type", "TYPE", since16, "app (default), boot or bprof", func(v string) error {
				o.outputType = outputType(v)
				return oneOf(o.outputType, appOutput, bootOutput, bprofOutput)
			}},
			{"--record-preloaded-classes-denylist", "", since16, "store --preloaded-classes-denylist in the profile, for Android 17", on(&o.recordDenylist)},
			{"--generate-boot-profile", "", only11, "make a bprof", func(string) error {
				o.outputType = bprofOutput
				return nil
			}},
		}},
		{"Dump", []flag{
			{"--dump-only", "", anyRelease, "print everything in the profiles", on(&o.dumpOnly)},
			{"--dump-classes-and-methods", "", anyRelease, "print them as rules", on(&o.dumpRules)},
			{"--dump-classes", "", anyRelease, "print their classes as a list of names", on(&o.dumpClasses)},
			{"--dump-output-to-fd", "N", anyRelease, "print to this descriptor", descriptor(&o.dumpTo)},
		}},
		{"Merge into the reference (the default mode)", []flag{
			{"--force-merge", "", anyRelease, "always write, and pass over unreadable inputs", on(&o.force)},
			{"--force-merge-and-analyze", "", since16, "write if anything is new, and pass over unreadable inputs", on(&o.forceAndAnalyze)},
			{"--boot-image-merge", "", anyRelease, "the profiles are boot profiles", on(&o.bootMerge)},
			{"--min-new-methods-percent-change", "PCT", since16, "growth in hot methods that is worth compiling (2)", number(&o.thresholds.Methods, 100)},
			{"--min-new-classes-percent-change", "PCT", since16, "growth in classes that is worth compiling (2)", number(&o.thresholds.Classes, 100)},
		}},
		{"Update keys", []flag{
			{"--copy-and-update-profile-key", "", anyRelease, "copy the profile to the reference, with the APK's keys", on(&o.updateKeys)},
		}},
		{"Select a boot image", []flag{
			{"--generate-boot-image-profile", "", anyRelease, "select what many boot profiles use", on(&o.bootImage)},
			{"--out-profile-path", "FILE", anyRelease, "where to write the rules", text(&o.bootProfilePath)},
			{"--out-preloaded-classes-path", "FILE", anyRelease, "where to write the preloaded classes", text(&o.preloadedPath)},
			{"--method-threshold", "PCT", anyRelease, "share of uses that a method needs (10)", number(&o.boot.MethodThreshold, 100)},
			{"--class-threshold", "PCT", anyRelease, "share that a class needs (10)", number(&o.boot.ClassThreshold, 100)},
			{"--clean-class-threshold", "PCT", anyRelease, "share that a class without mutable state needs (5)", number(&o.boot.CleanClassThreshold, 100)},
			{"--preloaded-class-threshold", "PCT", anyRelease, "share that a preloaded class needs (10)", number(&o.boot.PreloadThreshold, 100)},
			{"--preloaded-classes-denylist", "FILE", since16, "classes never to preload; repeatable", o.addDenylist},
			{"--preloaded-classes-blacklist", "FILE", only11, "classes never to preload; repeatable", o.addDenylist},
			{"--special-package", "NAME:PCT", anyRelease, "a lower share for what one package uses; repeatable", o.addSpecialPackage},
			{"--upgrade-startup-to-hot", "BOOL", anyRelease, "make start-up methods hot (true)", boolean(&o.boot.StartupIsHot)},
			{"--debug-append-uses", "BOOL", anyRelease, "name the packages that use each item (false)", boolean(&o.boot.AppendUses)},
		}},
		{"Generate a random profile", []flag{
			{"--generate-test-profile", "FILE", anyRelease, "where to write it", text(&o.testProfile)},
			{"--generate-test-profile-num-dex", "N", anyRelease, "dex files to invent if no APK is given (20)", number(&o.testDexes, maxCount)},
			{"--generate-test-profile-method-percentage", "PCT", anyRelease, "share of methods (5)", number(&o.random.MethodPercent, maxCount)},
			{"--generate-test-profile-class-percentage", "PCT", anyRelease, "share of classes (5)", number(&o.random.ClassPercent, maxCount)},
			{"--generate-test-profile-seed", "N", anyRelease, "seed (random)", number(&o.random.Seed, math.MaxUint32)},
		}},
	}
}

func findFlag(groups []flagGroup, name string) *flag {
	for _, g := range groups {
		if i := slices.IndexFunc(g.flags, func(f flag) bool { return f.name == name }); i >= 0 {
			return &g.flags[i]
		}
	}
	return nil
}

// Handles reports whether a command line starts with one of AOSP's flags.
func Handles(args []string) bool {
	if len(args) == 0 {
		return false
	}
	name, _, _ := strings.Cut(args[0], "=")
	return findFlag(new(options).flagGroups(new(file), new(file)), name) != nil
}

func (o *options) parse(args []string) error {
	if len(args) == 0 {
		return usagef("no arguments")
	}
	*o = options{
		outputType: appOutput, thresholds: aggregate.DefaultThresholds(), boot: bootimage.DefaultOptions(),
		testDexes: 20, random: randomprofile.Recipe{Seed: rand.Uint64(), MethodPercent: 5, ClassPercent: 5},
	}
	var byPath, byFD file
	var limitedTo [only11 + 1]string // a flag that was given, for each release
	groups := o.flagGroups(&byPath, &byFD)
	for _, arg := range args {
		name, value, hasValue := strings.Cut(arg, "=")
		f := findFlag(groups, name)
		switch {
		case f == nil:
			return usagef("unknown argument %q", arg)
		case hasValue && f.placeholder == "":
			return usagef("%s takes no value", name)
		case !hasValue && f.placeholder != "":
			return usagef("%s needs a value, written as %s=%s", name, name, f.placeholder)
		}
		if err := f.set(value); err != nil {
			return usagef("%s: %q %v", name, value, err)
		}
		limitedTo[f.release] = name
	}

	if o.reference = byPath; byFD.given() {
		o.reference = byFD
	}
	switch {
	case o.android11 && limitedTo[since16] != "":
		return usagef("Android 11's profman has no %s", limitedTo[since16])
	case !o.android11 && limitedTo[only11] != "":
		return usagef("%s needs --compat=android11", limitedTo[only11])
	case byPath.given() && byFD.given():
		return usagef("give --reference-profile-file or --reference-profile-file-fd, not both")
	case mixesForms(o.profiles):
		return usagef("give --profile-file or --profile-file-fd, not both")
	case mixesForms(o.apks):
		return usagef("give --apk or --apk-fd, not both")
	case len(o.locations) > 0 && len(o.locations) != len(o.apks):
		return usagef("give one --dex-location for each APK, or none: there are %d for %d", len(o.locations), len(o.apks))
	}
	return nil
}

func mixesForms(files []file) bool {
	return slices.ContainsFunc(files, func(f file) bool { return f.isFD != files[0].isFD })
}

func (o *options) addDenylist(path string) error {
	o.denylists = append(o.denylists, path)
	return nil
}

func (o *options) addSpecialPackage(value string) error {
	parts := strings.FieldsFunc(value, func(r rune) bool { return r == ':' })
	var percent int
	if len(parts) != 2 || number(&percent, 100)(parts[1]) != nil {
		return errors.New("is not a package, a colon and a percentage")
	}
	if o.boot.SpecialPackages == nil {
		o.boot.SpecialPackages = map[string]int{}
	}
	o.boot.SpecialPackages[parts[0]] = percent
	return nil
}
