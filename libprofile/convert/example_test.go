package convert_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/profile"
)

// Android 8.0 knows only hot methods, and Android 12 needs a type count.
func ExampleTo() {
	p := new(profile.Profile)
	entry, err := p.AddEntry(profile.DexID{Key: "classes.dex", Checksum: 0x11223344, NumMethods: 10, NumTypes: profile.Unknown})
	if err != nil {
		log.Fatal(err)
	}
	entry.AddMethod(7, profile.Startup)

	_, err = convert.To(p, codec.V015, convert.Facts{})
	fmt.Println(err)
	losses, err := convert.To(p, codec.V005, convert.Facts{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(losses[0].Count, losses[0].Kind)
	// Output:
	// format 015 needs the type count of "classes.dex": only the app or the .profm can give that
	// 1 startup and post-startup flags (methods that became just hot)
}
