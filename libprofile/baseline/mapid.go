package baseline

import (
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/r8map"
)

// A MismatchError reports a mapping from another build than the app's.
type MismatchError struct{ AppID, MappingID string }

func (e *MismatchError) Error() string {
	return fmt.Sprintf("the mapping is from another build: its id is %q and the app's is %q; use the mapping.txt that was written with this app",
		e.MappingID, e.AppID)
}

// Is reports whether target is [ErrWrongMapping].
func (*MismatchError) Is(target error) bool { return target == ErrWrongMapping }

// Vouches reports whether a mapping's hash and id prove that R8 wrote it along
// with files. Any other mapping is judged by its content, in [NewIndex].
func Vouches(files []*dex.File, mapping *r8map.Mapping) bool {
	return mapping.Header().Integrity == r8map.Intact && sharesID(files, mapping)
}

func sharesID(files []*dex.File, mapping *r8map.Mapping) bool {
	id := mapping.Header().MapID
	return id != "" && MapID(files) != "" && checkMapID(files, id) == nil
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
