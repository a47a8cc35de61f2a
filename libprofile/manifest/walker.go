package manifest

import (
	"strconv"
	"strings"
)

// maxDepth is that of manifest/application/activity/intent-filter/action.
const maxDepth = 5

// attributes holds an element's values by name, with booleans as "true" and "false".
type attributes map[string]string

// attributeNamed returns the name of one of Android's attributes. Android goes
// by these ids, so some shrinkers blank the names.
func attributeNamed(resourceID uint32, written string) string {
	switch resourceID {
	case 0x01010003:
		return "name"
	case 0x0101000c:
		return "hasCode"
	case 0x0101000e:
		return "enabled"
	case 0x0101000f:
		return "debuggable"
	case 0x0101020c:
		return "minSdkVersion"
	case 0x0101021b:
		return "versionCode"
	case 0x010102b8:
		return "vmSafeMode"
	case 0x0101055b:
		return "isFeatureSplit"
	case 0x01010594:
		return "shell"
	case 0x0101059e:
		return "useEmbeddedDex"
	}
	return written
}

// walker fills in a Manifest from the elements, in the order of the document.
type walker struct {
	Manifest
	depth int
	path  [maxDepth]string

	component      string // the name of the activity, provider or receiver that is open
	enabled        bool   // that component's
	main, launcher bool   // what the open intent filter has named
}

func (w *walker) open(element string, a attributes) {
	if w.depth++; w.depth > maxDepth {
		return
	}
	if element == "activity-alias" {
		element = "activity"
	}
	w.path[w.depth-1] = element
	switch strings.Join(w.path[:w.depth], "/") {
	case "manifest":
		w.Package, w.Split, w.ConfigForSplit = a["package"], a["split"], a["configForSplit"]
		w.VersionCode, w.FeatureSplit = int64(number(a["versionCode"], 32)), a["isFeatureSplit"] == "true"
	case "manifest/uses-sdk":
		w.MinAPI = int(number(a["minSdkVersion"], 16))
	case "manifest/application":
		w.HasCode = a["hasCode"] != "false"
		w.Debuggable, w.VMSafeMode, w.UseEmbeddedDex = a["debuggable"] == "true", a["vmSafeMode"] == "true", a["useEmbeddedDex"] == "true"
	case "manifest/application/profileable":
		w.Profileable = a["shell"] == "true" && a["enabled"] != "false"
	case "manifest/application/activity", "manifest/application/provider":
		w.component, w.enabled = a["name"], a["enabled"] != "false"
	case "manifest/application/receiver":
		if a["name"] == "androidx.profileinstaller.ProfileInstallReceiver" {
			w.InstallerReceiver = a["enabled"] != "false"
		}
	case "manifest/application/provider/meta-data":
		if a["name"] == "androidx.profileinstaller.ProfileInstallerInitializer" && w.enabled {
			w.StartsInstaller = true
		}
	case "manifest/application/activity/intent-filter":
		w.main, w.launcher = false, false
	case "manifest/application/activity/intent-filter/action":
		w.main = w.main || a["name"] == "android.intent.action.MAIN"
		w.findLauncher()
	case "manifest/application/activity/intent-filter/category":
		w.launcher = w.launcher || a["name"] == "android.intent.category.LAUNCHER"
		w.findLauncher()
	}
}

func (w *walker) close() { w.depth = max(0, w.depth-1) }

func (w *walker) findLauncher() {
	if !w.main || !w.launcher || !w.enabled || w.Launcher != "" || w.component == "" {
		return
	}
	w.Launcher = w.component
	if strings.IndexByte(w.component, '.') <= 0 {
		w.Launcher = w.Package + "." + strings.TrimPrefix(w.component, ".")
	}
}

// number returns 0 for what is no number, such as a preview's code name.
func number(text string, bits int) uint64 {
	n, err := strconv.ParseUint(text, 10, bits)
	if err != nil {
		return 0
	}
	return n
}
