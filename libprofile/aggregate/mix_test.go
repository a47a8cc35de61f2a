package aggregate

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand"
	"runtime"
	"slices"
	"testing"

	"github.com/artprof/artprof/internal/testprofile"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

type recording struct {
	*profile.Profile
	codec.Version
}

// mixOf adds inputs in batches of a size, and names each by its number.
func mixOf(inputs []recording, share Share, batch int) (*Mixed, error) {
	m := NewMix(nil, share)
	for start := 0; start < len(inputs); start += batch {
		var names []string
		for i := start; i < min(start+batch, len(inputs)); i++ {
			names = append(names, fmt.Sprint(i))
		}
		err := m.Add(names, func(i int, _ *app.ProfileReader, into *profile.Profile) (codec.Version, error) {
			into.Reset()
			return inputs[start+i].Version, into.Merge(inputs[start+i].Profile)
		}, func(_ int, err error) error { return err })
		if err != nil {
			return nil, err
		}
	}
	return m.Result(m.Format())
}

func TestMixIgnoresOrderCoresAndBatches(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var inputs []recording
	for seed := range 40 {
		v := []codec.Version{codec.V015, codec.V010, codec.V005, codec.V012}[seed%4]
		inputs = append(inputs, recording{testprofile.New(int64(seed), v), v})
	}
	for _, share := range []Share{0, 10} {
		var first []byte
		for round, cores := range []int{1, 2, 3, 8} {
			runtime.GOMAXPROCS(cores)
			rand.New(rand.NewSource(int64(round))).Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
			mixed, err := mixOf(inputs, share, 40-11*round)
			if err != nil {
				t.Fatal(err)
			}
			data, err := codec.Encode(mixed.Profile, codec.V016)
			if err != nil || !mixed.Profile.HasData() {
				t.Fatalf("share %v: an empty result, or %v", share, err)
			}
			if round == 0 {
				first = data
			} else if !bytes.Equal(data, first) {
				t.Errorf("share %v: %d cores give other bytes than one", share, cores)
			}
		}
	}
}

func TestMixOfOneFormatIsThePlainMerge(t *testing.T) {
	for _, v := range codec.Versions() {
		var inputs []recording
		want := new(profile.Profile)
		for seed := range 10 {
			inputs = append(inputs, recording{testprofile.New(int64(seed), v), v})
			if err := want.Merge(inputs[seed].Profile); err != nil {
				t.Fatal(err)
			}
		}
		got, err := mixOf(inputs, 0, 3)
		if err != nil || got.Profile.Counts() != want.Counts() || len(got.Losses) > 0 {
			t.Errorf("format %s: got %+v, %v; want %+v", v, got, err, want.Counts())
		}
	}
}

// keyed returns a profile with entries given as key and checksum. Each has the
// same one method.
func keyed(entries ...any) recording {
	p := new(profile.Profile)
	for pair := range slices.Chunk(entries, 2) {
		e, _ := p.AddEntry(profile.DexID{Key: profile.Key(pair[0].(string)), Checksum: uint32(pair[1].(int)), NumTypes: 9, NumMethods: 9})
		e.AddMethod(dex.MethodIndex(1), profile.Hot)
	}
	return recording{p, codec.V015}
}

func TestMixKeys(t *testing.T) {
	for name, c := range map[string]struct {
		inputs []recording
		share  Share
		want   string // keys that have the method, or the inputs in conflict
	}{
		"bare keys stay bare":    {[]recording{keyed("classes2.dex", 2), keyed("classes.dex", 1)}, 0, "[classes.dex classes2.dex]"},
		"no file in common":      {[]recording{keyed("classes2.dex", 2), keyed("x.apk", 1)}, 0, "[x.apk x.apk!classes2.dex]"},
		"another name on a desk": {[]recording{keyed("app.apk", 1, "app.apk!classes2.dex", 2), keyed("base.apk", 1)}, 0, "[base.apk base.apk!classes2.dex]"},
		"a feature's dex file":   {[]recording{keyed("classes.dex", 1, "classes2.dex", 2), keyed("base.apk", 1, "split_a.apk", 2)}, 100, "[base.apk split_a.apk]"},
		"annotations":            {[]recording{keyed("core.jar:a", 1, "core.jar:b", 1), keyed("core.jar:a", 1)}, 100, "[core.jar:a]"},
		"identical files":        {[]recording{keyed("a.jar", 1, "b.jar", 1), keyed("b.jar", 1)}, 100, "[b.jar]"},
		"one file twice":         {[]recording{keyed("classes.dex", 1, "base.apk", 1), keyed("lib.jar", 5)}, 100, "[]"},
		"an app and a library":   {[]recording{keyed("classes.dex", 1), keyed("lib.jar", 5)}, 0, "[classes.dex lib.jar]"},
		"two builds":             {[]recording{keyed("base.apk", 1), keyed("base.apk", 1), keyed("base.apk", 2)}, 0, "[0 2]"},
		"two builds, two styles": {[]recording{keyed("lib.jar", 5), keyed("base.apk", 1), keyed("classes.dex", 2)}, 0, "[1 2]"},
	} {
		for _, batch := range []int{1, 9} {
			keys := []string{}
			mixed, err := mixOf(c.inputs, c.share, batch)
			if builds, ok := errors.AsType[*BuildsError](err); ok {
				keys = builds.Inputs[:]
			} else if err != nil {
				t.Fatalf("%s: %v", name, err)
			} else {
				for _, e := range mixed.Profile.Entries() {
					if e.HasData() {
						keys = append(keys, string(e.Key))
					}
				}
			}
			if got := fmt.Sprint(keys); got != c.want {
				t.Errorf("%s: got %s, want %s", name, got, c.want)
			}
		}
	}
}

func TestShareOf(t *testing.T) {
	for _, c := range []struct {
		share   Share
		n, want int
	}{{7, 100, 7}, {50, 3, 2}, {33.3, 3, 1}, {0.1, 1000, 1}, {100, 100_000, 100_000}, {0, 5, 0}} {
		if got := c.share.Of(c.n); got != c.want {
			t.Errorf("%v%% of %d = %d, want %d", c.share, c.n, got, c.want)
		}
	}
}
