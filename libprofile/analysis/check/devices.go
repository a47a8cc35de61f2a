package check

import (
	"math"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/analysis/coverage"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/profile"
)

// Devices is a range of Android versions that all compile the same code. From
// [android.FirstModuleAPI] they are phones whose ART is up to date.
type Devices struct {
	FirstAPI int       `json:"first_api"`
	LastAPI  int       `json:"last_api"` // 0 if the range goes on
	Installs []Install `json:"installs"`
}

// Route is a way of installing.
type Route string

// The routes.
const (
	Store      Route = "store" // from a store, or with a .dm
	Sideloaded Route = "sideloaded"
	System     Route = "system" // in a system image
)

// Install is what gets compiled after one way of installing.
type Install struct {
	Route Route `json:"route"`
	Via   Via   `json:"via"` // "" if no profile arrives
	// Code and Reason say why nothing is compiled or, if something is, why the
	// .dm that was checked is not used.
	Code      Code            `json:"code"`
	Reason    string          `json:"reason"`
	Total     coverage.Amount `json:"total"`
	Own       coverage.Amount `json:"own"`
	Libraries coverage.Amount `json:"libraries"`
}

var (
	fixMethods = fix{"Add rules for methods, with the H flag. Rules for classes only load them earlier.", ByHand}
	fixOwnCode = fix{"Record a baseline profile of the app's start-up and common journeys.", ByHand}
)

// fewHot is the percentage of compiled methods below which those with H are hardly any.
const fewHot = 10

type route struct {
	name    Route
	sources []*source // in the order that a device tries them
}

func (c *checker) routes() []route {
	if c.system {
		return []route{{System, []*source{c.beside, c.artProfile}}}
	}
	store, artProfile := c.store, c.artProfile
	if c.dmBarsARTProfile {
		artProfile = artProfile.as(ViaARTProfile)
		artProfile.refuse(always, ARTProfileUnread, "config.pb switches art-profile off")
	}
	if c.dm != nil {
		store = nil // an APK is installed with one .dm
	}
	return []route{
		{Store, []*source{c.dm, store, artProfile, c.installer}},
		{Sideloaded, []*source{c.artProfile, c.installer}},
	}
}

// devices works out what each release compiles.
func (c *checker) devices() error {
	c.API = c.releases[len(c.releases)-1].API
	var best *source
	var bestAPI int
	if c.file.Kind != input.Dex || c.system {
		best, bestAPI = c.tabulate()
	}
	if c.Entries = make([]*profile.Entry, len(c.file.App.Dex)); bestAPI == c.API {
		c.Entries, c.Measured = best.entries, best.summary
	}
	measure := c.code.Apply
	if c.o.TotalsOnly {
		measure = c.code.Totals
	}
	c.Coverage = measure(c.Entries, android.Compiler{API: c.API})
	c.OwnKnown = c.Coverage.OwnKnown() && !c.system
	c.judgeDevices(best, android.Compiler{API: bestAPI})
	if c.OwnKnown && c.Coverage.Verdict == coverage.LibrariesOnly {
		c.note(LibrariesOnly, fixOwnCode, "The profile covers the app's libraries, and next to none of its own code.")
	}
	return nil
}

// tabulate fills in the table. It returns the best source of the latest release
// that has one, and that release. A .dm that takes effect counts as the best.
func (c *checker) tabulate() (best *source, api int) {
	type key struct {
		*source
		flags profile.Flags // releases with the same flags also skip the same methods
	}
	measured := map[key]*coverage.Coverage{}
	for _, release := range c.releases {
		row, compiler, most := Devices{FirstAPI: release.API, LastAPI: release.API}, android.Compiler{API: release.API}, -1
		for _, route := range c.routes() {
			install, used := c.install(route, release)
			k := key{used, compiler.Flags()}
			if measured[k] == nil && used != nil {
				measured[k] = c.code.Totals(used.entries, compiler)
			} else if measured[k] == nil {
				measured[k] = c.code.Totals(nil, compiler)
			}
			install.Total, install.Own, install.Libraries = measured[k].Total, measured[k].Own, measured[k].Libraries
			if used != nil && install.Total.CompiledMethods == 0 && install.Code == "" {
				install.Code, install.Reason = NothingCompiled, lacking(compiler)
				if hasFlags(used.entries, compiler) {
					install.Reason = "no flagged method can be compiled"
				}
			}
			if used != nil && install.Total.CompiledBytes > most {
				best, most, api = used, install.Total.CompiledBytes, release.API
				if used.via == ViaDM {
					most = math.MaxInt // it is what the caller asked about
				}
			}
			row.Installs = append(row.Installs, install)
		}
		if last := len(c.Devices) - 1; last >= 0 && slices.Equal(c.Devices[last].Installs, row.Installs) {
			c.Devices[last].LastAPI = release.API
		} else {
			c.Devices = append(c.Devices, row)
		}
	}
	if last := &c.Devices[len(c.Devices)-1]; c.o.API == 0 && last.LastAPI >= android.LatestAPI {
		last.LastAPI = 0
	}
	return best, api
}

func lacking(compiler android.Compiler) string {
	if compiler.Flags() == profile.AppFlags {
		return "no method"
	}
	return "no method flagged " + strings.Join(strings.Split(compiler.Flags().String(), ""), " or ")
}

// hasFlags reports whether any method has a flag that the compiler goes by.
func hasFlags(entries []*profile.Entry, compiler android.Compiler) bool {
	return slices.ContainsFunc(entries, func(e *profile.Entry) bool { return e != nil && e.UsedFlags()&compiler.Flags() != 0 })
}

// install finds the source that a release uses, if any. The reason for none is
// that of the last source, which is the last hope, unless a .dm was refused.
func (c *checker) install(route route, release android.Release) (Install, *source) {
	install := Install{Route: route.name, Code: NoProfile, Reason: "no profile"}
	if c.barred != nil {
		install.Code, install.Reason = c.barred.code, c.barred.reason
		return install, nil
	}
	dmRefused := false
	for _, s := range route.sources {
		if s == nil {
			continue
		}
		refusal := s.refusalOn(release)
		if refusal == nil {
			if install.Via = s.via; !dmRefused {
				install.Code, install.Reason = "", ""
			}
			return install, s
		}
		// A fault of the profile says more than that there is no installer to stumble on it.
		if !dmRefused && (!isInstallerCode(refusal.code) || install.Code == NoProfile || install.Code == ARTProfileUnread || release.API < android.FirstDMAPI) {
			install.Code, install.Reason = refusal.code, refusal.reason
		}
		dmRefused = dmRefused || s.via == ViaDM && release.API >= android.FirstDMAPI
	}
	return install, nil
}

func isInstallerCode(code Code) bool { return code == NoInstaller || code == InstallerTooOld }

func (c *checker) anyInstall(has func(Install) bool) bool {
	return slices.ContainsFunc(c.Devices, func(d Devices) bool { return slices.ContainsFunc(d.Installs, has) })
}

// judgeDevices reports what only the whole table shows. best is as tabulate gives it.
func (c *checker) judgeDevices(best *source, compiler android.Compiler) {
	lacksInstaller := c.anyInstall(func(i Install) bool { return isInstallerCode(i.Code) })
	if lacksInstaller {
		// A bundle is made for a store, and a .dm is installed with its APK, so both may do without the library.
		if fault := c.installerFault(); !fault.harmless && (!fault.absent || c.file.Kind != input.AAB && c.dm == nil) {
			c.Notes = append(c.Notes, fault.note)
		}
	}
	hot, current := 0, 0
	if best != nil {
		hot = c.code.Totals(best.entries, android.Compiler{LowRAM: true}).Total.CompiledMethods
		current = c.code.Totals(best.entries, android.Compiler{}).Total.CompiledMethods
	}
	compiles := c.anyInstall(func(i Install) bool { return i.Total.CompiledMethods > 0 })
	switch {
	case len(c.Devices) == 0 || !compiles && len(c.Findings) > 0:
	case !compiles && best != nil && hasFlags(best.entries, compiler):
		c.note(NothingCompiled, fixRebuild, "None of the profile's flagged methods has code that ART compiles.")
	case !compiles && best != nil:
		way := fixMethods
		if current > 0 {
			way = fixHot
		}
		c.fail(NothingCompiled, way, "The profile gets nothing compiled on %s: it has %s.", c.judged(), lacking(compiler))
	case !compiles && !lacksInstaller:
		c.fail(NothingCompiled, fix{"Ship a profile for the base's code, in a form that those versions read.", CompileAndEmbed},
			"Nothing is compiled on %s: %s.", c.judged(), c.Devices[len(c.Devices)-1].Installs[0].Reason)
	case best != nil && (android.Compiler{API: compiler.API, LowRAM: true}).Flags() == profile.Hot && (hot == 0 || below(hot, current, fewHot)):
		way := fixHot
		if current == 0 {
			way = fixMethods
		}
		c.note(FewHotMethods, way, "The H flag is on %d of the %d methods that a current phone compiles. "+
			"Android 8.1 to 11, low-RAM devices and phones with an older ART compile no others.", hot, current)
	}
}

// judged spells the releases that the check is for.
func (c *checker) judged() string {
	return android.Span(c.Devices[0].FirstAPI, c.Devices[len(c.Devices)-1].LastAPI)
}
