package dex

import (
	"sort"
	"strings"
)

// The id tables are sorted by UTF-16 code units. In modified UTF-8 that is the
// order of the bytes, for every string without U+0000, so lookups are binary
// searches over the file's own data.

// FindType returns the id of a descriptor, whether the file defines that type
// or only refers to it.
func (f *File) FindType(descriptor string) (TypeIndex, bool) {
	i, found := sort.Find(f.NumTypes(), func(i int) int {
		return strings.Compare(descriptor, f.Type(TypeIndex(i)))
	})
	return TypeIndex(i), found
}

// FindClass returns the position of a type's definition, if the file has one.
func (f *File) FindClass(t TypeIndex) (ClassIndex, bool) {
	f.indexClasses.Do(func() {
		f.classOfType = make([]int32, f.NumTypes())
		// Backwards, so that the first of two definitions wins, as in ART.
		for i := f.NumClasses() - 1; i >= 0; i-- {
			f.classOfType[u32(f.classDefs, i*classDefSize)] = int32(i) + 1
		}
	})
	if int(t) >= len(f.classOfType) || f.classOfType[t] == 0 {
		return 0, false
	}
	return ClassIndex(f.classOfType[t] - 1), true
}

// MethodRange returns the method ids under a class: first up to, but not
// including, end.
func (f *File) MethodRange(class TypeIndex) (first, end int) {
	f.indexMethods.Do(func() {
		f.firstMethod = make([]int32, f.NumTypes()+1)
		for at := 0; at < len(f.methodIDs); at += memberIDSize {
			f.firstMethod[int(u16(f.methodIDs, at))+1] = int32(at/memberIDSize + 1)
		}
		for t := range f.NumTypes() {
			f.firstMethod[t+1] = max(f.firstMethod[t+1], f.firstMethod[t])
		}
	})
	if int(class) >= f.NumTypes() {
		return f.NumMethods(), f.NumMethods()
	}
	return int(f.firstMethod[class]), int(f.firstMethod[int(class)+1])
}

// FindMethod returns the id of a method under a class. params is the parameters'
// descriptors joined, and result is the return type's.
func (f *File) FindMethod(class TypeIndex, name, params, result string) (MethodIndex, bool) {
	first, end := f.MethodRange(class)
	return f.FindMethodIn(first, end, name, params, result)
}

// FindMethodIn is [File.FindMethod] for a caller that keeps a class's
// [File.MethodRange] across lookups.
func (f *File) FindMethodIn(first, end int, name, params, result string) (MethodIndex, bool) {
	i, found := sort.Find(end-first, func(i int) int {
		id := f.Method(MethodIndex(first + i))
		if order := compareText(name, f.stringData(id.Name)); order != 0 {
			return order
		}
		return f.compareProto(params, result, f.Proto(id.Proto))
	})
	return MethodIndex(first + i), found
}

// compareText compares s with the text before the first NUL of data. Names
// mostly differ within a few bytes, so this does not look for the end first.
func compareText(s string, data []byte) int {
	for i := range len(s) {
		if data[i] == 0 {
			return 1
		} else if s[i] != data[i] {
			return int(s[i]) - int(data[i])
		}
	}
	return -int(data[len(s)])
}

// compareProto orders as the proto ids do. No descriptor is a prefix of
// another, so joined parameters compare like lists of them.
func (f *File) compareProto(params, result string, proto Proto) int {
	if order := strings.Compare(result, f.Type(proto.Return)); order != 0 {
		return order
	}
	for i := range proto.Params.Len() {
		param := f.Type(proto.Params.At(i))
		if !strings.HasPrefix(params, param) {
			return strings.Compare(params, param)
		}
		params = params[len(param):]
	}
	return len(params)
}
