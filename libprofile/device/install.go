package device

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"
)

// Installed is the outcome of [Device.Install].
type Installed struct {
	// Profile is the setup's name, and Methods and Classes the size of its profile.
	Profile string  `json:"profile"`
	Methods int     `json:"methods"`
	Classes int     `json:"classes"`
	Status  *Status `json:"status"`
}

// Install installs an app, or updates it and keeps its data. It returns once
// the device has confirmed that the app is compiled as the setup says.
func (d *Device) Install(ctx context.Context, a *App, s Setup) (*Installed, error) {
	k, err := a.kitFor(s, d.API)
	if err != nil {
		return nil, err
	}
	in, err := d.newInstaller(a)
	if err != nil {
		return nil, err
	}
	defer in.close()
	d.progress("installing %s", a.Package)
	result := &Installed{Profile: s.Name}
	if s.profile != nil {
		counts := s.profile.Counts()
		result.Methods, result.Classes = counts.Methods, counts.Classes
	}
	if result.Status, err = in.apply(ctx, k); err != nil {
		return nil, err
	}
	return result, nil
}

// installer installs one app again and again.
type installer struct {
	*Device
	app    *App
	folder string
	staged []string
	// installed is false while it is certain that the device's app is untouched.
	installed bool
}

func (d *Device) newInstaller(a *App) (in *installer, err error) {
	in = &installer{Device: d, app: a}
	if in.folder, err = os.MkdirTemp("", "profman-"); err != nil {
		return nil, err
	}
	if in.staged, err = a.stage(in.folder); err != nil {
		in.close()
		return nil, err
	}
	return in, nil
}

func (in *installer) close() { os.RemoveAll(in.folder) }

// apply installs the app with a kit and returns the confirmed state.
func (in *installer) apply(ctx context.Context, k kit) (*Status, error) {
	if err := in.update(ctx, k); err != nil {
		return nil, err
	}
	return in.settle(ctx, k)
}

// update installs the app, which also makes Android drop the profiles that it
// has gathered.
func (in *installer) update(ctx context.Context, k kit) error {
	files := slices.Clone(in.staged)
	for i, dm := range k.dms {
		if dm != nil {
			files = append(files, strings.TrimSuffix(in.staged[i], ".apk")+".dm")
			if err := os.WriteFile(files[len(files)-1], dm, 0o600); err != nil {
				return err
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	err := in.installFiles(ctx, files)
	if problem := ProblemOf(err); problem != OtherSigner && problem != Unexpected {
		in.installed = true
	}
	return err
}

// settle brings a new install into the state that k asks for, and confirms it.
func (in *installer) settle(ctx context.Context, k kit) (*Status, error) {
	filter := filterVerify // on current ART, this also removes a runtime image
	if k.profile != nil {
		if status, err := in.confirm(ctx, k); ProblemOf(err) != NotCompiled {
			return status, err
		}
		filter = filterProfile // some devices compile nothing while they install
	}
	if err := in.compile(ctx, in.app.Package, filter); err != nil {
		return nil, err
	}
	return in.confirm(ctx, k)
}

// confirm reads the compiler's state, which must be the one that k asks for.
func (in *installer) confirm(ctx context.Context, k kit) (*Status, error) {
	status, err := in.compilerState(ctx, in.app.Package)
	if err != nil {
		return nil, err
	}
	for _, part := range in.app.apks {
		want, wanted := Uncompiled, "uncompiled"
		if covers(k.profile, part) {
			want, wanted = WithProfile, "compiled with "+k.Name
		} else if k.profile != nil || !part.hasDex() {
			continue
		}
		at := slices.IndexFunc(status.Code, func(c Code) bool { return c.Primary && path.Base(c.APK) == part.installedName() })
		if at < 0 {
			return nil, fail(NotCompiled, "%s should be %s, but the device reports nothing about it", part.installedName(), wanted)
		}
		if c := status.Code[at]; c.Verdict != want {
			return nil, fail(NotCompiled, "%s should be %s, but the device reports %q (reason %s)", part.installedName(), wanted, c.Filter, c.Reason)
		}
	}
	return status, nil
}

// installFiles is not cut short once it has begun, which would leave a session
// and its files on the device.
func (d *Device) installFiles(ctx context.Context, files []string) error {
	answer, err := d.run(context.WithoutCancel(ctx), d.longTimeout(), append([]string{"-s", d.Serial, "install-multiple", "-r", "-t"}, files...)...)
	switch text := answer.text(); {
	case err != nil:
		return err
	case strings.Contains(text, "when processing external profiles"):
		return fail(NotCompiled, "the device installed the app but refused its profile: %s", excerpt(text))
	case hasLine(text, "Success"):
		return nil
	case strings.Contains(text, "INSTALL_FAILED_UPDATE_INCOMPATIBLE"):
		return fail(OtherSigner, "the app on the device is signed with another key, so this build cannot replace it")
	case strings.Contains(text, "INSTALL_FAILED_VERSION_DOWNGRADE"):
		return fail(OtherSigner, "the app on the device has a higher version code, so this build cannot replace it")
	}
	return d.transferFailed(ctx, "adb install-multiple", answer)
}
