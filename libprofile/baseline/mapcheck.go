package baseline

import (
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/r8map"
)

// CheckMapping returns a [*MismatchError] for a mapping of another build, as
// [NewIndex] does, for a caller that needs no index. The mapping may be nil.
func CheckMapping(dexes []*app.Dex, mapping *r8map.Mapping) error {
	files, err := app.LoadAll(dexes)
	if id := mapping.Header().MapID; err == nil && id != "" {
		return checkMapID(files, id)
	}
	return err
}
