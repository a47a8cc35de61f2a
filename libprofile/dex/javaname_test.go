package dex_test

import (
	"testing"

	"github.com/artprof/artprof/libprofile/dex"
)

func TestParseJavaMethod(t *testing.T) {
	for text, want := range map[string]string{
		"int a.B.f(int, a.C$D[][])":        "La/B; f (I[[La/C$D;)I",
		"void B.<init>()":                  "LB; <init> ()V",
		"a.B$$Lambda0.lambda$run$0":        "La/B$$Lambda0; lambda$run$0 ",
		"a.B a.B.has space(long)":          "La/B; has space (J)La/B;",
		"java.lang.Object int[].clone()":   "[I clone ()Ljava/lang/Object;",
		"memcpy":                           "",
		"int a.B.f(int":                    "",
		"int a.B.f(void)":                  "",
		"int a.B.f(int,)":                  "",
		"a.B.f(int)":                       "",
		"art::Thread::Run(void*)":          "",
		"libc.so[+1a2b]":                   "",
		"/system/lib/libc.so":              "",
		"a.B.":                             "",
		"void a.B.f() (kind=baseline)":     "",
		"void a.B.\x1b[2J()":               "",
		"void a.*.f()":                     "",
		"void a.B.f(a/C)":                  "",
		"void a.B.<clinit>() [DEDUPED]":    "",
		"boolean a.B.equals(java.lang.Ob…": "",
	} {
		got := ""
		if class, name, signature, ok := dex.ParseJavaMethod(text); ok {
			got = class + " " + name + " " + signature
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
