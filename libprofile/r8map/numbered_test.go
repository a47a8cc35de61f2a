package r8map

import "testing"

func TestUnnumbered(t *testing.T) {
	for name, want := range map[string]string{
		"La/Base64;->utf8(La/B$Inner2;)V":                  "La/Base64;->utf8(La/B$Inner2;)V",
		"La/B;->copy$default-8_81llA(J)V":                  "La/B;->copy$default-8_81llA(J)V",
		"La/B$12;->run(La/B$1Local;)V":                     "La/B$#;->run(La/B$#Local;)V",
		"La/B$$ExternalSyntheticLambda31;":                 "La/B$$ExternalSyntheticLambda#;",
		"La/B$$InternalSyntheticLambda$1$ab3$0;->x$y()V":   "La/B$$InternalSyntheticLambda$#$#$#;->x$y()V",
		"La/-$$Lambda$B$x8Z_k;->run(La/C;)V":               "La/-$$Lambda$B$#;->run(La/C;)V",
		"La/B;->$r8$lambda$-x8Zk(I)V":                      "La/B;->$r8$lambda$#(I)V",
		"lambda$main$0":                                    "lambda$main$#",
		"La/B;->outline12(I)V":                             "La/B;->outline#(I)V",
		"outline":                                          "outline",
		"access$100":                                       "access$#",
		"getLambda-12$app_release":                         "getLambda-#$app_release",
		"La/ComposableSingletons$BKt$lambda$-1830$1;":      "La/ComposableSingletons$BKt$lambda$#$#;",
		"La/ComposableSingletons$BKt$lambda-2$1;-><init>(": "La/ComposableSingletons$BKt$lambda$#$#;-><init>(",
		"La/BKt;->Row$lambda$155$lambda$154(I)V":           "La/BKt;->Row$lambda$#(I)V",
		"La/BKt;->Row$lambda$0$1(I)V":                      "La/BKt;->Row$lambda$#(I)V",
		"La/BKt;->Row$lambda-5$lambda-4(I)V":               "La/BKt;->Row$lambda$#(I)V",
		"La/BKt$Row$lambda$3$lambda$2$$inlined$items$1;":   "La/BKt$Row$lambda$#$$inlined$items$#;",
		"La/BKt$Row$lambda$0$0$$inlined$items$1;":          "La/BKt$Row$lambda$#$$inlined$items$#;",
	} {
		if got := Unnumbered(name); got != want {
			t.Errorf("Unnumbered(%q) = %q, want %q", name, got, want)
		}
	}
}
