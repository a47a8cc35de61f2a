package appcode

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/jitsim/jit"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// Save merges what a finished run's saver recorded into p, which will be encoded
// in the given format. It leaves out what the app does not define. A DEX file
// keeps the key that it has in p. After an error, p holds part of the recording.
func (c *Code) Save(rt *jit.Runtime, p *profile.Profile, format codec.Version) error {
	entries, err := c.entries(p)
	if err != nil {
		return err
	}
	s := saving{Code: c, program: rt.Program(), profile: p, format: format, entries: entries}
	recording := rt.Recording()
	for _, id := range recording.Classes {
		if cl := c.class(s.program.Classes[id].Descriptor); cl != nil {
			s.entries[cl.dex].Classes.Add(cl.def.Type)
		} else if err := s.arrayClass(s.program.Classes[id].Descriptor); err != nil {
			return err
		}
	}
	caches := make([][]profile.Cache, len(c.Files))
	for _, id := range recording.MethodIDs() {
		info, recorded := &s.program.Methods[id], recording.Methods[id]
		m, ok := c.Find(s.program.Classes[info.Class].Descriptor, info.Name, info.Signature)
		if !ok {
			continue
		}
		s.entries[m.Dex].AddMethod(m.Index, recorded.Flags)
		for _, pc := range slices.Sorted(maps.Keys(recorded.Sites)) {
			if uint32(uint16(pc)) != pc {
				continue // no format can hold it
			}
			cache, err := s.cache(m, uint16(pc), recorded.Sites[pc])
			if err != nil {
				return fmt.Errorf("%s: %w", s.program.MethodName(id), err)
			}
			caches[m.Dex] = append(caches[m.Dex], cache)
		}
	}
	for i, list := range caches {
		s.entries[i].AddCaches(list...)
	}
	return nil
}

// SaveClasses is [Code.Save] for classes alone.
func (c *Code) SaveClasses(descriptors []string, p *profile.Profile) error {
	entries, err := c.entries(p)
	if err != nil {
		return err
	}
	for _, descriptor := range descriptors {
		if cl := c.class(descriptor); cl != nil {
			entries[cl.dex].Classes.Add(cl.def.Type)
		}
	}
	return nil
}

// entries returns p's entry for each DEX file, adding those that it lacks.
func (c *Code) entries(p *profile.Profile) (entries []*profile.Entry, _ error) {
	ids := map[*app.Dex]profile.DexID{}
	for _, pair := range c.App.Pair(p) {
		if pair.Fit == app.Exact {
			id := pair.Dex.DexID
			id.Key, id.Checksum = pair.Entry.Key, pair.Entry.Checksum
			ids[pair.Dex] = id
		}
	}
	for _, d := range c.App.Dex {
		entry, err := p.AddEntry(cmp.Or(ids[d], d.DexID))
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

type saving struct {
	*Code
	program *instrumentation.Program
	profile *profile.Profile
	format  codec.Version
	entries []*profile.Entry
}

// arrayClass records an array class with the DEX file that defines its element.
func (s *saving) arrayClass(descriptor string) error {
	element := s.class(dex.ElementType(descriptor))
	if element == nil {
		return nil
	}
	entry := s.entries[element.dex]
	if t, ok := s.Files[element.dex].FindType(descriptor); ok {
		entry.Classes.Add(t)
	} else if s.format.HasSections() {
		extra, err := s.profile.AddDescriptor(descriptor)
		if err != nil {
			return err
		}
		entry.ExtraClasses.Add(extra)
	}
	return nil
}

func (s *saving) cache(m Method, pc uint16, site *jit.RecordedSite) (profile.Cache, error) {
	cache := profile.Cache{Method: m.Index, PC: pc}
	switch {
	case site.MissingTypes:
		cache.SetMissingTypes()
		return cache, nil
	case site.Megamorphic():
		cache.SetMegamorphic()
		return cache, nil
	}
	for _, id := range site.Classes {
		descriptor := s.program.Classes[id].Descriptor
		definition := s.class(descriptor)
		local, isLocal := s.Files[m.Dex].FindType(descriptor)
		// 010 points into the DEX file that defines the class. 015 has only the
		// caller's file, and spells out a name that is not in it.
		switch {
		case definition != nil && !s.format.HasSections():
			cache.Add(s.entries[definition.dex].Type(definition.def.Type))
		case isLocal:
			cache.Add(s.entries[m.Dex].Type(local))
		case definition != nil:
			extra, err := s.profile.AddDescriptor(descriptor)
			if err != nil {
				return cache, err
			}
			cache.Add(profile.ExtraType(extra))
		default:
			cache.SetMissingTypes()
		}
	}
	return cache, nil
}
