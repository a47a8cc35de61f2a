package testdevice

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/manifest"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/resolve"
	"github.com/artprof/artprof/libprofile/rules"
)

// App is an installed app.
type App struct {
	manifest.Manifest
	// Parts has the base APK first.
	Parts []*Part
	// Data is what the app's user has stored.
	Data                   string
	SkipFile, RuntimeImage bool
	Processes              []*Process
	launches               int
}

// Part is one installed APK.
type Part struct {
	Path, Split    string
	APK, DM        []byte
	Filter, Reason string
	// Current and Reference are binary profiles in the device's format, or nil.
	Current, Reference []byte
	// Compiled is the number of methods that were compiled from a profile.
	Compiled int
	code     *app.App
}

// Process is a running process of the app.
type Process struct {
	PID     int
	Name    string
	started time.Duration
	// hasWindow is false for a process that only a broadcast started.
	hasWindow, startupOver bool
	ran                    string // rules
}

func (p *Part) profileName() string {
	if p.Split == "" {
		return "primary"
	}
	return p.Split + ".split"
}

func (p *Part) files(pkg string) map[string][]byte {
	return map[string][]byte{
		p.Path: p.APK,
		"/data/misc/profiles/ref/" + pkg + "/" + p.profileName() + ".prof":   p.Reference,
		"/data/misc/profiles/cur/0/" + pkg + "/" + p.profileName() + ".prof": p.Current,
	}
}

func (d *Device) format() codec.Version {
	if d.API < 31 {
		return codec.V010
	}
	return codec.V015
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode(profiles ...[]byte) *profile.Profile {
	all := new(profile.Profile)
	for _, data := range profiles {
		if data != nil {
			p, _, err := codec.Decode(data)
			must(0, errors.Join(err, all.Merge(must(p, err))))
		}
	}
	return all
}

// join merges profiles. It returns nil for one that holds nothing.
func (d *Device) join(profiles ...[]byte) []byte {
	if all := decode(profiles...); all.HasData() {
		return must(codec.Encode(all, d.format()))
	}
	return nil
}

// text returns profiles as profman --dump-classes-and-methods prints them.
func (p *Part) text(profiles ...[]byte) []byte {
	var text bytes.Buffer
	bindings := must(resolve.Bind(decode(profiles...), p.code.Dex))
	for _, line := range must(resolve.Lines(bindings, func(resolve.Binding) bool { return true })) {
		fmt.Fprintln(&text, line)
	}
	return text.Bytes()
}

// Entry returns the content of a zip entry, or nil.
func Entry(archive []byte, name string) []byte {
	r, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil
	}
	data, _ := fs.ReadFile(r, name)
	return data
}

// rekey gives a profile the keys of the installed APK. Each entry must fit.
func (d *Device) rekey(p *Part, prof *profile.Profile) ([]byte, error) {
	keys := map[*profile.Entry]profile.Key{}
	for _, pair := range p.code.Pair(prof) {
		if pair.Fit != app.Exact {
			return nil, errors.New("The profile does not match the APK") //lint:ignore ST1005 ART's words
		}
		keys[pair.Entry] = pair.Dex.Key
	}
	if err := prof.Rekey(func(e *profile.Entry) profile.Key { return keys[e] }); err != nil {
		return nil, err
	}
	return codec.Encode(prof, d.format())
}

// external returns the profile that came with an APK, or nil.
func (d *Device) external(p *Part) ([]byte, error) {
	data := Entry(p.DM, "primary.prof")
	if data == nil && d.API >= 35 && string(Entry(p.DM, "config.pb")) != "\x08\x00" {
		data = Entry(p.APK, "assets/art-profile/baseline.prof")
	}
	if data == nil {
		return nil, nil
	}
	prof, format, err := codec.Decode(data)
	if err != nil || format != d.format() {
		return nil, errors.New("The profile is in the wrong format") //lint:ignore ST1005 ART's words
	}
	return d.rekey(p, prof)
}

// reference returns an APK's reference profile. From Android 14, the profile
// that came with the APK takes the place of a missing one.
func (d *Device) reference(p *Part) []byte {
	if p.Reference != nil || d.API < 34 {
		return p.Reference
	}
	seed, _ := d.external(p)
	return seed
}

func (d *Device) dexopt(filter, reason string) {
	for _, p := range d.App.Parts {
		p.Filter, p.Reason, p.Compiled = filter, reason, 0
		if reason == "install" && p.DM != nil {
			p.Reason = "install-dm"
		}
		switch {
		case len(d.App.CompilationBans()) > 0:
			p.Filter = "verify"
		case filter == "speed-profile":
			p.Reference, p.Current = d.join(d.reference(p), p.Current), nil
			p.Compiled = decode(p.Reference).Counts().Methods
			if p.Reference == nil && d.API >= 31 {
				p.Filter = "verify"
			}
		}
	}
	if d.API >= 35 || d.API == 34 && d.ART >= 350800000 {
		d.App.RuntimeImage = false
	}
}

// commit installs the files of a session, and returns what "pm" says.
func (d *Device) commit(files map[string][]byte) string {
	next := new(App)
	for name, data := range files {
		stem, isAPK := strings.CutSuffix(name, ".apk")
		if !isAPK {
			if files[strings.TrimSuffix(name, ".dm")+".apk"] == nil {
				return "Failure [INSTALL_FAILED_BAD_DEX_METADATA: Unexpected .dm files]"
			}
			continue
		}
		m, err := manifest.Parse(Entry(data, "AndroidManifest.xml"))
		if err != nil {
			return "Failure [INSTALL_PARSE_FAILED_BAD_MANIFEST]"
		}
		folder := "/data/app/~~X1mJ==/" + m.Package + "-C5Ya=="
		p := &Part{Path: path.Join(folder, "split_"+m.Split+".apk"), Split: m.Split, APK: data, DM: files[stem+".dm"]}
		if next.Parts = append(next.Parts, p); m.Split == "" {
			next.Manifest, p.Path = m, folder+"/base.apk"
			next.Parts[0], next.Parts[len(next.Parts)-1] = p, next.Parts[0]
		}
		p.code = must(app.FromBytes(name, data, dex.Location(p.Path)))
	}
	if next.Package == "" {
		return "Failure [INSTALL_FAILED_INVALID_APK: Full install must include a base package]"
	}
	if old := d.App; old != nil && old.Package == next.Package {
		if old.VersionCode > next.VersionCode {
			return "Failure [INSTALL_FAILED_VERSION_DOWNGRADE]"
		}
		next.Data, next.RuntimeImage, next.launches = old.Data, old.RuntimeImage, old.launches
	}
	d.App = next
	answer := "Success"
	for _, p := range next.Parts {
		var err error
		if p.Reference, err = d.external(p); err != nil && d.API >= 34 {
			answer = fmt.Sprintf("Warning: Error occurred during dexopt when processing external profiles:\n  Failed to load profile '%s': %v\nCompleted with warning(s)", p.Path, err)
		}
	}
	if d.LazyInstall {
		d.dexopt("run-from-apk", "unknown")
	} else {
		d.dexopt("speed-profile", "install")
	}
	return answer
}

func (d *Device) spawn(name string) *Process {
	for _, p := range d.App.Processes {
		if p.Name == name {
			return p
		}
	}
	d.pids++
	d.App.Processes = append(d.App.Processes, &Process{PID: 4000 + d.pids, Name: name, started: d.clock})
	return d.App.Processes[len(d.App.Processes)-1]
}

// launch starts the app's activity, and returns how long that took.
func (d *Device) launch() int {
	a := d.App
	conditions := Launch{N: a.launches, RuntimeImage: a.RuntimeImage, PagesDropped: d.pagesDropped}
	for _, p := range a.Parts {
		conditions.Compiled += p.Compiled
	}
	a.launches, d.pagesDropped = a.launches+1, false
	main := d.spawn(a.Package + d.ActivityProcess)
	if main.hasWindow = true; d.Runs != nil {
		main.ran += d.Runs(conditions.N) + "\n"
	}
	if d.ServiceRuns != "" {
		d.spawn(a.Package + ":service").ran += d.ServiceRuns + "\n"
	}
	if conditions.Compiled == 0 && (d.API >= 34 || d.ART >= 340800000) {
		a.RuntimeImage = true
	}
	if d.Crashes {
		a.Processes = slices.DeleteFunc(a.Processes, func(p *Process) bool { return p == main })
	}
	if d.Millis == nil {
		return 500
	}
	return d.Millis(conditions)
}

// Use makes the running app execute what rules name.
func (d *Device) Use(rules string) {
	d.Do(func() { d.App.Processes[0].ran += rules + "\n" })
}

// age ends start-up after five seconds, which is also when profileinstaller
// copies the profile that the app ships.
func (d *Device) age() {
	a := d.App
	for _, proc := range a.Processes {
		if proc.startupOver || d.clock-proc.started < 5*time.Second {
			continue
		}
		proc.startupOver = true
		base := a.Parts[0]
		if shipped := Entry(base.APK, "assets/dexopt/baseline.prof"); shipped != nil && proc.hasWindow && a.StartsInstaller && !a.SkipFile {
			base.Current = must(d.rekey(base, withCounts(decode(shipped), base.code)))
		}
	}
}

// withCounts returns a shipped profile with the counts that its format lacks.
func withCounts(p *profile.Profile, code *app.App) *profile.Profile {
	for _, pair := range code.Pair(p) {
		key := pair.Entry.Key
		pair.Entry.DexID = pair.Dex.DexID
		pair.Entry.Key = key
	}
	return p
}

// save is what SIGUSR1 does. Before start-up is over it takes no classes, and
// marks no method as a start-up one.
func (d *Device) save(proc *Process) {
	var list []rules.Rule
	for _, r := range rules.Parse("what ran", proc.ran, rules.Standard).Rules {
		if !proc.startupOver {
			r.Flags &^= profile.Startup
		}
		if proc.startupOver || r.Flags != 0 {
			list = append(list, r)
		}
	}
	for _, p := range d.App.Parts {
		if len(p.code.Dex) == 0 || p.Filter == "speed" {
			continue
		}
		var own []rules.Rule
		for _, r := range list {
			if defines(p.code, r.Class) {
				own = append(own, r)
			}
		}
		ran, problems, err := must(resolve.Load(p.code.Dex)).Build(own, d.format())
		if len(problems) > 0 {
			panic(fmt.Sprint("the app cannot run that: ", problems))
		}
		p.Current = d.join(p.Current, must(codec.Encode(must(ran, err), d.format())))
	}
}

func defines(code *app.App, class string) bool {
	_, _, ok := must(build.Of(code, nil).Names()).FindClass(class)
	return ok
}

// Preinstall installs files, which are APKs and their .dm files by name, as the
// device's owner did before a test. The app then has data.
func (d *Device) Preinstall(files map[string][]byte) {
	d.Do(func() {
		if answer := d.commit(files); answer != "Success" {
			panic(answer)
		}
		d.App.Data = OwnersData
	})
}

// OwnersData is the [App.Data] that [Device.Preinstall] leaves.
const OwnersData = "the owner's data"

// Gather gives the app a current profile, as if its owner had used it.
func (d *Device) Gather(rules string) {
	d.Do(func() { d.save(&Process{startupOver: true, ran: rules}) })
}
