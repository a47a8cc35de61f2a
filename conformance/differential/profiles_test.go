package differential

import (
	"archive/zip"
	"bytes"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// shape is what a random profile may hold. The first entry always matches the
// APK and has a hot method and a class.
type shape struct {
	version      codec.Version
	annotations  bool // entries may be annotated
	repeats      bool // a DEX file may have several entries, the later ones without caches
	stale        bool // entries may be for another build
	extraClasses bool // classes may lack a type id
	// definedOnly keeps each class and method to the file that defines the class.
	definedOnly bool
}

var (
	packages         = []string{"android", "com.example.one", "com.example.two"}
	extraDescriptors = []string{"[[[[I", "[Lelsewhere/A;", "Lelsewhere/A;", "Lelsewhere/B$C;", "Lelsewhere/Z;"}
	// foreignDex is in no APK, and large enough to reach the merge's thresholds.
	foreignDex = profile.DexID{Key: "other.apk", Checksum: 0xc0ffee, NumTypes: 20_000, NumMethods: 30_000}
)

func (r *round) profile(s shape) *profile.Profile {
	p := new(profile.Profile)
	for n, at := range r.Perm(len(r.apk.dexes)) {
		if n > 0 && r.chance(30) {
			continue
		}
		d := r.apk.dexes[at]
		id := d.id
		if n > 0 && s.stale && r.chance(15) {
			id.Checksum++
		}
		for repeat := 0; repeat == 0 || s.repeats && r.chance(40); repeat++ {
			if id.Key = profile.KeyOf(r.location.Nth(d.number)); s.annotations && r.chance(60) {
				id.Key = id.Key.Annotated(pick(r, packages...))
			}
			e := must(p.AddEntry(id))(r.t)
			if n > 0 && r.chance(10) {
				continue
			}
			r.fill(p, e, d, s)
			if repeat == 0 {
				r.addCaches(p, e, d, s)
			}
		}
	}
	if r.chance(30) {
		r.addForeign(p, r.IntN(200), r.IntN(100))
	}
	return p
}

func (r *round) fill(p *profile.Profile, e *profile.Entry, d *dexFile, s shape) {
	allowed := func(t dex.TypeIndex) bool { return !s.definedOnly || r.apk.definer[d.Type(t)] == d }
	// Drawing from the start of the tables makes a large app's profiles overlap.
	methods, types := min(d.NumMethods(), pick(r, 100, dex.MaxIDs)), min(d.NumTypes(), pick(r, 50, dex.MaxIDs))
	for i := range pick(r, 1, 5, 30, 150) {
		flags := profile.Flags(r.between(1, int(profile.AppFlags)))
		if i == 0 {
			flags |= profile.Hot
		}
		if s.version.IsBoot() && r.chance(30) {
			flags |= profile.Flags(r.Uint32())
		}
		if m := dex.MethodIndex(r.IntN(methods)); allowed(d.Method(m).Class) {
			e.AddMethod(m, flags)
		}
	}
	for range pick(r, 1, 5, 60) {
		if t := dex.TypeIndex(r.IntN(types)); allowed(t) {
			e.Classes.Add(t)
		}
	}
	for s.extraClasses && s.version.HasSections() && r.chance(30) {
		e.ExtraClasses.Add(r.extraDescriptor(p))
	}
}

func (r *round) extraDescriptor(p *profile.Profile) profile.DescriptorIndex {
	return must(p.AddDescriptor(pick(r, extraDescriptors...)))(r.t)
}

func (r *round) addCaches(p *profile.Profile, e *profile.Entry, d *dexFile, s shape) {
	callers := d.callers[:min(len(d.callers), pick(r, 5, dex.MaxIDs))]
	for range min(len(callers), 1) * pick(r, 0, 2, 15) {
		m := pick(r, callers...)
		if s.definedOnly && r.apk.definer[d.Type(d.Method(m).Class)] != d {
			continue
		}
		c := profile.Cache{Method: m, PC: uint16(pick(r, d.sites[m]...).PC)}
		if r.chance(3) {
			c.PC = 0xfff0 // past the end of the code
		}
		for range pick(r, 0, 1, 1, 1, 2, 2, 3, 4, 5) {
			c.Add(r.cachedType(p, e, d, s.version))
		}
		if r.chance(10) {
			c.SetMissingTypes()
		}
		e.AddCaches(c)
	}
}

func (r *round) cachedType(p *profile.Profile, e *profile.Entry, d *dexFile, version codec.Version) profile.Type {
	switch {
	case r.chance(70):
		return e.Type(r.anyType(d))
	case version.HasSections():
		return profile.ExtraType(r.extraDescriptor(p))
	}
	other := pick(r, p.Entries()...)
	return other.Type(dex.TypeIndex(r.IntN(other.NumTypes)))
}

// addForeign adds the first so many hot methods and classes of foreignDex.
func (r *round) addForeign(p *profile.Profile, methods, classes int) {
	e := must(p.AddEntry(foreignDex))(r.t)
	for i := range methods {
		e.AddMethod(dex.MethodIndex(i), profile.Hot)
	}
	for i := range classes {
		e.Classes.Add(dex.TypeIndex(i))
	}
}

func (r *round) encode(p *profile.Profile, version codec.Version) []byte {
	return must(codec.Encode(p, version))(r.t)
}

func (r *round) encoded(s shape) []byte { return r.encode(r.profile(s), s.version) }

// sometimesInDM returns a profile as it is, or inside a .dm archive.
func (r *round) sometimesInDM(data []byte) []byte {
	if len(data) == 0 || r.chance(85) {
		return data
	}
	var dm bytes.Buffer
	archive := zip.NewWriter(&dm)
	must(must(archive.Create(app.DMProfileEntry))(r.t).Write(data))(r.t)
	if err := archive.Close(); err != nil {
		r.t.Fatal(err)
	}
	return dm.Bytes()
}

// sometimesCut returns a profile as it is, or cut short.
func (r *round) sometimesCut(data []byte) []byte {
	if len(data) == 0 || r.chance(95) {
		return data
	}
	return data[:r.between(1, len(data)-1)]
}
