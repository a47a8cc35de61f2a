package build

import (
	"fmt"
	"testing"

	"github.com/artprof/artprof/libprofile/dex"
)

func TestInferOwners(t *testing.T) {
	classes := []string{
		"LAb;", "LApp;", "La0/b;", "Landroidx/core/A;", "Lcom/acme/core/Net;", "Lcom/acme/shop/a;", "Lcom/acmecorp/Sdk;",
		"Lcom/github/me/app/Main;", "Lcom/github/you/Lib;", "Lcom/google/gson/Gson;", "Lcom/google/samples/news/Main;",
	}
	for appID, want := range map[string]string{
		"com.acme.shop.debug":     "com.acme.core.Net com.acme.shop.a",
		"com.acme.renamed":        "com.acme.core.Net com.acme.shop.a",
		"com.github.me.app":       "com.github.me.app.Main",
		"com.google.samples.news": "com.google.samples.news.Main",
		"org.elsewhere":           "App com.acme.core.Net com.acme.shop.a com.acmecorp.Sdk com.github.me.app.Main com.github.you.Lib",
	} {
		owners, found := InferOwners(classes, appID, false), map[Owner][]string{}
		for _, class := range classes {
			found[owners.Of(class)] = append(found[owners.Of(class)], dex.DotName(class))
		}
		if got := fmt.Sprint(found[Own], found[Obfuscated]); got != "["+want+"] [Ab a0.b]" {
			t.Errorf("%s: own and obfuscated code are %s", appID, got)
		}
	}
}
