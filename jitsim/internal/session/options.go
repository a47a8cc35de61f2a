package session

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/artprof/artprof/internal/cmdline"
	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/jitsim/codecache"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/ship"
)

// The values of --code-cache and of --coverage-of.
const (
	artCache         = "art"
	segmentedCache   = "segmented"
	unsegmentedCache = "unsegmented"

	ofRun     = "run"
	ofMethods = "methods"
	ofStartup = "startup"
)

// Options are the flags that every command has.
type Options struct {
	cmd *cobra.Command

	art                   string
	warmup, optimize, osr int
	startup               time.Duration
	lowRAM                bool
	cache                 string
	reserved, codeSize    byteSize
	compileTime           time.Duration

	profile, mapping string

	json        bool
	top         int
	minCoverage percentage
	coverageOf  string

	rulesOut, profileOut, profileFormat, installedAs string
	jfr, timeline, pprof                             string
}

// Register adds the flags to cmd.
func (o *Options) Register(cmd *cobra.Command) {
	f := cmd.Flags()
	o.cmd, f.SortFlags = cmd, false

	f.StringVar(&o.profile, "profile", "", "what is compiled ahead of time: a `FILE` of rules, a binary profile, a .dm, or an APK with its own")
	f.StringVar(&o.mapping, "mapping", "", "R8's mapping `FILE`; rules and reports then use the original names")
	cmdline.JSONFlag(cmd, &o.json)
	f.IntVar(&o.top, "top", 10, "list `N` missed methods and packages; 0 lists all")
	f.Var(&o.minCoverage, "min-coverage", "exit with 1 if the profile covers less than `PCT` percent")
	Choice(cmd, &o.coverageOf, "coverage-of", ofRun, "`WHAT` --min-coverage counts", ofRun, ofMethods, ofStartup)

	f.StringVar(&o.rulesOut, "rules-out", "", "write the methods that ran, and their classes, to a `FILE` of rules for Gradle")
	f.StringVar(&o.profileOut, "profile-out", "", "merge what ART would record into a binary profile `FILE`")
	Choice(cmd, &o.profileFormat, "profile-format", "", "the `FORMAT` of a new --profile-out, by default that of --art", "010", "015")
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

	Choice(cmd, &o.art, "art", "16", "the `VERSION` of ART to model", "11", "16")
	f.DurationVar(&o.startup, "startup", 5*time.Second, "the `TIME` that start-up lasts")
	f.BoolVar(&o.lowRAM, "low-ram", false, "model a low-RAM device")
	f.IntVar(&o.warmup, "warmup-threshold", 0, "hotness `N` for baseline code (ART 16: 65535) or for profiling (ART 11: 5120)")
	f.IntVar(&o.optimize, "optimize-threshold", 0, "hotness `N` for optimized code (ART 16: 65535, ART 11: 10240); 0 is the first call")
	f.IntVar(&o.osr, "osr-threshold", 0, "hotness `N` for on-stack replacement (ART 11 only: twice the optimize threshold)")
	Choice(cmd, &o.cache, "code-cache", artCache, "the code cache `POLICY`, ART's or one of HotSpot's", artCache, segmentedCache, unsegmentedCache)
	f.Var(&o.reserved, "reserved-code-cache", "the code cache's greatest `SIZE`, such as 64m (default 64m, or HotSpot's 240m)")
	f.Var(&o.codeSize, "code-size", "`SIZE` of the machine code of a typical method (default about 400 bytes)")
	f.DurationVar(&o.compileTime, "compile-time", 0, "`TIME` to compile a typical method (default 230us to 1.3ms, by tier)")
}

func (o *Options) gated() bool { return o.cmd.Flags().Changed("min-coverage") }

// check rejects combinations that would otherwise be ignored without a word.
func (o *Options) check() error {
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

// config returns the model's parameters, with a cache of their own.
func (o *Options) config() (jit.Config, error) {
	version := jit.ART16
	if o.art == "11" {
		version = jit.ART11
	}
	c, err := jit.Preset(version)
	if err != nil {
		return c, err
	}
	c.Startup, c.LowRAM, c.OSR = o.startup, o.lowRAM, o.osr
	if o.cmd.Flags().Changed("warmup-threshold") {
		c.Warmup = o.warmup
	}
	if o.cmd.Flags().Changed("optimize-threshold") {
		c.Optimize = o.optimize
	}
	if o.cmd.Flags().Changed("compile-time") {
		setCompileTime(&c, o.compileTime)
	}
	if o.codeSize > 0 {
		c.Costs.CodeBytes = int64(o.codeSize)
	}
	switch reserved := int64(o.reserved); o.cache {
	case artCache:
		c.Cache, err = version.NewCache(reserved)
	case segmentedCache:
		c.Cache, err = codecache.NewHotSpot(codecache.HotSpotOptions{Segmentation: codecache.Segmented, Reserved: reserved})
	default:
		c.Cache, err = codecache.NewHotSpot(codecache.HotSpotOptions{Segmentation: codecache.Unsegmented, Reserved: reserved})
	}
	if err != nil {
		return c, fmt.Errorf("--reserved-code-cache: %w", err)
	}
	return c.Effective()
}

func setCompileTime(c *jit.Config, d time.Duration) {
	c.Costs.Baseline, c.Costs.Optimized, c.Costs.OSR = d, d, d
}
