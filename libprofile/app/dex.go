package app

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/artprof/artprof/internal/parallel"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

// Dex is one DEX file of an app, known by its header until it is loaded. It is
// safe for concurrent use.
type Dex struct {
	// DexID is how a profile names and recognises the file. The checksum is the
	// zip entry's CRC-32 or, for a bare file, the Adler-32 in its header.
	profile.DexID
	Location dex.Location
	// Name is "classes.dex", "classes2.dex" and so on, and is the key in a
	// shipped profile. The numbers run on through feature modules and splits,
	// as they do when those are fused into one APK.
	Name string
	// Module is the feature module or split APK that holds the file, or "" for
	// the base.
	Module string

	source    string
	size      int64
	load      func() ([]*dex.File, error)
	crc       func() (uint32, error) // only for a bare file
	adler     uint32
	member    int
	archive   *Archive // nil for a bare file
	contained bool
}

// source is a file or a zip entry that holds one DEX file, or a container of them.
type source struct {
	name     string
	size     int64
	start    []byte
	load     func() ([]*dex.File, error)
	checksum func(member int, h dex.Header) uint32
	crc      func() (uint32, error)
}

func (a *App) addSource(s source) error {
	first, err := dex.ParseHeader(s.start)
	if err != nil {
		return err
	}
	if int64(first.ContainerSize) > s.size {
		return fmt.Errorf("cut short: %d bytes of the %d that its header claims", s.size, first.ContainerSize)
	}
	load := sync.OnceValues(s.load)
	headers := []dex.Header{first}
	if first.ContainerSize > first.FileSize {
		// The other members' headers lie deep inside.
		members, err := load()
		if err != nil {
			return err
		}
		for _, f := range members[1:] {
			headers = append(headers, f.Header)
		}
	}
	for member, h := range headers {
		n := len(a.Dex) + 1
		location := a.location.Nth(n)
		a.Dex = append(a.Dex, &Dex{
			archive: a.Archive,
			DexID: profile.DexID{
				Key: profile.KeyOf(location), Checksum: s.checksum(member, h),
				NumTypes: h.NumTypes(), NumMethods: h.NumMethods(),
			},
			Location: location, Name: dex.EntryName(n),
			source: s.name, size: s.size, load: load, crc: s.crc, adler: h.Checksum, member: member, contained: h.InContainer(),
		})
	}
	return nil
}

// Load reads and checks the file, the first time that it is called.
func (d *Dex) Load() (*dex.File, error) {
	members, err := d.load()
	if err != nil {
		return nil, d.Wrap(err)
	}
	return members[d.member], nil
}

// ShippedID returns how a profile that ships in an APK names and recognises the
// file: by [Dex.Name], and by its CRC-32 even if it is not in an archive yet.
func (d *Dex) ShippedID() (profile.DexID, error) {
	id := d.DexID
	id.Key = profile.Key(d.Name)
	if d.crc != nil {
		sum, err := d.crc()
		if err != nil {
			return id, d.Wrap(err)
		}
		id.Checksum = sum + uint32(d.member)
	}
	return id, nil
}

// Shipped returns copies of the DEX files, each with its [Dex.ShippedID].
func (a *App) Shipped() ([]*Dex, error) {
	dexes := make([]*Dex, len(a.Dex))
	for i, d := range a.Dex {
		id, err := d.ShippedID()
		if err != nil {
			return nil, err
		}
		dexes[i] = new(*d)
		dexes[i].DexID = id
	}
	return dexes, nil
}

// Wrap adds the name of the file, and of its zip entry, to an error about it.
func (d *Dex) Wrap(err error) error { return fmt.Errorf("%s: %w", d.source, err) }

// Matches reports whether a profile entry is for this file as ART judges it, by
// key and checksum, and returns the entry's annotation.
func (d *Dex) Matches(e *profile.Entry) (annotation string, ok bool) {
	id := d.DexID
	if d.contained && e.Key.IsMember() {
		id = d.MemberID()
	}
	if e.Checksum != id.Checksum {
		return "", false
	}
	return e.Key.Names(id.Key)
}

// Fits reports whether a profile entry was made for this file, by its counts and
// any checksum that the file goes by, whatever its key.
func (d *Dex) Fits(e *profile.Entry) bool {
	if d.contained && e.Key.IsMember() {
		return d.IsMember(e)
	}
	id := d.DexID
	if d.crc != nil { // a bare file has two
		if shipped, err := d.ShippedID(); err == nil && shipped.Checksum == e.Checksum || d.adler == e.Checksum {
			id.Checksum = e.Checksum
		}
	}
	return e.SameDex(id)
}

// LoadAll loads the files in parallel, and returns them in the same order.
func LoadAll(dexes []*Dex) ([]*dex.File, error) {
	// The largest file bounds the time, so it starts first.
	bySize := slices.SortedStableFunc(slices.Values(dexes), func(a, b *Dex) int { return cmp.Compare(b.size, a.size) })
	parallel.Each(len(bySize), func(i int) { _, _ = bySize[i].load() }) // errors come again below, in order
	files := make([]*dex.File, len(dexes))
	for i, d := range dexes {
		var err error
		if files[i], err = d.Load(); err != nil {
			return nil, err
		}
	}
	return files, nil
}
