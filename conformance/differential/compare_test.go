package differential

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

// outcome is all that a run leaves behind.
type outcome struct {
	exit   int
	stderr string            // shown, never compared
	texts  map[string]string // stdout and each file, profiles decoded
}

// compare runs the round with both tools and returns their exit code. If they
// disagree it keeps the files, and the error says where.
func (r *round) compare(ours, peer []string) (exit int, err error) {
	dir := must(os.MkdirTemp("", "artprof-differential-"))(r.t)
	r.stage(filepath.Join(dir, "input"))
	got, want := r.run(ours, filepath.Join(dir, "ours")), r.run(peer, filepath.Join(dir, "aosp"))
	if difference := firstDifference(got, want); difference != "" {
		return 0, fmt.Errorf("%s\narguments: %s\ndescriptors from 3: %s\nfiles: %s\nour stderr: %.1000s",
			difference, strings.Join(r.args, " "), r.opened, dir, got.stderr)
	}
	return want.exit, os.RemoveAll(dir)
}

func (r *round) stage(dir string) {
	err := os.Mkdir(dir, 0o777)
	for name, data := range r.files {
		err = cmp.Or(err, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *round) run(command []string, dir string) outcome {
	r.stage(dir)
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(r.t.Context(), command[0], slices.Concat(command[1:], r.args)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	for _, name := range r.opened {
		mode := os.O_RDONLY
		if name != r.apk.path {
			name, mode = filepath.Join(dir, name), os.O_RDWR
		}
		f := must(os.OpenFile(name, mode, 0))(r.t)
		defer f.Close()
		cmd.ExtraFiles = append(cmd.ExtraFiles, f)
	}
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		r.t.Fatal(err)
	}

	result := outcome{cmd.ProcessState.ExitCode(), stderr.String(), map[string]string{"stdout": stdout.String()}}
	for _, entry := range must(os.ReadDir(dir))(r.t) {
		data := must(os.ReadFile(filepath.Join(dir, entry.Name())))(r.t)
		text := string(data)
		// An unchanged input is left as bytes, which is quicker and stricter.
		if codec.HasMagic(data) && !bytes.Equal(data, r.files[entry.Name()]) {
			p, version, err := codec.Decode(data)
			if err != nil {
				r.t.Fatalf("%s: %v", filepath.Join(dir, entry.Name()), err)
			}
			text = spell(p, version, r.unordered)
		}
		result.texts[entry.Name()] = text
	}
	return result
}

func firstDifference(got, want outcome) string {
	if got.exit != want.exit {
		return fmt.Sprintf("we exit %d, AOSP %d", got.exit, want.exit)
	}
	names := slices.Sorted(maps.Keys(want.texts))
	if ourNames := slices.Sorted(maps.Keys(got.texts)); !slices.Equal(ourNames, names) {
		return fmt.Sprintf("we leave %s, AOSP %s", ourNames, names)
	}
	for _, name := range names {
		if got.texts[name] == want.texts[name] {
			continue
		}
		// The last element stands for the end of the text.
		ours, theirs := append(strings.SplitAfter(got.texts[name], "\n"), "(end)"), append(strings.SplitAfter(want.texts[name], "\n"), "(end)")
		line := 0
		for ours[line] == theirs[line] {
			line++
		}
		return fmt.Sprintf("%s, line %d:\nours: %.500q\nAOSP: %.500q", name, line+1, ours[line], theirs[line])
	}
	return ""
}

// spell lists the content of a profile, a fact on each line.
func spell(p *profile.Profile, version codec.Version, unordered bool) string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	add("version %s", version)
	for _, descriptor := range p.Descriptors() {
		// Whether a cache names its types before it saturates depends on the
		// order of the rules, so descriptors that nothing uses come and go.
		if !unordered {
			add("descriptor %s", descriptor)
		}
	}
	for _, e := range p.Entries() {
		add("%s %s", e.Key, e.Fingerprint())
		for class := range e.Classes.All() {
			add("%s class %d", e.Key, class)
		}
		for class := range e.ExtraClasses.All() {
			add("%s class %s", e.Key, p.Descriptors()[class])
		}
		for method := range e.Methods(profile.AllFlags).All() {
			add("%s method %d flags %#x", e.Key, method, uint16(e.Flags(method)))
		}
		for _, c := range e.Caches() {
			add("%s method %d pc %d %s %s", e.Key, c.Method, c.PC, c.Kind(), typeNames(p, c.Types()))
		}
	}
	if unordered {
		slices.Sort(lines)
	}
	return strings.Join(lines, "\n")
}

func typeNames(p *profile.Profile, types []profile.Type) (names []string) {
	for _, t := range types {
		if i, extra := t.Extra(); extra {
			names = append(names, p.Descriptors()[i])
		} else {
			position, index := t.ID()
			names = append(names, fmt.Sprint(p.Entries()[position].Key, "#", index))
		}
	}
	slices.Sort(names)
	return names
}
