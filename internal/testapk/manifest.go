package testapk

import (
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/artprof/artprof/libprofile/manifest"
)

// Manifest returns the manifest of a base APK or, unless split is "", of a split.
func Manifest(appID string, version int, split string) Entry {
	return ManifestOf(manifest.Manifest{Package: appID, VersionCode: int64(version), Split: split})
}

// ManifestOf returns a manifest that names an app, its launcher and its use of
// profileinstaller as m does, and is as debuggable. It is in the protocol
// buffer form, which is the shorter to write.
func ManifestOf(m manifest.Manifest) Entry {
	named := func(kind, name string, children ...string) string {
		return child(kind, attribute("name", name), strings.Join(children, ""))
	}
	application := attribute("debuggable", m.Debuggable) + attribute("useEmbeddedDex", m.UseEmbeddedDex)
	if m.Launcher != "" {
		application += named("activity", m.Launcher, child("intent-filter",
			named("action", "android.intent.action.MAIN"), named("category", "android.intent.category.LAUNCHER")))
	}
	if m.InstallerReceiver {
		application += named("receiver", "androidx.profileinstaller.ProfileInstallReceiver")
	}
	if m.StartsInstaller {
		application += named("provider", "androidx.startup.InitializationProvider",
			named("meta-data", "androidx.profileinstaller.ProfileInstallerInitializer"))
	}
	root := element("manifest", attribute("package", m.Package), attribute("versionCode", m.VersionCode),
		attribute("split", m.Split), child("application", application))
	return Entry{"AndroidManifest.xml", []byte(root)}
}

// Field numbers in aapt2's XmlNode, XmlElement and XmlAttribute.
const nodeElement, elementName, elementAttribute, elementChild, attributeName, attributeValue = 1, 3, 4, 5, 2, 3

func element(name string, parts ...string) string {
	return field(nodeElement, field(elementName, name)+strings.Join(parts, ""))
}

func child(name string, parts ...string) string { return field(elementChild, element(name, parts...)) }

func attribute(name string, value any) string {
	return field(elementAttribute, field(attributeName, name)+field(attributeValue, fmt.Sprint(value)))
}

func field(number byte, value string) string {
	const lengthDelimited = 2
	return string(binary.AppendUvarint([]byte{number<<3 | lengthDelimited}, uint64(len(value)))) + value
}
