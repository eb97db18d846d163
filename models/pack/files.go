package pack

import (
	"os"
	"path/filepath"
	"strings"
)

// UserFiles lists the packs in [UserFolder], which every run reads and so no output may replace.
func UserFiles() (paths []string) {
	folder, err := UserFolder()
	if err != nil {
		return nil // a user with no home folder has no packs
	}
	files, _ := os.ReadDir(folder) // LoadFolder reports a folder that cannot be read
	for _, file := range files {
		if strings.EqualFold(filepath.Ext(file.Name()), ".toml") {
			paths = append(paths, filepath.Join(folder, file.Name()))
		}
	}
	return paths
}
