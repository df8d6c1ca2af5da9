package pixels

import (
	"encoding/binary"
	"image"

	"github.com/ndarray/ndarray/nd"
	"github.com/ndarray/ndarray/nd/internal/errs"
	"github.com/ndarray/ndarray/nd/internal/mem"
	"github.com/ndarray/ndarray/nd/view"
)

// ToImage returns the image of an array of shape (height, width, channel), with
// 1, 3 or 4 channels, or of shape (height, width). It is an [image.Gray] or
// [image.NRGBA] for uint8, and an [image.Gray16] or [image.NRGBA64] for uint16.
//
// It shares a writable uint8 array of 1 or 4 channels whose rows are contiguous
// and in order. It panics with [nd.ErrShape] for any other shape.
func ToImage[T Sample](a nd.Array[T]) image.Image {
	if a.Rank() == 2 {
		a = a.Unsqueeze(2)
	}
	if a.Rank() != 3 || a.Dim(2) != 1 && a.Dim(2) != 3 && a.Dim(2) != 4 {
		panic(errs.In("pixels.ToImage", errs.New(errs.Shape,
			"shape %v is not (height, width) or (height, width, 1, 3 or 4); Permute(1, 2, 0) moves leading channels last", a.Shape())))
	}
	if a.Dim(2) == 3 {
		opaque := nd.Full(^T(0), a.Dim(0), a.Dim(1), 4)
		nd.Copy(opaque.Slice(view.Ellipsis(), view.To(3)), a)
		a = opaque
	}
	rect, gray := image.Rect(0, 0, a.Dim(1), a.Dim(0)), a.Dim(2) == 1
	if bytes, ok := any(a).(nd.Array[uint8]); ok {
		pix, stride := rows(bytes)
		if gray {
			return &image.Gray{Pix: pix, Stride: stride, Rect: rect}
		}
		return &image.NRGBA{Pix: pix, Stride: stride, Rect: rect}
	}
	samples := a.ToSlice()
	pix, stride := mem.Bytes(samples), 2*a.Dim(1)*a.Dim(2)
	for i, v := range samples {
		binary.BigEndian.PutUint16(pix[2*i:], uint16(v))
	}
	if gray {
		return &image.Gray16{Pix: pix, Stride: stride, Rect: rect}
	}
	return &image.NRGBA64{Pix: pix, Stride: stride, Rect: rect}
}

// rows returns the pixels of a as an image holds them, in a's own storage if it can.
func rows(a nd.Array[uint8]) (pix []uint8, stride int) {
	rowBytes := a.Dim(1) * a.Dim(2)
	if a.Size() == 0 || a.ReadOnly() || !a.Slice(view.Index(0)).IsContiguous() {
		return a.ToSlice(), rowBytes
	}
	data, layout := a.Parts()
	if stride = layout.Stride(0); a.Dim(0) == 1 {
		stride = rowBytes
	} else if stride < rowBytes {
		return a.ToSlice(), rowBytes
	}
	return data[layout.Offset():][:(a.Dim(0)-1)*stride+rowBytes], stride
}
