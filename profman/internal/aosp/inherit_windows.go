package aosp

import "os"

// isInherited is always false, as Windows passes no numbered descriptors.
func isInherited(int) bool { return false }

func isAppending(*os.File) bool { return false }
