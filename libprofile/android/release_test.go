package android_test

import (
	"testing"

	"github.com/artprof/artprof/libprofile/android"
	"github.com/artprof/artprof/libprofile/codec"
)

func TestForAPI(t *testing.T) {
	for _, want := range []android.Release{
		{API: 25, Version: codec.V001, SizeLimit: 15_000_000},
		{API: 26, Version: codec.V005, SizeLimit: 15_000_000},
		{API: 27, Version: codec.V009, SizeLimit: 1_000_000},
		{API: 29, Version: codec.V010, SizeLimit: 1_000_000},
		{API: 30, Version: codec.V010, SizeLimit: 1_500_000},
		{API: 31, Version: codec.V015, SizeLimit: 1_500_000},
		{API: 35, Version: codec.V015, SizeLimit: 1_500_000},
		{API: 40, Version: codec.V015, SizeLimit: 15_000_000},
	} {
		if got, err := android.ForAPI(want.API); got != want || err != nil {
			t.Errorf("ForAPI(%d) = %#v, %v; want %#v", want.API, got, err, want)
		}
	}
	if _, err := android.ForAPI(23); err == nil {
		t.Error("API 23 was accepted")
	}
}

func TestReaders(t *testing.T) {
	for v, want := range map[codec.Version]string{
		codec.NoVersion: "any Android version",
		codec.V001:      "Android 7.0 to 7.1 (API 24 to 25)",
		codec.V005:      "Android 8.0 (API 26)",
		codec.V009:      "Android 8.1 (API 27)",
		codec.V010:      "Android 9 to 11 (API 28 to 30)",
		codec.V012:      "Android 11 (API 30)",
		codec.V015:      "Android 12 and later (API 31+)",
		codec.V016:      "Android 12 and later (API 31+)",
	} {
		if got := android.Readers(v); got != want {
			t.Errorf("format %q is for %q, want %q", v, got, want)
		}
	}
}
