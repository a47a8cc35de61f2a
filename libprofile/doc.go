// Package libprofile is where to start with the library for ART's profiles. It
// has no code of its own, only this map and the examples below.
//
// Most jobs take three steps.
//
//  1. Open the inputs. input.Open opens any file by its content: a profile, a
//     .dm, rules, an app or a library. build.Open opens an app together with
//     its R8 mapping, and refuses a mapping of another build.
//  2. Do the job. build.Build.Select makes a profile from rules, and package
//     listing turns one back into rules. Package aggregate merges profiles,
//     and the packages under analysis check, measure, compare and migrate them.
//  3. Write the result. ship.Encode gives the file that an Android version
//     takes, and package repack puts it into an APK or an app bundle.
//
// Each step passes on a profile.Profile, the one model of all the formats. It
// holds only numbers, which are indexes into the DEX files of one build, so a
// job that involves names needs that build.
//
// The other packages each read one thing, for a program that needs no more:
// codec the binary formats, rules rule text, dex DEX files and r8map
// mappings. Package android has what each Android version reads and compiles.
//
// Errors name the file and the place. Those that a program can act on have a
// type or a value to test for, such as input.KindError and
// baseline.ErrWrongMapping.
package libprofile
