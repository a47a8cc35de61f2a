package jit

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/artprof/artprof/jitsim/instrumentation"
	"github.com/artprof/artprof/libprofile/profile"
)

// The saver's constants.
const (
	savePeriod       = 40 * time.Second
	minNotifications = 10 // more than these wake the saver once a period has passed
	maxNotifications = 50 // more than these wake it at once
	minNewItems      = 10 // hot methods or classes that make a save worth writing
	lowRAMHotness    = 256
	matureBaseline   = 4000 // counts in baseline code after which caches are trusted
)

// Recording is what the saver has gathered.
type Recording struct {
	Methods map[instrumentation.MethodID]*RecordedMethod
	Classes []instrumentation.ClassID
}

// RecordedMethod is a method's entry in a [Recording].
type RecordedMethod struct {
	Flags profile.Flags
	Sites map[uint32]*RecordedSite // by dex pc
}

// RecordedSite is a saved inline cache. Five classes make it megamorphic.
type RecordedSite struct {
	Classes      []instrumentation.ClassID
	MissingTypes bool
}

// Megamorphic reports whether the site saw too many classes to list.
func (s *RecordedSite) Megamorphic() bool { return !s.MissingTypes && len(s.Classes) >= cacheSlots }

// MethodIDs returns the recorded methods in ascending order.
func (r *Recording) MethodIDs() []instrumentation.MethodID {
	return slices.Sorted(maps.Keys(r.Methods))
}

type saver struct {
	recording     Recording
	due           time.Duration
	startupEnded  bool
	notifications int
	wokenAt       time.Duration
	waitingSince  time.Duration
	// Gathered, but not yet written.
	newHotMethods, newClasses int
}

// Recording returns what the saver has gathered. It is complete after
// [Runtime.Finish].
func (rt *Runtime) Recording() *Recording { return &rt.saver.recording }

func (rt *Runtime) runSaver() {
	if rt.saver.startupEnded {
		rt.save(false)
	} else {
		rt.endStartup()
	}
	rt.saver.due, rt.saver.waitingSince = never, rt.now
}

// notifySaver counts a finished JIT task, and wakes the saver after enough.
func (rt *Runtime) notifySaver() {
	s := &rt.saver
	s.notifications++
	if s.notifications <= maxNotifications && (s.notifications <= minNotifications || rt.now-s.wokenAt <= savePeriod) {
		return
	}
	s.notifications, s.wokenAt = 0, rt.now
	if s.due != never {
		return
	}
	s.due = s.waitingSince + savePeriod
	if rt.now-s.waitingSince >= savePeriod*9/10 {
		s.due = rt.now
	}
}

// endStartup is the start-up scan, which writes nothing yet.
func (rt *Runtime) endStartup() {
	s := &rt.saver
	s.startupEnded = true
	s.recording.Methods = map[instrumentation.MethodID]*RecordedMethod{}
	for id, c := range rt.program.Classes {
		if rt.savesClass(c) {
			s.recording.Classes = append(s.recording.Classes, instrumentation.ClassID(id))
		}
	}
	s.newClasses = len(s.recording.Classes)
	if rt.bytecode != nil {
		s.newClasses += rt.bytecode.noteUnreported()
	}
	rt.startupWork = make([]Work, len(rt.methods))
	for id := range rt.methods {
		rt.startupWork[id] = rt.totalWork(instrumentation.MethodID(id))
	}
	hotness := 1
	if rt.config.LowRAM {
		hotness = lowRAMHotness
	}
	rt.scan(profile.Startup, hotness)
}

func (rt *Runtime) savesClass(c instrumentation.Class) bool {
	return !c.Platform && !(rt.countsUp && isArray(c))
}

func isArray(c instrumentation.Class) bool { return strings.HasPrefix(c.Descriptor, "[") }

// scan gives phase to every method whose counter has moved. Android 11 also
// calls a method hot if its counter has reached hotness.
func (rt *Runtime) scan(phase profile.Flags, hotness int) {
	for id := range rt.methods {
		h, s := &rt.hot[id], &rt.methods[id]
		if h.entry == Platform || h.counter == rt.initialCounter() && !s.wasWarm {
			continue
		}
		flags := phase
		if s.wasWarm || rt.countsUp && (int(h.counter) >= hotness || s.record != nil) {
			flags |= profile.Hot
		}
		rt.record(instrumentation.MethodID(id), flags)
	}
}

func (rt *Runtime) record(m instrumentation.MethodID, flags profile.Flags) *RecordedMethod {
	m = rt.methods[m].original
	r := rt.saver.recording.Methods[m]
	if r == nil {
		r = &RecordedMethod{}
		rt.saver.recording.Methods[m] = r
	}
	if flags&^r.Flags&profile.Hot != 0 {
		rt.saver.newHotMethods++
	}
	r.Flags |= flags
	return r
}

func (rt *Runtime) save(forced bool) {
	rt.scan(profile.PostStartup, rt.config.Warmup)
	for _, m := range rt.resident {
		s := &rt.methods[m]
		listed, mature := rt.listing(m)
		if !listed {
			continue
		}
		if r := rt.record(m, profile.Hot|profile.PostStartup); mature {
			for _, id := range s.sites {
				rt.recordSite(m, r, &rt.sites[id])
			}
		}
	}
	s := &rt.saver
	if !forced && s.newHotMethods < minNewItems && s.newClasses < minNewItems {
		return
	}
	rt.stats.Saves++
	if log := rt.config.Log; log != nil {
		log.Saves = append(log.Saves, Save{rt.now, s.newHotMethods, s.newClasses, forced})
	}
	s.newHotMethods, s.newClasses = 0, 0
}

// listing reports whether the code cache tells the saver of m, and of its caches too.
func (rt *Runtime) listing(m instrumentation.MethodID) (listed, mature bool) {
	h, s := &rt.hot[m], &rt.methods[m]
	if rt.countsUp {
		return s.record != nil, int(h.counter) >= rt.config.Optimize
	}
	// Caches are held back only while baseline code is still new. They outlive the code.
	mature = h.entry != Baseline || rt.config.Optimize-int(h.baseline) >= matureBaseline
	if rt.config.Version >= ART17 {
		return s.record != nil && mature, mature
	}
	return s.code != nil || s.record != nil, mature
}

func (rt *Runtime) recordSite(m instrumentation.MethodID, r *RecordedMethod, s *site) {
	info := &rt.program.Methods[m]
	outside := s.dexPC >= maxCounter || info.CodeUnits > 0 && int(s.dexPC) >= info.CodeUnits
	if outside && !rt.countsUp || s.guessed {
		return
	}
	recordable := slices.DeleteFunc(slices.Clone(s.classes[:s.used]), func(id instrumentation.ClassID) bool {
		c := rt.program.Classes[id]
		if !isArray(c) {
			return c.Platform
		}
		references := rt.config.ReferencesType
		return references == nil || !references(rt.program.Classes[info.Class].Descriptor, c.Descriptor)
	})
	if len(recordable) == 0 {
		return
	}
	if r.Sites == nil {
		r.Sites = map[uint32]*RecordedSite{}
	}
	saved := r.Sites[s.dexPC]
	if saved == nil {
		saved = &RecordedSite{}
		r.Sites[s.dexPC] = saved
	}
	if saved.MissingTypes || len(recordable) < int(s.used) {
		*saved = RecordedSite{MissingTypes: true}
		return
	}
	for _, id := range recordable {
		if !saved.Megamorphic() && !slices.Contains(saved.Classes, id) {
			saved.Classes = append(saved.Classes, id)
		}
	}
}
