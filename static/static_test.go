package static

import (
	"bytes"
	"compress/gzip"
	"errors"
	"testing"
)

func TestWidgetFitsInFiveKilobytesGzipped(t *testing.T) {
	const limit = 5120
	var zipped bytes.Buffer
	w, err := gzip.NewWriterLevel(&zipped, gzip.BestCompression)
	if err != nil {
		t.Fatal(err)
	}
	_, err = w.Write(Widget)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	t.Logf("%d bytes, %d gzipped", len(Widget), zipped.Len())
	if over := zipped.Len() - limit; over > 0 {
		t.Errorf("the widget is %d bytes over its limit of %d", over, limit)
	}
}

func TestBusuanziScriptIsSmallerThanTheOneItReplaces(t *testing.T) {
	const limit = 1900
	if over := len(Busuanzi) - limit; over > 0 {
		t.Errorf("the script is %d bytes over its limit of %d", over, limit)
	}
}

func TestSolverKeepsTheLicenceOfItsHashLibrary(t *testing.T) {
	if !bytes.Contains(Solver, []byte("Paul Miller")) || !bytes.Contains(Solver, []byte("Permission is hereby granted")) {
		t.Error("the notice of @noble/hashes is missing")
	}
}
