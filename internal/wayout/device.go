package wayout

import "github.com/artprof/artprof/libprofile/device"

func forDevice(problem device.Problem) string {
	const installBare = `"profman device install APP --no-profile"`
	switch problem {
	case device.NoADB:
		return "install Android's platform tools, or set ADB to the program's path"
	case device.NoDevice:
		return "plug in a phone that has USB debugging switched on, or start an emulator"
	case device.ManyDevices:
		return "pick one with -s SERIAL or ANDROID_SERIAL"
	case device.Unauthorized:
		return "unlock it and allow USB debugging"
	case device.NoPermission:
		return "add a udev rule for it, as Debian's android-sdk-platform-tools-common does"
	case device.Disconnected, device.TimedOut:
		return `check the cable and "adb devices", and try again`
	case device.NeedsRoot:
		return "use Android 13 or later, or add --root on an emulator without Google Play"
	case device.RootRefused:
		return "leave out --root, or use an emulator without Google Play"
	case device.NotAPKs:
		return `name an APK, or the folder of splits that "bundletool extract-apks" makes for this device`
	case device.NotInstalled:
		return `"profman device install" installs an APK`
	case device.NeverCompiled:
		return "use a release build without that"
	case device.OtherSigner:
		return `"adb uninstall PACKAGE" removes it, with all its data`
	case device.NoProfile:
		return `name one with --profile; ` + installBare + ` installs the app to record one`
	case device.NoLauncher:
		return "name an exported activity with --activity"
	case device.Crashed:
		return `"adb logcat -b crash -d" shows any crash`
	case device.NotCold, device.NotDrawn:
		return "unlock the device, and open the app once by hand to answer its dialogs"
	case device.RuntimeImage:
		return "use Android 15 or later, or add --root on an emulator, or --erase-data"
	case device.Obfuscated:
		return "give its mapping.txt with --mapping, or add --keep-obfuscated for rules that fit only this build"
	case device.CannotReset:
		return installBare + " does so and keeps its data, and --erase-data does so without the APK; --keep adds to the profile instead"
	case device.Seeded:
		return installBare + " installs it without one and keeps its data; --keep adds to the profile instead"
	case device.Unstoppable, device.CannotFlush:
		return "build the app with androidx.profileinstaller 1.4.1 or later"
	case device.EmptyDump:
		return "if the device is an emulator, check that dalvik.vm.usejit is not false"
	case device.NotCompiled, device.Unexpected:
		return "--verbose shows each adb command and its answer, for a bug report"
	}
	return ""
}
