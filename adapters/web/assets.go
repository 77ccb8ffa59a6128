package web

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"sync"
)

//go:embed assets
var assetFiles embed.FS

func assetPaths() (paths []string) {
	// Embedded files cannot fail to be read.
	_ = fs.WalkDir(assetFiles, "assets", func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			paths = append(paths, "/"+path)
		}
		return nil
	})
	return paths
}

// assetsVersion is in every asset's address, so that browsers may keep them for good.
var assetsVersion = sync.OnceValue(func() string {
	hash := sha256.New()
	for _, path := range assetPaths() {
		content, _ := assetFiles.ReadFile(path[1:])
		hash.Write(content)
	}
	return hex.EncodeToString(hash.Sum(nil)[:6])
})

func assetAddress(name string) string { return "/assets/" + name + "?v=" + assetsVersion() }

func serveAsset(v *visit) error {
	if v.query.Get("v") == assetsVersion() {
		v.w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeFileFS(v.w, v.r, assetFiles, v.path)
	return nil
}
