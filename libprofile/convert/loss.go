package convert

import (
	"errors"
	"slices"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/profile"
)

// The errors that a missing fact wraps, by where else it could come from.
var (
	ErrNeedsApp       = errors.New("only the app can give that")
	ErrNeedsAppOrMeta = errors.New("only the app or the .profm can give that")
)

// LossKind is something that a format cannot hold.
type LossKind uint8

// The kinds of loss.
const (
	MethodFlags      LossKind = iota // methods that became plain hot
	BootFlags                        // methods that lost flags other than H, S and P
	InlineCaches                     // caches that were dropped
	CachedTypes                      // caches that became "missing types"
	ExtraClasses                     // classes for which no DEX file at hand has a type id
	UndefinedClasses                 // classes that their DEX file only refers to
	NoPreload                        // classes not to preload, with an empty list counting as one
	UnknownSection                   // a section of format 015 or 016 that this package cannot read
	DMEntry                          // an entry of the .dm that the profile came from
	numLossKinds
)

var lossKinds = [numLossKinds]struct{ name, what string }{
	MethodFlags:      {"method_flags", "startup and post-startup flags (methods that became just hot)"},
	BootFlags:        {"boot_flags", "boot flags (methods that lost them)"},
	InlineCaches:     {"inline_caches", "inline caches"},
	CachedTypes:      {"cached_types", `receiver types from outside a dex file (inline caches that became "missing types")`},
	ExtraClasses:     {"extra_classes", "classes that have no type id, such as arrays"},
	UndefinedClasses: {"undefined_classes", "classes that the dex file does not define"},
	NoPreload:        {"no_preload", "classes not to preload"},
	UnknownSection:   {"unknown_section", "section of unknown meaning"},
	DMEntry:          {"dm_entry", "entry of the .dm"},
}

// MarshalText returns the kind's name for machines, such as "inline_caches".
func (k LossKind) MarshalText() ([]byte, error) { return []byte(lossKinds[k].name), nil }

// String says, for people, what is lost.
func (k LossKind) String() string { return lossKinds[k].what }

// NeedsApp reports whether having the app's DEX files can avoid the loss.
func (k LossKind) NeedsApp() bool { return k == CachedTypes || k == ExtraClasses }

// Loss is how much of one kind a conversion dropped.
type Loss struct {
	Kind  LossKind `json:"kind"`
	Count int      `json:"count"`
	Name  string   `json:"name,omitempty"` // of a [DMEntry] or an [UnknownSection]
}

// LosesContent reports whether losses take anything from the profile itself, and
// not only from what came with it.
func LosesContent(losses []Loss) bool {
	return slices.ContainsFunc(losses, func(l Loss) bool { return l.Kind < UnknownSection })
}

type tally [numLossKinds]int

func (t *tally) list() []Loss {
	losses := []Loss{}
	for kind, count := range t {
		if count > 0 {
			losses = append(losses, Loss{Kind: LossKind(kind), Count: count})
		}
	}
	return losses
}

func (c *converter) fitFlags(v codec.Version) {
	for _, e := range c.p.Entries() {
		boot := profile.AllFlags &^ v.Flags()
		c.losses[BootFlags] += e.Methods(boot).Len()
		for flag := range boot.Each {
			e.With(flag).Clear()
		}
		if !v.HasFlags() {
			flagged := e.Methods(profile.Startup | profile.PostStartup)
			c.losses[MethodFlags] += flagged.Len()
			e.With(profile.Hot).Union(flagged)
			e.With(profile.Startup).Clear()
			e.With(profile.PostStartup).Clear()
		}
	}
}

func (c *converter) dropNoPreload() {
	for _, e := range c.p.Entries() {
		if e.ListsNoPreload() {
			c.losses[NoPreload] += max(e.NoPreload.Len(), 1)
			e.ClearNoPreload()
		}
	}
}

func (c *converter) dropCaches() {
	for _, e := range c.p.Entries() {
		c.losses[InlineCaches] += len(e.Caches())
		e.ClearCaches()
	}
}
