package baseline

import (
	"errors"
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// ErrWrongMapping matches, under [errors.Is], each error for a mapping that does
// not describe the app.
var ErrWrongMapping = errors.New("the mapping does not describe the app")

// Is reports whether target is [ErrWrongMapping].
func (*MismatchError) Is(target error) bool { return target == ErrWrongMapping }

// Is reports whether target is [ErrWrongMapping].
func (*CoverageError) Is(target error) bool { return target == ErrWrongMapping }

// Vouches reports whether a mapping's hash and id prove that R8 wrote it along
// with files. Any other mapping is judged by its content, in [NewIndex].
func Vouches(files []*dex.File, mapping *r8map.Mapping) bool {
	header := mapping.Header()
	return header.Integrity == r8map.Intact && header.MapID != "" && MapID(files) != "" && checkMapID(files, header.MapID) == nil
}

// CheckNames judges a mapping by some of a build's methods, for a caller without
// its DEX files. A class alone has an empty Name. The mapping may be nil.
func CheckNames(residual []r8map.Method, mapping *r8map.Mapping) error {
	e := &CoverageError{Integrity: mapping.Header().Integrity}
	for _, m := range residual {
		if mapping != nil && r8map.IsObfuscatedClass(m.Class) && !strings.HasPrefix(m.Class, "Lj$/") {
			class := mapping.Class(m.Class)
			if e.Total++; class == nil || len(m.Name) == 1 && class.Member(m.Name, m.Proto) == nil {
				e.Missing, e.Example = e.Missing+1, m.String()
			}
		}
	}
	if 100*e.Missing > 40*e.Total {
		return e
	}
	return nil
}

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
		if !r8map.IsObfuscatedClass(c.residual) || strings.HasPrefix(c.residual, "Lj$/") {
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
