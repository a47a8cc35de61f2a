package fuzz

import (
	"errors"
	"os"
	"testing"

	"github.com/artprof/artprof/libprofile/app"
	"github.com/artprof/artprof/libprofile/dex"
	"github.com/artprof/artprof/libprofile/safebuf"
)

// FuzzDex checks that whatever Parse accepts can be walked in full: every id has
// a name, every index handed out is in range, and a lookup returns only what was
// asked for.
func FuzzDex(f *testing.F) {
	for _, path := range []string{"../conformance/app/app.apk", "../conformance/cases/create-dex041-container/box.apk"} {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		a, err := app.FromBytes(path, data, "base.apk")
		if err != nil {
			f.Fatal(err)
		}
		if data, err = a.Archive.Read(a.Archive.File[0], app.MaxDexSize); err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files, err := dex.Parse(data)
		requirePlace(t, err)
		for _, file := range files {
			walkIDs(t, file)
			walkClasses(t, file)
		}
	})
}

func requirePlace(t *testing.T, err error) {
	if _, ok := errors.AsType[*safebuf.FormatError](err); err != nil && !ok {
		t.Fatalf("the error names no place: %v", err)
	}
}

func walkIDs(t *testing.T, f *dex.File) {
	for i := range f.NumTypes() {
		name := f.Type(dex.TypeIndex(i))
		if found, ok := f.FindType(name); ok && f.Type(found) != name {
			t.Fatalf("looked for %q and found %q", name, f.Type(found))
		}
	}
	for i := range f.NumFields() {
		field := f.Field(dex.FieldIndex(i))
		_, _, _ = f.Type(field.Class), f.Type(field.Type), f.String(field.Name)
	}
	for i := range f.NumMethods() {
		m := dex.MethodIndex(i)
		id := f.Method(m)
		f.AppendJavaMethod(nil, m)
		signature, result := f.Signature(id.Proto), f.Type(f.Proto(id.Proto).Return)
		found, ok := f.FindMethod(id.Class, f.String(id.Name), signature[1:len(signature)-len(result)-1], result)
		if ok && (f.String(f.Method(found).Name) != f.String(id.Name) || f.Signature(f.Method(found).Proto) != signature) {
			t.Fatalf("looked for %q and found %q", f.MethodName(m), f.MethodName(found))
		}
	}
}

func walkClasses(t *testing.T, f *dex.File) {
	for i := range f.NumClasses() {
		class := f.Class(dex.ClassIndex(i))
		if first, ok := f.FindClass(class.Type); !ok || int(first) > i {
			t.Fatalf("class %d is found at %d (%v)", i, first, ok)
		}
		_, err := f.Interfaces(class)
		requirePlace(t, err)
		annotated, err := f.MethodsAnnotated(class, class.Type)
		requirePlace(t, err)
		for _, m := range annotated {
			f.MethodName(m)
		}
		members, err := f.Members(class)
		requirePlace(t, err)
		for _, m := range members.Methods {
			f.MethodName(m.Index)
			calls, err := f.Calls(m)
			requirePlace(t, err)
			for n, call := range calls {
				if f.MethodName(call.Callee); n > 0 && call.PC <= calls[n-1].PC {
					t.Fatalf("calls out of order: %v", calls)
				}
			}
		}
	}
}
