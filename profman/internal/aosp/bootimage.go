package aosp

import (
	"errors"
	"fmt"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/bootimage"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
	"github.com/artprof/artprof/libprofile/resolve"
	"github.com/artprof/artprof/libprofile/rules"
)

func (c *command) generateBootImage() error {
	if len(c.profiles) == 0 || c.profiles[0].isFD {
		return withCode(exitBootNoProfiles, errors.New("--generate-boot-image-profile needs --profile-file"))
	}
	collectLate()
	dexes, err := c.openAPKs()
	if err == nil && len(dexes) == 0 {
		err = errors.New("--generate-boot-image-profile needs --apk, with at least one dex file")
	}
	if err != nil {
		return withCode(exitBootNoDex, err)
	}
	if c.bootProfilePath == "" {
		return errors.New("--generate-boot-image-profile needs --out-profile-path")
	}
	// Inflating takes longest, so the profiles are counted meanwhile.
	loaded := make(chan error, 1)
	go func() {
		_, err := app.LoadAll(dexes)
		loaded <- err
	}()
	usage, err := c.countUses(dexes)
	if err := <-loaded; err != nil {
		return withCode(exitBootNoDex, err)
	}
	if err != nil {
		return err
	}
	image, err := usage.Select()
	if err != nil {
		return err
	}

	outputs := []outfile.Output{{Path: c.bootProfilePath, Kind: filekind.Rules, Data: image.Profile, AnyName: true}}
	if c.preloadedPath != "" {
		outputs = append(outputs, outfile.Output{Path: c.preloadedPath, Kind: filekind.ClassList, Data: image.Preloaded, AnyName: true})
	}
	return c.outputs(c.profiles...).Replace(outputs...)
}

func (c *command) countUses(dexes []*app.Dex) (_ *bootimage.Usage, err error) {
	if c.boot.Denylist, err = readDenylists(c.denylists); err != nil {
		return nil, err
	}
	c.boot.InlineCaches = !c.android11
	usage := bootimage.NewUsage(dexes, c.boot)
	var reader app.ProfileReader
	var p profile.Profile
	for _, in := range c.profiles {
		f, err := in.claim()
		if err != nil {
			return nil, err
		}
		read, err := c.readProfile(f, &reader, &p)
		if f.release(); err != nil {
			return nil, err
		}
		if read.Version == codec.V015 {
			return nil, fmt.Errorf("%s is an app profile (015), but a boot image is selected from boot profiles (016)", in)
		}
		matched, err := usage.Add(&p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", in, err)
		}
		if matched == 0 && p.HasData() {
			c.warnf("%s counts for nothing: %s", in, resolve.ExplainUnmatched(p.Entries()[0], dexes))
		}
	}
	return usage, nil
}

// readDenylists returns the descriptors in class lists. A line that names no one
// class is an error, since passing over it would preload what must not be.
func readDenylists(paths []string) (map[string]bool, error) {
	denied := map[string]bool{}
	for _, path := range paths {
		list, err := rules.ReadFile(path, rules.Standard)
		if err != nil {
			return nil, err
		}
		if len(list.Errors) > 0 {
			return nil, list.Errors[0]
		}
		for _, r := range list.Rules {
			if r.Kind != rules.ClassRule || r.HasWildcard() {
				return nil, fmt.Errorf("%s:%d: a denylist holds only the full names of classes", path, r.Line)
			}
			denied[r.Class] = true
		}
	}
	return denied, nil
}
