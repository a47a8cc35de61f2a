package device_test

import (
	"context"
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/device"
)

// This measures the profile that an app ships. It needs a device, so tests do
// not run it.
func ExampleDevice_Measure() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	b, err := build.Open([]string{"app.apk"}, "")
	check(err)
	defer b.Close()
	app, err := device.NewApp(b)
	check(err)
	shipped, err := app.SetupFor(nil)
	check(err)

	ctx := context.Background()
	adb, err := device.FindADB()
	check(err)
	phone, err := device.Connect(ctx, adb, device.Options{})
	check(err)
	result, err := phone.Measure(ctx, app, device.MeasureOptions{Setups: []device.Setup{shipped}})
	check(err)
	fmt.Printf("%+v\n", *result.Series[1].AgainstNone)
}
