package recording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/artprof/artprof/libprofile/android"
)

// Package returns the app that the process belongs to, or "" if it has no name.
func (p *Process) Package() string {
	name, _, _ := strings.Cut(p.Name, ":")
	return name
}

// looksLikeApp reports whether m is the app's, as far as can be told without a build.
func (m *Method) looksLikeApp() bool { return !m.Platform && !android.LooksLikePlatform(m.Class) }

// Tiers adds up the work of the code that does not come with Android, by its name.
func (p *Process) Tiers() ByTier {
	sum := p.Unnamed
	for _, m := range p.Methods {
		if m.looksLikeApp() {
			sum.Add(&m.Work)
		}
	}
	return sum
}

// AppFiles returns the compiled files that belong to an installed app and not to
// Android, such as its base APK's. Their filters say whether a profile was used.
func (p *Process) AppFiles() []CompiledFile {
	folder := "/data/app/"
	if p.Name != "" {
		folder = "/" + p.Package() + "-" // which sets it apart from WebView's
	}
	return slices.DeleteFunc(slices.Clone(p.Compiled), func(f CompiledFile) bool {
		return f.Location != "" && !strings.Contains(f.Location, folder)
	})
}

// ProcessError is a recording in which the app's process cannot be found.
type ProcessError struct {
	Recording string
	// Package is the app that was asked for. If it is "", none was, and the
	// recording has several.
	Package string
	Found   []string // the apps that it does have, sorted
}

func (e *ProcessError) Error() string {
	const most = 8
	found := strings.Join(e.Found[:min(most, len(e.Found))], ", ")
	if len(e.Found) > most {
		found += fmt.Sprintf(" and %d more", len(e.Found)-most)
	}
	switch {
	case e.Package == "":
		return fmt.Sprintf("%s shows code of several apps: %s", e.Recording, found)
	case found == "":
		return fmt.Sprintf("%s shows no code of %s, or of any other app", e.Recording, e.Package)
	}
	return fmt.Sprintf("%s shows no code of %s, only of %s", e.Recording, e.Package, found)
}

// AppProcesses returns the processes of an app that ran any code. If pkg is "",
// the app is the one that the recording names, or its only one. Processes without
// a name are taken where none has one, or the recording says that it is of that
// app alone. The error is a [*ProcessError].
func (r *Recording) AppProcesses(pkg string) ([]*Process, error) {
	byPackage := map[string][]*Process{}
	var found []string
	for _, p := range r.Processes {
		if len(p.Methods) == 0 && len(p.Classes) == 0 {
			continue
		}
		// An app may call its processes anything, so the file's word comes first.
		owner := r.Package
		if owner == "" {
			owner = p.Package()
		}
		if byPackage[owner] = append(byPackage[owner], p); len(byPackage[owner]) == 1 && owner != "" {
			found = append(found, owner)
		}
	}
	slices.Sort(found)
	switch {
	case len(found) == 0 && (r.Package == "" || pkg == "" || pkg == r.Package):
		return byPackage[""], nil
	case pkg == "" && len(found) == 1:
		return byPackage[found[0]], nil
	case pkg != "" && byPackage[pkg] != nil:
		return byPackage[pkg], nil
	}
	return nil, &ProcessError{r.Name, pkg, found}
}
