package aosp

// isInherited is always false, as Windows passes no numbered descriptors.
func isInherited(int) bool { return false }

func hasName(int) bool { return false }
