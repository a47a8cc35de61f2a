package aggregate_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/artprof/artprof/internal/randomprofile"
	"github.com/artprof/artprof/internal/testprofile"
	"github.com/artprof/artprof/libprofile/aggregate"
	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/profile"
)

func ExampleMerge() {
	// A real loader would call reader.Read on input i.
	merged, err := aggregate.Merge(120, func(i int, _ *app.ProfileReader, into *profile.Profile) error {
		into.Reset()
		e, err := into.AddEntry(profile.DexID{Key: "base.apk", NumTypes: 10, NumMethods: 500})
		if err == nil {
			e.AddMethod(dex.MethodIndex(i), profile.Hot)
		}
		return err
	})
	decision := aggregate.DefaultThresholds().Decide(new(profile.Profile), merged)
	fmt.Println(merged.Counts().Hot, decision == aggregate.Compile, err)
	// Output: 120 true <nil>
}

func onEachCoreCount(t *testing.T, test func(t *testing.T)) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(cores)
		t.Run(fmt.Sprint(cores, " cores"), test)
	}
}

func TestMergeEqualsMergingInOrder(t *testing.T) {
	const count = 40
	var want profile.Profile
	load := func(i int, _ *app.ProfileReader, into *profile.Profile) error {
		into.Reset()
		return into.Merge(testprofile.New(int64(i), codec.V016))
	}
	for i := range count {
		if err := want.Merge(testprofile.New(int64(i), codec.V016)); err != nil {
			t.Fatal(err)
		}
	}
	onEachCoreCount(t, func(t *testing.T) {
		if got, err := aggregate.Merge(count, load); err != nil || !got.Equal(&want) {
			t.Errorf("the result differs (%v)", err)
		}
	})
}

func TestMergeReportsTheFirstFailure(t *testing.T) {
	onEachCoreCount(t, func(t *testing.T) {
		_, err := aggregate.Merge(40, func(i int, _ *app.ProfileReader, into *profile.Profile) error {
			into.Reset()
			var err error
			switch i {
			case 2, 23:
				_, err = into.AddEntry(profile.DexID{Key: "k", Checksum: uint32(i)})
			case 24, 39:
				err = errors.New("unreadable")
			}
			return err
		})
		if misfit, ok := errors.AsType[*aggregate.MergeError](err); !ok || misfit.Input != 23 {
			t.Errorf("got %#v, want a conflict in input 23", err)
		}
	})
}

func BenchmarkMerge(b *testing.B) {
	for _, v := range []codec.Version{codec.V010, codec.V015} {
		p, err := randomprofile.Recipe{MethodPercent: 5, ClassPercent: 5}.Invented(2)
		if err != nil {
			b.Fatal(err)
		}
		data, err := codec.Encode(p, v)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(string(v), func(b *testing.B) {
			var decoder codec.Decoder
			var one, sum profile.Profile
			for b.Loop() {
				if _, err := decoder.Decode(data, &one); err != nil {
					b.Fatal(err)
				}
				if err := sum.Merge(&one); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
