package differential

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

func (r *round) createFrom(rules []byte) {
	r.install()
	r.files["rules.txt"] = rules
	r.flag("create-profile-from=rules.txt")
	r.apkFlags()
	r.outputReference(r.chance(30))
}

func (r *round) create() {
	r.createFrom(r.rules())
	r.unordered = true // AOSP's profman takes the lines in hash order
	if !r.android11() && r.chance(40) {
		r.flag("output-profile-type=%s", pick(r, "app", "boot"))
	}
}

func (r *round) createBprof() {
	r.createFrom(r.bprofRules())
	if r.android11() {
		r.flag("generate-boot-profile")
	} else {
		r.flag("output-profile-type=bprof")
	}
}

// inputs adds count profiles under --profile-file.
func (r *round) inputs(count int, byDescriptor bool, draw func() []byte) {
	for i := range count {
		name := fmt.Sprintf("in%d.prof", i)
		r.files[name] = draw()
		r.fileFlag("profile-file", name, byDescriptor)
	}
}

func (r *round) reference(data []byte, byDescriptor bool) {
	r.files["ref.prof"] = data
	r.fileFlag("reference-profile-file", "ref.prof", byDescriptor)
}

func (r *round) anyVersion() codec.Version {
	return pick(r, r.release.app, r.release.app, r.release.boot)
}

func (r *round) dump(s shape) {
	draw := func() []byte {
		if s.version = r.anyVersion(); r.chance(5) {
			return nil
		}
		return r.sometimesInDM(r.sometimesCut(r.encoded(s)))
	}
	count := r.between(0, 3)
	r.inputs(count, r.chance(30), draw)
	if count == 0 || r.chance(30) {
		r.reference(draw(), r.chance(30))
	}
	if r.chance(20) {
		r.files["dump.txt"] = nil
		r.flag("dump-output-to-fd=%d", r.open("dump.txt"))
	}
}

func (r *round) dumpOnly() {
	if r.install(); r.android11() {
		r.location = "base.apk" // with a folder, Android 11's dump shows no names
	}
	r.flag("dump-only")
	if r.chance(70) {
		r.apkFlags()
	}
	r.dump(shape{annotations: true, repeats: true, stale: true, extraClasses: true})
}

func (r *round) dumpText() {
	r.install()
	r.flag("dump-classes-and-methods")
	r.apkFlags()
	// AOSP's text dump reads only the first entry of each DEX file.
	r.dump(shape{annotations: true, stale: true, extraClasses: true})
}

func (r *round) merge() {
	r.install()
	s := shape{version: r.anyVersion(), annotations: r.chance(50), repeats: true, stale: r.chance(30), extraClasses: true}
	// Android 11 takes the version from the reference.
	if s.version.IsBoot() && !(r.android11() && r.chance(20)) {
		r.flag("boot-image-merge")
	}
	if r.chance(50) {
		r.apkFlags()
	}
	byDescriptor := r.chance(30)
	r.reference(pick(r, nil, r.sometimesCut(r.encoded(s)), r.encoded(s)), byDescriptor)
	count := pick(r, 0, 1, 1, 2, 3, 12)
	if r.android11() {
		count = max(count, 1) // its usage errors exit 1, and ours do not
	}
	r.inputs(count, byDescriptor, func() []byte {
		switch input := s; {
		case r.chance(5) && !(r.android11() && (s.version.IsBoot() || len(r.files["ref.prof"]) == 0)):
			return nil // Android 11 takes this for an app profile
		case r.chance(10):
			input.version = r.anyVersion()
			fallthrough
		default:
			return r.sometimesInDM(r.sometimesCut(r.encoded(input)))
		}
	})
	if !byDescriptor && r.chance(3) {
		r.flag("profile-file=absent.prof")
	}
	if r.chance(50) {
		r.flag("force-merge")
	}
}

// mergeAtThreshold adds to a reference just too little, or just enough, to compile.
func (r *round) mergeAtThreshold() {
	methods, classes := pick(r, 0, 50, r.IntN(10_000)), pick(r, 0, 50, r.IntN(8_000))
	newItems := func(what string, have, floor int) int {
		percent := 2
		if !r.android11() && r.chance(50) {
			percent = pick(r, 0, 100, r.IntN(20))
			r.flag("min-new-%s-percent-change=%d", what, percent)
		}
		needed := max(floor, have*percent/100)
		return pick(r, 0, 0, 1, needed-1, needed-1, needed)
	}
	var old, grown profile.Profile
	r.addForeign(&old, methods, classes)
	r.addForeign(&grown, methods+newItems("methods", methods, 100), classes+newItems("classes", classes, 50))
	if !r.android11() && r.chance(25) {
		r.flag("force-merge-and-analyze")
	} else {
		// Methods that are not hot count for nothing.
		for range 300 {
			grown.Entries()[0].AddMethod(dex.MethodIndex(r.IntN(foreignDex.NumMethods)), profile.Startup)
		}
	}
	r.reference(r.encode(&old, r.release.app), false)
	r.inputs(1, false, func() []byte { return r.encode(&grown, r.release.app) })
}

func (r *round) rekey() {
	r.install()
	// Android 11's key update strips annotations.
	p := r.profile(shape{version: r.release.app, annotations: !r.android11(), repeats: true, stale: true, extraClasses: true})
	r.location = pick(r, r.location, "renamed.apk", "/data/app/y/split.apk", dex.Location(foreignDex.Key))
	if r.chance(30) {
		r.renumber(p)
	}
	byDescriptor := r.chance(30)
	r.flag("copy-and-update-profile-key")
	r.apkFlags()
	if r.chance(20) && len(r.opened) == 0 {
		r.flag("apk=%s", r.apk.path)
		r.flag("dex-location=again.apk")
	}
	r.inputs(1, byDescriptor, func() []byte {
		if r.chance(5) {
			return nil
		}
		return r.sometimesInDM(r.sometimesCut(r.encode(p, r.release.app)))
	})
	r.outputReference(byDescriptor)
}

// renumber gives the entries keys as if the DEX files had been in another order.
func (r *round) renumber(p *profile.Profile) {
	order, numbers := r.Perm(len(p.Entries())+1), map[profile.Key]int{}
	err := p.Rekey(func(e *profile.Entry) profile.Key {
		base, annotation := e.Key.Split()
		if numbers[base] == 0 {
			numbers[base] = 1 + order[e.Position()]
		}
		return profile.KeyOf(r.location.Nth(numbers[base])).Annotated(annotation)
	})
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *round) bootImage() {
	r.install()
	r.flag("generate-boot-image-profile")
	r.flag("out-profile-path=boot-image-profile.txt")
	r.apkFlags()
	r.inputs(pick(r, 1, 2, 3, 7, 12), false, func() []byte {
		// AOSP's profman drops extra classes. Of a name in two DEX files it keeps
		// the copy in whichever file has the lower address in memory.
		s := shape{version: r.release.boot, annotations: true, repeats: true, stale: true, definedOnly: true}
		if r.chance(3) || r.android11() && r.chance(50) {
			s.version = r.release.app
		}
		return r.encoded(s)
	})
	for _, limit := range []string{"method", "class", "clean-class", "preloaded-class"} {
		if r.chance(60) {
			r.flag("%s-threshold=%d", limit, r.percentage())
		}
	}
	for r.chance(40) {
		r.flag("special-package=%s:%d", pick(r, packages...), r.percentage())
	}
	for _, option := range []string{"upgrade-startup-to-hot", "debug-append-uses"} {
		if r.chance(60) {
			r.flag("%s=%s", option, pick(r, "true", "false", "1", "0", "y", "n", "yes", "no", "on", "off"))
		}
	}
	if r.chance(80) {
		r.flag("out-preloaded-classes-path=preloaded-classes")
	}
	for n := 0; r.chance(40); n++ {
		r.denylist(fmt.Sprintf("deny%d.txt", n))
	}
}

// percentage favours the values that a share can meet exactly.
func (r *round) percentage() int { return pick(r, 0, 20, 25, 33, 34, 50, 60, 100, r.IntN(101)) }

func (r *round) denylist(name string) {
	lines := []string{"# never preloaded"}
	for range r.between(0, 20) {
		lines = append(lines, dex.DotName(r.anyTypeName()))
	}
	r.files[name] = []byte(strings.Join(lines, "\n"))
	if r.android11() {
		r.flag("preloaded-classes-blacklist=%s", name)
	} else {
		r.flag("preloaded-classes-denylist=%s", name)
	}
}

// testProfile asks for all or nothing, as the draws between depend on the C library.
func (r *round) testProfile() {
	if r.install(); r.android11() {
		r.location = "base.apk" // Android 11's profman leaves the folder in the keys
	}
	r.flag("generate-test-profile=out")
	r.flag("generate-test-profile-seed=%d", r.Uint32())
	most := 0
	if r.chance(80) {
		r.apkFlags()
		most = 100
	} else if r.chance(80) {
		r.flag("generate-test-profile-num-dex=%d", r.IntN(30))
	}
	r.flag("generate-test-profile-method-percentage=%d", pick(r, 0, most, most))
	r.flag("generate-test-profile-class-percentage=%d", pick(r, 0, most, most))
}
