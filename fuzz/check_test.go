package fuzz

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/artprof/artprof/libprofile/analysis/check"
	"github.com/artprof/artprof/libprofile/codec"
	"github.com/artprof/artprof/libprofile/convert"
	"github.com/artprof/artprof/libprofile/input"
	"github.com/artprof/artprof/libprofile/repack"
	"github.com/artprof/artprof/libprofile/zipedit"
)

// FuzzCheckAndEmbed ships any bytes as the example app's profile. Check must
// come to a result, and whatever embed accepts must then pass it.
func FuzzCheckAndEmbed(f *testing.F) {
	read := func(name string) []byte {
		data, err := os.ReadFile("../conformance/" + name)
		if err != nil {
			f.Fatal(err)
		}
		return data
	}
	apk := read("app/app.apk")
	bare, err := input.FromBytes("app.apk", apk)
	if err != nil {
		f.Fatal(err)
	}
	for _, name := range []string{"caches.prof", "wrong-key.prof", "class-range.prof"} {
		data := read("testdata/check/" + name)
		f.Add(data)
		// These formats are not compressed, so mutations reach what they hold.
		for _, v := range []codec.Version{codec.V005, codec.V001} {
			p, _, _ := codec.Decode(data)
			if _, err := convert.To(p, v, convert.Facts{App: bare.App}); err == nil {
				if data, err := convert.Encode(p, v, 0); err == nil {
					f.Add(data)
				}
			}
		}
	}
	// Embedding does not give a profile the methods or flags that it lacks.
	misfit := func(f check.Finding) bool { return f.Code != check.NothingCompiled }
	f.Fuzz(func(t *testing.T, data []byte) {
		var out bytes.Buffer
		run := func(err error) (*input.File, *check.Result) {
			var file *input.File
			var result *check.Result
			if err == nil {
				file, err = input.FromBytes("app.apk", slices.Clone(out.Bytes()))
			}
			if err == nil {
				result, err = check.Run(file, check.Options{})
			}
			if out.Reset(); err != nil {
				t.Fatal(err)
			}
			return file, result
		}
		file, result := run(zipedit.Rewrite(&out, bytes.NewReader(apk), int64(len(apk)),
			zipedit.Edit{Put: []zipedit.File{{Name: input.APKProfileEntry, Data: data}}}))
		if result.OK {
			t.Fatal("it passes without a .profm")
		}
		stored, err := file.Profile()
		if err != nil {
			return
		}
		if findings, _, err := check.Candidate(file, stored, false); err != nil || len(findings) > 0 {
			return
		}
		plan, err := repack.New(file, stored.Profile)
		if err == nil {
			err = plan.Write(&out)
		}
		if _, result := run(err); slices.ContainsFunc(result.Findings, misfit) {
			t.Fatalf("after embedding: %+v", result.Findings)
		}
	})
}
