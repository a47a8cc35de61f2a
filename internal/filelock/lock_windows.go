package filelock

import "os"

// Windows cannot replace a file that is open, so a lock held during a merge
// would make the merge fail. No ART runs there to share profiles with.
func lock(*os.File, Mode) error { return nil }

// Unlock releases the lock on a file that stays open.
func Unlock(*os.File) error { return nil }
