package zipedit_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"log"
	"os"

	"github.com/artprof/artprof/libprofile/zipedit"
)

func ExampleRewrite() {
	apk, err := os.ReadFile("../../conformance/app/app.apk")
	if err != nil {
		log.Fatal(err)
	}
	var out bytes.Buffer
	err = zipedit.Rewrite(&out, bytes.NewReader(apk), int64(len(apk)), zipedit.Edit{
		Put:    []zipedit.File{{Name: "assets/note.txt", Data: []byte("High water at noon.")}},
		Remove: []string{"classes3.dex"},
	})
	if err != nil {
		log.Fatal(err)
	}

	archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range archive.File {
		fmt.Println(f.Name)
	}
	// Output:
	// classes.dex
	// classes2.dex
	// assets/note.txt
}
