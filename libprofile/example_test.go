package libprofile_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/artprof/artprof/libprofile/baseline"
	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/listing"
	"github.com/artprof/artprof/libprofile/rules"
	"github.com/artprof/artprof/libprofile/ship"
)

const folder = "../conformance/obfuscated/"

// From rules in the source's names to the .dm that Android 14 installs, and back.
func Example() {
	app, err := build.Open([]string{folder + "app.apk"}, folder+"mapping.txt")
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	text := rules.Parse("baseline-prof.txt", "HSLtea/Kettle;->whistle()V", rules.Standard)
	selection, err := app.Select([]*rules.File{text})
	if err != nil {
		log.Fatal(err)
	}
	dm, err := ship.Encode(selection.Profile, ship.Target{API: 34, DM: true, App: app.App})
	if err != nil {
		log.Fatal(err)
	}

	file, err := input.FromBytes("app.dm", dm.Data)
	if err != nil {
		log.Fatal(err)
	}
	stored, err := file.Profile()
	if err != nil {
		log.Fatal(err)
	}
	names, err := listing.Of(stored.Profile, app)
	if err != nil {
		log.Fatal(err)
	}
	lines, err := names.Rules(false)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Kind.Noun(), "in format", stored.Version, lines)
	// Output: a .dm archive in format 015 [HSLtea/Kettle;->whistle()V]
}

// Mistakes in the inputs have errors that a program can tell apart.
func Example_wrongInputs() {
	app, err := build.Open([]string{folder + "app.apk"}, folder+"mapping-v2.txt")
	if err != nil {
		log.Fatal(err)
	}
	defer app.Close()
	fmt.Println("another build's mapping:", errors.Is(app.Check(), baseline.ErrWrongMapping))

	_, err = input.OpenApp(folder + "original.aar")
	if wrong, ok := errors.AsType[*input.KindError](err); ok {
		fmt.Printf("got %s, wanted %s\n", wrong.Kind.Noun(), wrong.Want)
	}
	// Output:
	// another build's mapping: true
	// got an AAR, wanted an app with DEX files
}
