package perfetto

import (
	"strings"

	"github.com/artprof/artprof/internal/protoscan"
	"github.com/artprof/artprof/libprofile/recording/internal/frames"
)

// processTree reads 1 process {1 pid, 3 command line, an argument at a time}.
func (r *reader) processTree(tree protoscan.Message) {
	for tree.Next() && r.kept <= MaxKept {
		if tree.Field != 1 {
			continue
		}
		var pid uint32
		var name []byte
		for entry := tree.Message(); entry.Next(); {
			if entry.Field == 1 {
				pid = uint32(entry.Uint())
			} else if entry.Field == 3 && name == nil {
				name = entry.Bytes()
			}
		}
		if p := r.process(pid); !isPlaceholder(string(name)) && p.Name != string(name) {
			r.kept += len(name) - len(p.Name)
			p.Name = string(name)
		}
	}
}

// isPlaceholder reports whether an app's process can have the name before it gets its own.
func isPlaceholder(name string) bool {
	switch name {
	case "", "zygote", "zygote64", "usap32", "usap64", "<pre-initialized>", "<pre-initialize", "main":
		return true
	}
	return false
}

// taskRename reads 1 thread and 3 its new name. Only a name with a dot
// can be an app's, which spares most threads an entry.
func (r *reader) taskRename(event protoscan.Message) {
	var tid uint32
	var name string
	for event.Next() {
		if event.Field == 1 {
			tid = uint32(event.Uint())
		} else if event.Field == 3 && len(event.Bytes()) <= frames.KernelNameSize {
			name = string(event.Bytes())
		}
	}
	if strings.Contains(name, ".") {
		r.process(tid).comm = name
	}
}

// packageList reads 1 package {1 name}.
func (r *reader) packageList(list protoscan.Message) {
	for list.Next() && r.kept <= MaxKept {
		for entry := list.Message(); list.Field == 1 && entry.Next() && r.kept <= MaxKept; {
			if entry.Field == 1 {
				r.packages = append(r.packages, r.keep(entry.Bytes()))
			}
		}
	}
}

// shortNames maps the kernel's name for an app's main process to its package, or
// to "" if several have that name.
func shortNames(packages []string) map[string]string {
	full := map[string]string{}
	for _, pkg := range packages {
		short := pkg[max(0, len(pkg)-frames.KernelNameSize):]
		if other, taken := full[short]; taken && other != pkg {
			pkg = ""
		}
		full[short] = pkg
	}
	return full
}

// bestName returns the process's name. The process tree lacks that of an app that
// was started during the trace, unless the trace was set up to follow renamings.
func (p *process) bestName(packages map[string]string) string {
	if p.Name != "" {
		return p.Name
	}
	if pkg := packages[p.comm]; pkg != "" {
		return pkg
	}
	for _, file := range p.Compiled {
		if full := frames.FullName(p.comm, frames.Owner(file.Location)); full != p.comm {
			return full
		}
	}
	return p.tally.FullName(p.comm)
}
