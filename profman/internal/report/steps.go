package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artprof/artprof/internal/term"
	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/analysis/coverage"
)

// A Step is something to do next, and the command that does it.
type Step struct{ Why, Command string }

// Steps returns what to do about the verdict. The commands name files without
// their folders, and have a word in capitals for what is not known.
func (r Report) Steps() []Step {
	record := Step{"Record rules on a device that has this build:",
		"profman device record " + shellWord(cmp.Or(r.Check.AppID, "PACKAGE")) + r.recordMapping() + " -o baseline-prof.txt"}
	lacksProfile := slices.ContainsFunc(r.Check.Findings, func(f check.Finding) bool { return f.Code == check.NoProfile })
	var steps []Step
	switch recorded := r.Check.Recording; {
	case lacksProfile || r.Coverage.Verdict == coverage.LibrariesOnly:
		steps = append(steps, record, Step{"Put that file in src/main, build again, and check the result:", r.command("check", "--rules baseline-prof.txt")})
	case inDoubt(r.Check):
		steps = append(steps, Step{"Do what the findings say, and then check again:", r.command("check", r.dmFlag())})
	case r.Coverage.Verdict == coverage.Nothing:
		steps = append(steps, Step{"List what the profile holds:", r.showCommand()}, record)
	case r.Coverage.Verdict == coverage.NeedsMapping:
		steps = append(steps, r.again("Write this page again, with the build's mapping:", "--mapping mapping.txt"))
	case r.Coverage.Verdict == coverage.NoOwnCode:
		steps = append(steps, r.again("Write this page again, with the app's own package:", "--own PACKAGE"))
	case recorded == nil:
		steps = append(steps, r.again("See what runs and is not in the profile, from a Perfetto or simpleperf recording:", "--recording RECORDING"), record)
	case recorded.Missed.TotalMethods+recorded.Missed.TotalClasses == 0:
		steps = append(steps, Step{"Measure what the profile gains on a device:", "profman device measure APK"})
	}
	if recorded := r.Check.Recording; recorded != nil && recorded.Missed.TotalMethods+recorded.Missed.TotalClasses > 0 {
		words := []string{"import"}
		for _, file := range recorded.Files {
			words = append(words, fileWord(file.Name))
		}
		steps = append(steps, Step{"Make rules of what ran:", r.command(strings.Join(words, " ")+" --apk", "-o recorded.txt")})
	}
	return steps
}

// again is a step that writes the page with one more flag.
func (r Report) again(why, flag string) Step {
	return Step{why, r.command("report", strings.TrimSpace(r.dmFlag()+" "+flag)+" -o report.html")}
}

// command puts the app and its mapping between two parts of a command line.
func (r Report) command(before, after string) string {
	line := "profman " + before + " " + fileWord(r.Check.App)
	if r.Mapping != "" {
		line += " --mapping " + fileWord(r.Mapping)
	}
	return strings.TrimSpace(line + " " + after)
}

// showCommand lists the profile in original names. "show" reads a bundle's own mapping only if told to.
func (r Report) showCommand() string {
	if r.Mapped && r.Mapping == "" {
		r.Mapping = r.Check.App
	}
	return r.command("show", "--rules")
}

func (r Report) dmFlag() string {
	if r.DM == "" {
		return ""
	}
	return "--dm " + fileWord(r.DM)
}

// recordMapping names a mapping even for a bundle, since a recording reads the installed app.
func (r Report) recordMapping() string {
	if !r.Mapped && !r.Coverage.NeedsMapping() {
		return ""
	}
	return " --mapping " + fileWord(cmp.Or(r.Mapping, "mapping.txt"))
}

func fileWord(path string) string {
	name := filepath.Base(path)
	if strings.HasPrefix(name, "-") && name != "-" {
		name = "./" + name
	}
	return shellWord(name)
}

// shellWord quotes a name, so that a POSIX shell takes it as one word of text.
func shellWord(name string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-+/"
	if name = term.Safe(name); strings.Trim(name, plain) == "" {
		return name
	}
	return "'" + strings.ReplaceAll(name, "'", `'\''`) + "'"
}
