package main

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var programs = []string{"./profman", "./jitsim"}

// completionNames gives, for each shell, the file name that it looks for.
var completionNames = map[string]string{
	"bash":       "%s",
	"fish":       "%s.fish",
	"powershell": "%s.ps1",
	"zsh":        "_%s",
}

// A builder makes the contents of one version's archives.
type builder struct {
	version string
	work    string // a scratch folder
}

// archive returns the archive for a target such as linux/amd64.
func (b builder) archive(target string, common []file) (file, error) {
	binaries, err := b.compile(target)
	if err != nil {
		return file{}, err
	}
	files, err := licences(target)
	if err != nil {
		return file{}, err
	}
	for _, binary := range binaries {
		data, err := os.ReadFile(binary)
		if err != nil {
			return file{}, err
		}
		files = append(files, file{name: filepath.Base(binary), data: data, executable: true})
	}
	folder := "artprof-" + b.version + "-" + strings.ReplaceAll(target, "/", "-")
	if isWindows(target) {
		return packZip(folder, append(files, common...))
	}
	return packTar(folder, append(files, common...))
}

// commonFiles returns what is the same in every archive.
func (b builder) commonFiles() ([]file, error) {
	files := []file{{name: "VERSION", data: []byte(b.version + "\n")}}
	for _, name := range []string{"LICENSE", "README.md"} {
		data, err := os.ReadFile(name)
		if err != nil {
			return nil, fmt.Errorf("%w (run this at the top of the repository)", err)
		}
		files = append(files, file{name: name, data: data})
	}
	binaries, err := b.compile(runtime.GOOS + "/" + runtime.GOARCH)
	if err != nil {
		return nil, err
	}
	for i, binary := range binaries {
		// The linker ignores a -X that names no variable.
		stamp, err := output(exec.Command(binary, "--version"))
		if err != nil {
			return nil, err
		}
		if !strings.Contains(string(stamp), b.version) {
			return nil, fmt.Errorf("%s --version prints %q, which lacks %s", programs[i], stamp, b.version)
		}
		for shell, format := range completionNames {
			script, err := output(exec.Command(binary, "completion", shell))
			if err != nil {
				return nil, err
			}
			name := path.Join("completions", shell, fmt.Sprintf(format, path.Base(programs[i])))
			files = append(files, file{name: name, data: script})
		}
	}
	return files, nil
}

// compile builds the programs for a target and returns their paths, in order.
func (b builder) compile(target string) ([]string, error) {
	dir := filepath.Join(b.work, target)
	ldflags := "-ldflags=-s -w -X github.com/artprof/artprof/internal/version.release=" + b.version
	args := []string{"build", "-trimpath", "-buildvcs=false", ldflags, "-o", dir + string(filepath.Separator)}
	if _, err := output(goCommand(target, append(args, programs...)...)); err != nil {
		return nil, err
	}
	var paths []string
	for _, program := range programs {
		if isWindows(target) {
			program += ".exe"
		}
		paths = append(paths, filepath.Join(dir, program))
	}
	return paths, nil
}

// licences returns the notices of Go and of each module that is linked in,
// since their terms ask that binaries carry them.
func licences(target string) ([]file, error) {
	const format = `{{if .Standard}}go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	listing, err := output(goCommand(target, append([]string{"list", "-deps", "-f", format}, programs...)...))
	if err != nil {
		return nil, err
	}
	var files []file
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(listing)))) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := len(files)
		for _, entry := range entries {
			if !isNotice(entry.Name()) {
				continue
			}
			data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return nil, err
			}
			files = append(files, file{name: path.Join("licenses", module, entry.Name()), data: data})
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s has no licence file in %s", module, dir)
		}
	}
	return files, nil
}

func isNotice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	return slices.Contains([]string{"COPYING", "LICENCE", "LICENSE", "NOTICE", "UNLICENSE"}, stem)
}

func isWindows(target string) bool { return strings.HasPrefix(target, "windows/") }

// goCommand pins the settings by which a machine could change the binaries.
func goCommand(target string, args ...string) *exec.Cmd {
	goos, goarch, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0",
		"GOAMD64=v1", "GOARM64=v8.0", "GOEXPERIMENT=", "GOFLAGS=-mod=readonly", "GOWORK=off")
	return cmd
}

func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return out, nil
}
