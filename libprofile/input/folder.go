package input

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// MaxFolderEntries is the most files and folders that are searched for rules.
const MaxFolderEntries = 100_000

func openFolder(folder string) (*File, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		if !entry.IsDir() && isListed(entry.Name(), ".apk") {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	if len(paths) > 0 {
		return openSplits(folder, paths)
	}
	if paths, err = textFilesIn(folder); err != nil {
		return nil, err
	} else if len(paths) == 0 {
		return nil, fmt.Errorf("%s is a folder, and holds no APK and no .txt file of rules", folder)
	}
	return &File{Name: folder, Kind: Rules, Paths: paths, members: paths}, nil
}

// isListed passes over hidden files, such as the "._a.txt" that macOS leaves.
func isListed(name, extension string) bool {
	return name[0] != '.' && strings.EqualFold(filepath.Ext(name), extension)
}

// RulePaths returns the files that a path stands for where rules are wanted:
// itself or, for a folder, every .txt file under it that is not hidden, sorted.
func RulePaths(path string) ([]string, error) {
	if info, err := os.Stat(path); path == Stdin || err != nil || !info.IsDir() {
		return []string{path}, nil // opening it meets any error again
	}
	paths, err := textFilesIn(path)
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s is a folder, and holds no .txt file of rules", path)
	}
	return paths, err
}

func textFilesIn(folder string) (paths []string, err error) {
	seen := 0
	// The separator makes a link to a folder count as that folder.
	root := folder + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case err != nil || path == root:
			return err
		case seen > MaxFolderEntries:
			return fmt.Errorf("%s is a folder with more than the limit of %d entries", folder, MaxFolderEntries)
		case entry.IsDir() && entry.Name()[0] == '.':
			return filepath.SkipDir
		case !entry.IsDir() && isListed(entry.Name(), ".txt"):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}
