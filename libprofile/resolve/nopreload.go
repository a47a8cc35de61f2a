package resolve

import (
	"maps"
	"slices"

	"github.com/artprof/artprof/libprofile/profile"
)

// AddNoPreload records in p the classes, given as descriptors, that must not be
// preloaded. One that the classpath does not define is passed over, since a single
// list serves many jars. With no classes at all, p says that there are none.
func (cp *Classpath) AddNoPreload(p *profile.Profile, descriptors map[string]bool) error {
	if len(descriptors) == 0 && len(cp.units) > 0 {
		e, err := p.AddEntry(cp.units[0].DexID)
		if err != nil {
			return err
		}
		e.NoPreloadMarker = true
	}
	for _, descriptor := range slices.Sorted(maps.Keys(descriptors)) {
		if class, defined := cp.findType(descriptor, false); defined {
			e, err := p.AddEntry(class.unit.DexID)
			if err != nil {
				return err
			}
			e.NoPreload.Add(class.index)
		}
	}
	return nil
}
