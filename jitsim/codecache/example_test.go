package codecache_test

import (
	"fmt"
	"log"

	"github.com/artprof/artprof/jitsim/codecache"
)

func ExampleNewHotSpot() {
	cache, err := codecache.NewHotSpot(codecache.HotSpotOptions{Segmentation: codecache.Segmented, Reserved: 64 * codecache.MiB})
	if err != nil {
		log.Fatal(err)
	}
	c := cache.Configuration()
	fmt.Println(c.NonNMethodSize, c.ProfiledSize, c.NonProfiledSize)
	// Output: 5826188 30641338 30641338
}
