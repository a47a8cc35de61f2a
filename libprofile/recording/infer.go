package recording

import "github.com/artprof/artprof/libprofile/dex"

// infer returns the app's classes that the run must have loaded.
func (r *Run) infer() map[string]bool {
	l := loader{code: &r.code, loaded: map[string]bool{}}
	for descriptor := range r.loaded {
		l.load(descriptor)
	}
	for _, m := range r.methods {
		if m.watched && m.def.class != nil {
			l.load(m.Residual.Class)
		}
	}
	return l.loaded
}

// loader follows ART's class linker through the app's classes.
type loader struct {
	*code
	loaded map[string]bool
}

// load adds a class and its supertypes.
func (l *loader) load(descriptor string) {
	for queue := []string{descriptor}; len(queue) > 0; {
		descriptor, queue = dex.ElementType(queue[0]), queue[1:]
		c := l.class(descriptor)
		if c == nil || l.loaded[descriptor] {
			continue
		}
		l.loaded[descriptor] = true
		if c.HasSuper {
			queue = append(queue, c.file.Type(c.Super))
		}
		interfaces, _ := c.file.Interfaces(c.Class) // none, if they are corrupt
		for i := range interfaces.Len() {
			queue = append(queue, c.file.Type(interfaces.At(i)))
		}
	}
}
