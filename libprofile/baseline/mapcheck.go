package baseline

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A MismatchError reports a mapping from another build than the app's.
type MismatchError struct{ AppID, MappingID string }

func (e *MismatchError) Error() string {
	return fmt.Sprintf("the mapping is from another build: its id is %q and the app's is %q; use the mapping.txt that was written with this app",
		e.MappingID, e.AppID)
}

// A CoverageError reports a mapping that does not say what many of an app's
// obfuscated classes and methods were called.
type CoverageError struct {
	Missing, Total int    // of the app's obfuscated names
	Example        string // one that is missing
	Integrity      r8map.Integrity
}

func (e *CoverageError) Error() string {
	cause := "is from another build, or incomplete"
	switch {
	case e.Integrity == r8map.Altered:
		cause = "was cut short or edited, as its hash shows"
	case e.Missing == e.Total:
		cause = "is empty, or from another app"
	}
	return fmt.Sprintf("the mapping %s: it lacks %d of the app's %d obfuscated names, such as %q; use the whole mapping.txt that was written with this app",
		cause, e.Missing, e.Total, e.Example)
}

// CheckMapping returns the error that [NewIndex] gives for a mapping that does
// not describe the app, for a caller that needs no index. The mapping may be nil.
func CheckMapping(dexes []*app.Dex, mapping *r8map.Mapping) error {
	files, err := app.LoadAll(dexes)
	switch header := mapping.Header(); {
	case err != nil || mapping == nil:
	case header.Integrity == r8map.Intact && MapID(files) != "":
		err = checkMapID(files, header.MapID)
	default:
		_, err = NewIndex(dexes, mapping)
	}
	return err
}

// checkCoverage judges by content a mapping that its hash and id do not vouch
// for. A sound one may leave out names that only look obfuscated, as those of a
// library that came that way do, so the bar is high unless the hash is wrong.
func (x *Index) checkCoverage() error {
	header := x.mapping.Header()
	if header.Integrity == r8map.Intact && MapID(x.files) != "" || !x.looksObfuscated() {
		return nil
	}
	e := &CoverageError{Integrity: header.Integrity}
	count := func(listed bool, name func() string) {
		if e.Total++; !listed {
			if e.Missing++; e.Missing == 1 {
				e.Example = dex.ToUTF8(name())
			}
		}
	}
	for _, c := range x.classes {
		// The desugared library is obfuscated by a run of its own.
		if !isObfuscatedClass(c.residual) || strings.HasPrefix(c.residual, "Lj$/") {
			continue
		}
		count(x.mapping.Class(c.residual) != nil, func() string { return c.residual })
		for i := range c.methods {
			if m := &c.methods[i]; len(m.residual.Name) == 1 {
				count(m.listed, m.residual.String)
			}
		}
	}
	percent := 40
	if header.Integrity == r8map.Altered {
		percent = 1
	}
	if 100*e.Missing > percent*e.Total {
		return e
	}
	return nil
}

// MapID returns the id of the mapping that R8 wrote along with files, or "".
func MapID(files []*dex.File) string {
	for _, file := range files {
		for _, marker := range r8Markers(file) {
			if id := r8map.MapID(marker); id != "" {
				return id
			}
		}
	}
	return ""
}

// checkMapID passes if any DEX file has the id, since that of a desugared
// library has an id of its own.
func checkMapID(files []*dex.File, want string) error {
	var other string
	for _, file := range files {
		for _, marker := range r8Markers(file) {
			switch id := r8map.MapID(marker); {
			case id == "":
			case strings.HasPrefix(id, want) || strings.HasPrefix(want, id):
				return nil
			case other == "":
				other = id
			}
		}
	}
	if other != "" {
		return &MismatchError{AppID: other, MappingID: want}
	}
	return nil
}

// r8Markers returns the strings in which R8 describes the build. Strings are
// sorted, so these are near the end.
func r8Markers(file *dex.File) []string {
	var markers []string
	for i := file.NumStrings() - 1; i >= 0; i-- {
		s := file.String(dex.StringIndex(i))
		if s < r8map.MarkerPrefix {
			break
		}
		if strings.HasPrefix(s, r8map.MarkerPrefix) {
			markers = append(markers, s)
		}
	}
	return markers
}
