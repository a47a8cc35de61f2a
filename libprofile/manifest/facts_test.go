package manifest

import (
	"encoding/binary"
	"slices"
	"testing"
)

// element is a document to be written in both compiled forms. A value is a string, an int or a bool.
type element struct {
	name       string
	attributes map[string]any
	children   []element
}

func named(kind, name string, children ...element) element {
	return element{kind, map[string]any{"name": name}, children}
}

func protoField(number byte, parts ...[]byte) []byte {
	content := slices.Concat(parts...)
	return append(binary.AppendUvarint([]byte{number<<3 | 2}, uint64(len(content))), content...)
}

// asProto writes numbers and booleans as bundletool does, without their text.
func (e element) asProto() []byte {
	parts := [][]byte{protoField(elementName, []byte(e.name))}
	for name, value := range e.attributes {
		var field []byte
		if text, ok := value.(string); ok {
			field = protoField(attributeValue, []byte(text))
		} else if n, ok := value.(int); ok {
			field = protoField(attributeItem, protoField(itemPrimitive, binary.AppendUvarint([]byte{primitiveDecimal << 3}, uint64(n))))
		} else {
			field = protoField(attributeItem, protoField(itemPrimitive, []byte{primitiveBoolean << 3, map[any]byte{true: 1}[value]}))
		}
		parts = append(parts, protoField(elementAttribute, protoField(attributeName, []byte(name)), field))
	}
	for _, child := range e.children {
		parts = append(parts, protoField(elementChild, child.asProto()))
	}
	return protoField(nodeElement, parts...)
}

func words(values ...uint32) (b []byte) {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, v)
	}
	return b
}

func chunk(kind, headerSize uint32, parts ...[]byte) []byte {
	content := slices.Concat(parts...)
	return append(words(kind|headerSize<<16, uint32(8+len(content))), content...)
}

// asBinary blanks the name of "debuggable", which its resource id still gives.
func (e element) asBinary() []byte {
	pool := []string{""}
	index := func(s string) uint32 {
		if pool = append(pool, s); s == "debuggable" {
			return 0
		}
		return uint32(len(pool) - 1)
	}
	var write func(e element) []byte
	write = func(e element) []byte {
		body := words(0, 0, 0, index(e.name), 20|20<<16, uint32(len(e.attributes)), 0)
		for name, value := range e.attributes {
			kind, data := uint32(booleanValue), map[any]uint32{true: 0xffffffff}[value]
			if text, ok := value.(string); ok {
				kind, data = stringValue, index(text)
			} else if n, ok := value.(int); ok {
				kind, data = decimalValue, uint32(n)
			}
			body = append(body, words(0, index(name), 0, 8|kind<<24, data)...)
		}
		out := chunk(startElementChunk, 16, body)
		for _, child := range e.children {
			out = append(out, write(child)...)
		}
		return append(out, chunk(endElementChunk, 16, words(0, 0, 0, 0))...)
	}
	document := write(e)
	var offsets, text []byte
	for _, s := range pool {
		offsets, text = append(offsets, words(uint32(len(text)))...), append(append(text, byte(len(s)), byte(len(s))), s+"\x00"...)
	}
	return chunk(3, 8, chunk(stringPoolChunk, 28, words(uint32(len(pool)), 0, 1<<8, uint32(28+len(offsets)), 0), offsets, text),
		chunk(resourceMapChunk, 8, words(0x0101000f)), document)
}

func TestFacts(t *testing.T) {
	type values = map[string]any
	main, launcher := named("action", "android.intent.action.MAIN"), named("category", "android.intent.category.LAUNCHER")
	filter := func(children ...element) element { return element{"intent-filter", nil, children} }
	initializer := named("meta-data", "androidx.profileinstaller.ProfileInstallerInitializer")
	app := func(attributes values, children ...element) element {
		return element{"manifest", values{"package": "a.b"}, []element{{"application", attributes, children}}}
	}
	for _, test := range []struct {
		document element
		want     Manifest
		bans     []string
	}{
		{
			element{"manifest", values{"package": "a.b", "versionCode": 70_000, "split": "maps.config.en", "configForSplit": "maps", "isFeatureSplit": true},
				[]element{{"uses-sdk", values{"minSdkVersion": 29}, nil}, {"application", values{"hasCode": false}, nil}}},
			Manifest{Package: "a.b", VersionCode: 70_000, MinAPI: 29, Split: "maps.config.en", ConfigForSplit: "maps", FeatureSplit: true}, nil,
		},
		{
			app(values{"debuggable": true, "vmSafeMode": true, "useEmbeddedDex": true}, element{"profileable", values{"shell": true}, nil}),
			Manifest{Package: "a.b", HasCode: true, Debuggable: true, VMSafeMode: true, UseEmbeddedDex: true, Profileable: true},
			[]string{"debuggable", "vmSafeMode", "useEmbeddedDex"},
		},
		{
			app(values{"debuggable": false},
				named("activity", ".TwoFilters", filter(main), filter(launcher)),
				element{"activity", values{"name": ".Off", "enabled": false}, []element{filter(main, launcher)}},
				named("activity-alias", ".Icon", filter(launcher, main)),
				named("activity", "c.d.Second", filter(main, launcher)),
				named("provider", "androidx.startup.InitializationProvider", initializer),
				named("receiver", "androidx.profileinstaller.ProfileInstallReceiver")),
			Manifest{Package: "a.b", HasCode: true, Launcher: "a.b.Icon", StartsInstaller: true, InstallerReceiver: true}, nil,
		},
		{
			app(nil, initializer, element{"provider", values{"enabled": false}, []element{initializer}}),
			Manifest{Package: "a.b", HasCode: true}, nil,
		},
	} {
		for form, data := range map[string][]byte{"binary": test.document.asBinary(), "proto": test.document.asProto()} {
			if got, err := Parse(data); got != test.want || err != nil || !slices.Equal(got.CompilationBans(), test.bans) {
				t.Errorf("%s: got %+v, %v; want %+v", form, got, err, test.want)
			}
		}
	}
}
