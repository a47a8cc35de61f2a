package cli

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/jitsim/simulate"
	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/ship"
)

// modelOptions are the flags that every command has.
type modelOptions struct {
	cmd *cobra.Command

	art                         string
	fast, warmup, optimize, osr int
	startup                     time.Duration
	lowRAM                      bool
	cache                       string
	reserved, codeSize          byteSize
	compileTime                 time.Duration

	profile, mapping string

	json        bool
	top         int
	minCoverage percentage
	coverageOf  string

	rulesOut, profileOut, profileFormat, installedAs string
	jfr, timeline, pprof                             string
}

// register adds the flags to cmd.
func (o *modelOptions) register(cmd *cobra.Command) {
	f := cmd.Flags()
	o.cmd, f.SortFlags = cmd, false

	f.StringVar(&o.profile, "profile", "", "what is compiled ahead of time: a `FILE` of rules, a binary profile, a .dm, or an APK with its own")
	f.StringVar(&o.mapping, "mapping", "", "R8's mapping `FILE`; rules and reports then use the original names")
	cmdline.JSONFlag(cmd, &o.json)
	f.IntVar(&o.top, "top", 10, "list `N` missed methods, packages and classes; 0 lists all")
	f.Var(&o.minCoverage, "min-coverage", "exit with 1 if the profile covers less than `PCT` percent")
	choiceFlag(cmd, &o.coverageOf, "coverage-of", string(simulate.OfRun), "`WHAT` --min-coverage counts",
		string(simulate.OfRun), string(simulate.OfMethods), string(simulate.OfStartup))

	f.StringVar(&o.rulesOut, "rules-out", "", "write the methods that ran, and their classes, to a `FILE` of rules for Gradle")
	f.StringVar(&o.profileOut, "profile-out", "", "merge what ART would record into a binary profile `FILE`")
	choiceFlag(cmd, &o.profileFormat, "profile-format", "", "the `FORMAT` of a new --profile-out, by default that of --art", "010", "015")
	f.StringVar(&o.installedAs, "installed-as", "", "key --profile-out for an APK with this `NAME` on the device, usually base.apk")
	f.StringVar(&o.jfr, "jfr", "", "write compilations and the code cache to a JFR `FILE`")
	f.StringVar(&o.timeline, "timeline", "", "write tiers, compilations and cache size to a JSON `FILE` for Perfetto")
	f.StringVar(&o.pprof, "pprof", "", "write a pprof `FILE` whose samples are labelled by tier")
	cmdline.Input(cmd, filekind.Stored|filekind.Rules, "profile")
	cmdline.Input(cmd, filekind.Mapping, "mapping")
	cmdline.Output(cmd, filekind.Rules, "rules-out")
	cmdline.Update(cmd, filekind.Profile|filekind.DM, "profile-out")
	cmdline.NotFile(cmd, "installed-as")
	cmdline.Output(cmd, filekind.JFR, "jfr")
	cmdline.Output(cmd, filekind.Timeline, "timeline")
	cmdline.Output(cmd, filekind.Pprof, "pprof")

	choiceFlag(cmd, &o.art, "art", "16", "the `VERSION` of ART to model", "11", "16", "17")
	f.DurationVar(&o.startup, "startup", android.StartupTime, "the `TIME` that start-up lasts")
	f.BoolVar(&o.lowRAM, "low-ram", false, "model a low-RAM device")
	f.IntVar(&o.fast, "fast-threshold", 0, "hotness `N` for fast code (ART 17 only: 4); 0 turns that tier off")
	f.IntVar(&o.warmup, "warmup-threshold", 0, "hotness `N` for baseline code (ART 16 and 17: 65535) or for profiling (ART 11: 5120)")
	f.IntVar(&o.optimize, "optimize-threshold", 0, "hotness `N` for optimized code (ART 16 and 17: 65535, ART 11: 10240); 0 is the first call")
	f.IntVar(&o.osr, "osr-threshold", 0, "hotness `N` for on-stack replacement (ART 11 only: twice the optimize threshold)")
	choiceFlag(cmd, &o.cache, "code-cache", string(simulate.ARTCache), "the code cache `POLICY`, ART's or one of HotSpot's",
		string(simulate.ARTCache), string(simulate.SegmentedCache), string(simulate.UnsegmentedCache))
	f.Var(&o.reserved, "reserved-code-cache", "the code cache's greatest `SIZE`, such as 64m (default 64m, or HotSpot's 240m)")
	f.Var(&o.codeSize, "code-size", "`SIZE` of the machine code of a typical method (default about 400 bytes)")
	f.DurationVar(&o.compileTime, "compile-time", 0, "`TIME` to compile a typical method (default 230us to 1.3ms, by tier)")
}

func (o *modelOptions) gated() bool { return o.cmd.Flags().Changed("min-coverage") }

// check rejects combinations that would otherwise be ignored without a word.
func (o *modelOptions) check() error {
	for _, pair := range [][2]string{{"min-coverage", "profile"}, {"coverage-of", "min-coverage"}, {"profile-format", "profile-out"}, {"installed-as", "profile-out"}} {
		if o.cmd.Flags().Changed(pair[0]) && !o.cmd.Flags().Changed(pair[1]) {
			return fmt.Errorf("--%s needs --%s", pair[0], pair[1])
		}
	}
	if err := (ship.Target{InstalledAs: o.installedAs}).Check(); err != nil {
		return fmt.Errorf("--installed-as %w", err)
	}
	switch {
	case o.top < 0:
		return errors.New("--top cannot be negative")
	case o.compileTime < 0 || o.compileTime > time.Hour:
		return errors.New("--compile-time must be from 0 to 1h")
	case o.codeSize > codecache.MiB:
		return errors.New("--code-size can be at most 1m")
	}
	return nil
}

// model returns the runtime that the flags describe.
func (o *modelOptions) model() (m simulate.Model, err error) {
	version, _ := strconv.Atoi(o.art) // one of a few numbers
	if m.Config, err = jit.Preset(jit.Version(version)); err != nil {
		return m, err
	}
	c, changed := &m.Config, o.cmd.Flags().Changed
	c.Startup, c.LowRAM, c.OSR = o.startup, o.lowRAM, o.osr
	m.Cache, m.ReservedBytes = simulate.CachePolicy(o.cache), int64(o.reserved)
	if changed("fast-threshold") {
		c.Fast = o.fast
	}
	if changed("warmup-threshold") {
		c.Warmup = o.warmup
	}
	if changed("optimize-threshold") {
		c.Optimize = o.optimize
	}
	if changed("compile-time") {
		m.SetCompileTime(o.compileTime)
	}
	if o.codeSize > 0 {
		c.Costs.CodeBytes = int64(o.codeSize)
	}
	err = m.Check()
	if _, ok := errors.AsType[simulate.CacheSizeError](err); ok {
		err = fmt.Errorf("--reserved-code-cache: %w", err)
	}
	return m, err
}
