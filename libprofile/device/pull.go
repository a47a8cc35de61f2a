package device

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
)

// pulled is a copy of an installed app.
type pulled struct {
	*App
	folder string
	files  []string
}

// pull copies an app's APKs from the device. mapping may be nil.
func (d *Device) pull(ctx context.Context, pkg string, mapping *input.File) (_ *pulled, err error) {
	paths, err := d.paths(ctx, pkg)
	if err != nil {
		return nil, err
	}
	p := new(pulled)
	if p.folder, err = os.MkdirTemp("", "profman-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			os.RemoveAll(p.folder)
		}
	}()
	for i, path := range paths {
		d.progress("copying APK %d of %d from the device", i+1, len(paths))
		p.files = append(p.files, filepath.Join(p.folder, localName(i)))
		answer, err := d.run(ctx, d.longTimeout(), "-s", d.Serial, "pull", path, p.files[i])
		if err != nil {
			return nil, err
		}
		if answer.ExitCode != 0 {
			return nil, d.transferFailed(ctx, "adb pull", answer)
		}
	}
	code, err := input.OpenApp(p.files...)
	if err != nil {
		return nil, fmt.Errorf("the copy of %s from the device: %w", pkg, err)
	}
	if p.App, err = NewApp(build.New(mapping, code)); err != nil {
		code.Close()
		return nil, err
	}
	for i, part := range p.apks {
		p.apks[i].devicePath = paths[slices.Index(p.files, part.Name)]
	}
	name := pkg + " on the device" // for messages, in place of the copy's path
	code.Name, code.App.Name, p.Build.Name = name, name, name
	return p, nil
}

func (p *pulled) remove() {
	p.Build.File.Close()
	os.RemoveAll(p.folder)
}
