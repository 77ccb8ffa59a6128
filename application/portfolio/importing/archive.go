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

const gzipMark = "\x1f\x8b"

// Unpack returns the file inside a gzip, or a zip of one file, as the exchanges publish them.
// Any other file comes back as it is.
func Unpack(file ports.File) (ports.File, error) {
	damaged := fault.New(fault.Invalid, "%s is a damaged archive; download it again", file.Name)
	inner, err := openPacked(file.Content)
	if err != nil {
		return file, damaged
	}
	if inner == nil {
		return file, nil
	}
	defer inner.Close()
	file.Content, err = io.ReadAll(io.LimitReader(inner, maxUnpackedBytes+1))
	if err != nil {
		return file, damaged
	}
	if len(file.Content) > maxUnpackedBytes {
		return file, fault.New(fault.TooLarge,
			"%s unpacks to more than the limit of %d MB", file.Name, maxUnpackedBytes>>20)
	}
	return file, nil
}

// openPacked returns nil for content that is not one packed file.
func openPacked(content []byte) (io.ReadCloser, error) {
	if bytes.HasPrefix(content, []byte(gzipMark)) {
		return gzip.NewReader(bytes.NewReader(content))
	}
	if !bytes.HasPrefix(content, []byte(ZipMark)) {
		return nil, nil
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil || len(archive.File) != 1 {
		return nil, err
	}
	return archive.File[0].Open()
}
