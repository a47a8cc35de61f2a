package aosp

import (
	"fmt"
	"os"
	"slices"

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

func (c *command) write(out file, data []byte) error {
	if err := c.checkOutput(out); err != nil {
		return err
	}
	if !out.isFD {
		return outfile.Write(out.path, data)
	}
	f, err := out.descriptor()
	if err != nil {
		return err
	}
	return outfile.Overwrite(f, data)
}

// checkOutput refuses to replace an archive, or an input of another kind: either
// is a slip that would lose data.
func (c *command) checkOutput(out file) error {
	old, err := out.stat()
	if err != nil || !old.Mode().IsRegular() || old.Size() == 0 {
		return nil // there is nothing to lose, and writing reports any error
	}
	inputs := append(slices.Clone(c.apks), file{path: c.rulesPath})
	for _, path := range c.denylists {
		inputs = append(inputs, file{path: path})
	}
	if c.bootImage {
		inputs = append(inputs, c.profiles...)
	}
	for _, in := range inputs {
		if info, err := in.stat(); err == nil && os.SameFile(old, info) {
			return fmt.Errorf("%s is both an input and the output; it is unchanged", out)
		}
	}
	f, err := out.open()
	if err != nil {
		return nil
	}
	defer f.release()
	magic := make([]byte, 4)
	if n, _ := f.ReadAt(magic, 0); app.HasZipMagic(magic[:n]) {
		return fmt.Errorf("%s is a zip archive, which a bare profile must not replace; it is unchanged. "+
			"Name another output, or make a .dm with 'profman convert'", out)
	}
	return nil
}
