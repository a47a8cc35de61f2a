package aosp

import (
	"fmt"
	"slices"

	"github.com/artprof/artprof/internal/filekind"
	"github.com/artprof/artprof/internal/outfile"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

// save encodes p in full, and only then replaces out.
func (c *command) save(out file, p *profile.Profile, v codec.Version) error {
	data, err := codec.Encode(p, v)
	if err != nil {
		return fmt.Errorf("cannot save %s, which is unchanged: %w", out, err)
	}
	if info, err := codec.Inspect(data); err == nil && info.Size > int64(v.WarnSize()) {
		c.warnf("%s is %d bytes uncompressed; ART warns above %d and refuses above %d", out, info.Size, v.WarnSize(), v.SizeLimit())
	}
	return c.write(out, data)
}

// warnOfUnknown names the loss that saving a profile that was read brings, as it does in ART.
func (c *command) warnOfUnknown(from file, read app.ProfileFile) {
	if read.Unknown > 0 {
		c.warnf("%s has sections of unknown meaning (%d), which the output will not have", from, read.Unknown)
	}
}

// write replaces out with data, a profile.
func (c *command) write(out file, data []byte) error {
	files := c.outputs()
	output := outfile.Output{Path: out.path, Kind: filekind.Profile, Data: data, AnyName: true, Adds: c.merging}
	if out.isFD {
		f, err := out.descriptor()
		if err != nil {
			return err
		}
		return files.Overwrite(f, output)
	}
	return files.Replace(output)
}

// outputs returns a set that protects the inputs. Of the profiles it protects only
// those given, since a merge or a key update may write over what it has read.
func (c *command) outputs(profiles ...file) *outfile.Set {
	files := new(outfile.Set)
	files.Protect(c.rulesPath)
	files.Protect(c.denylists...)
	for _, in := range slices.Concat(c.apks, profiles) {
		if !in.isFD {
			files.Protect(in.path)
		} else if f, err := in.descriptor(); err == nil {
			files.ProtectOpen(f)
		}
	}
	return files
}
