package importing

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// maxUnpackedBytes is some thirty times the largest real file.
const maxUnpackedBytes = 128 << 20

// ZipMark begins a zip archive, and so a workbook too.
const ZipMark = "PK\x03\x04"

// Unpack returns the file inside a gzip, or a zip of one file, as the exchanges publish them.
func Unpack(file ports.File) (ports.File, error) {
	var inner io.ReadCloser
	var err error
	switch {
	case bytes.HasPrefix(file.Content, []byte("\x1f\x8b")):
		inner, err = gzip.NewReader(bytes.NewReader(file.Content))
	case bytes.HasPrefix(file.Content, []byte(ZipMark)):
		var archive *zip.Reader
		archive, err = zip.NewReader(bytes.NewReader(file.Content), int64(len(file.Content)))
		if err == nil {
			if len(archive.File) != 1 {
				return file, nil
			}
			inner, err = archive.File[0].Open()
		}
	default:
		return file, nil
	}
	if err == nil {
		defer inner.Close()
		file.Content, err = io.ReadAll(io.LimitReader(inner, maxUnpackedBytes+1))
	}
	switch {
	case err != nil:
		return file, fault.New(fault.Invalid, "%s is a damaged archive; download it again", file.Name)
	case len(file.Content) > maxUnpackedBytes:
		return file, fault.New(fault.TooLarge, "%s unpacks to more than the limit of %d MB", file.Name,
			maxUnpackedBytes>>20)
	}
	return file, nil
}
