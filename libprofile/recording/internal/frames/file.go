package frames

import (
	"path"
	"strings"

	"github.com/artprof/artprof/libprofile/recording"
)

// File is a file, or a piece of memory, that holds code.
type File struct {
	Path string
	// Managed says that the code is Java's, and Tier how it runs.
	Managed bool
	Tier    recording.Tier
}

// LongestPath is Linux's limit, in bytes.
const LongestPath = 4096

// NewFile tells by its path what kind of code a file holds.
func NewFile(filePath string) *File {
	if len(filePath) > LongestPath {
		return new(File)
	}
	// A file in an archive is "base.apk!/classes2.dex" or "base.apk!libx.so".
	name := path.Base(strings.TrimSuffix(filePath, " (deleted)"))
	f := &File{Path: filePath, Managed: true}
	switch extension := path.Ext(name); {
	case containsAny(name, "_jit_app_cache", "_jit_zygote_cache", "jit-cache", "jit-zygote-cache", "jit-code-cache", "[JIT ", "TemporaryFile-"):
		f.Tier = recording.JIT
	case extension == ".odex", extension == ".oat", extension == ".dex" && strings.Contains(filePath, "/dalvik-cache/"):
		f.Tier = recording.AOT
	case extension == ".apk", extension == ".dex", extension == ".vdex", extension == ".jar",
		containsAny(filePath, "dexfile_in_memory", "extracted in memory from", "dalvik-DEX data"):
		f.Tier = recording.Interpreter
	default:
		f.Managed = false
	}
	return f
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// AsShipped reports whether offsets in the file's DEX code are those of the APK.
// A .vdex may hold a rewritten copy.
func (f *File) AsShipped() bool {
	return strings.HasSuffix(f.Path, ".apk") || strings.Contains(f.Path, ".apk!") && strings.HasSuffix(f.Path, ".dex")
}

func (f *File) isRuntime() bool {
	return strings.HasSuffix(f.Path, "/libart.so") || strings.HasSuffix(f.Path, "/libartd.so")
}

// Foreign reports whether a file is Android's, or belongs to another app than
// pkg, as a test's APK or WebView does. pkg may be "".
func Foreign(filePath, pkg string) bool {
	if owner := Owner(filePath); owner != "" {
		return pkg != "" && owner != pkg
	}
	return containsAny(filePath, "/framework/", "@framework@", "/javalib/", "@javalib@", "/com.android.art/", "zygote-cache", "zygote_cache", "JIT zygote")
}

// Owner returns the package in whose folder a path lies, or "". The folders are
// /data/app/[~~RANDOM/]PACKAGE-RANDOM, /data/data/PACKAGE and /data/user*/N/PACKAGE.
func Owner(filePath string) string {
	_, rest, inData := strings.Cut(filePath, "/data/")
	parts := strings.SplitN(rest, "/", 4)
	if !inData || len(parts) < 3 {
		return ""
	}
	folder := parts[1]
	switch {
	case parts[0] == "app" && strings.HasPrefix(folder, "~~"), parts[0] == "user", parts[0] == "user_de":
		folder = parts[2]
	case parts[0] != "app" && parts[0] != "data":
		return ""
	}
	pkg, _, _ := strings.Cut(folder, "-")
	return pkg
}

// KernelNameSize is how many of the last characters of an app's name the kernel has.
const KernelNameSize = 15

// FullName completes a process's name from the kernel, if it is that of pkg.
func FullName(name, pkg string) string {
	base, suffix, _ := strings.Cut(name, ":")
	if len(name) != KernelNameSize || !strings.HasSuffix(pkg, base) || base == "" {
		return name
	}
	return strings.TrimSuffix(pkg+":"+suffix, ":")
}
