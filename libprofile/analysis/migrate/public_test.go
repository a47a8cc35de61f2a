package migrate

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/artprof/artprof/libprofile/build"
	"github.com/artprof/artprof/libprofile/r8map"
)

// TestPublicApps pairs the methods of every two apps under $ARTPROF_APPS without
// their mappings, and lets the mappings judge. The apps share libraries, in
// various versions, and each is obfuscated in its own way.
func TestPublicApps(t *testing.T) {
	root := os.Getenv("ARTPROF_APPS")
	if root == "" {
		t.Skip("ARTPROF_APPS is not set")
	}
	bundles, err := filepath.Glob(filepath.Join(root, "*", "app-release.aab"))
	if err != nil || len(bundles) < 2 {
		t.Fatalf("%s has fewer than two apps with an app-release.aab", root)
	}
	var graphs []*graph
	for _, bundle := range bundles {
		b := openBuild(t, bundle, filepath.Join(filepath.Dir(bundle), "mapping.txt"))
		g, err := newGraph(build.Of(b.App, b.Mapping))
		if err != nil {
			t.Fatal(err)
		}
		g.mapping = nil // its index keeps the truth
		graphs = append(graphs, g)
	}
	paired, wrong := 0, 0
	for i, old := range graphs {
		for _, next := range graphs[i+1:] {
			match(old, next, judgeNames(old, next))
			for _, n := range old.nodes {
				if n.kind != method || n.partner == nil {
					continue
				}
				a, b := old.index.Member(n.dex, n.def.Index), next.index.Member(n.partner.dex, n.partner.def.Index)
				source := func(m *r8map.Member) string { return r8map.Unnumbered(m.Original.Class + m.Original.Name) }
				// R8 names its own methods after any one of their users, and a method
				// that it moved into a kept class is still that class's.
				if a.Synthesized || b.Synthesized || n.named && n.owner.named {
					continue
				}
				if paired++; source(a) != source(b) {
					wrong++
					t.Errorf("%s was paired with %s", a.Original, b.Original)
				}
			}
		}
	}
	t.Logf("%d apps; %d source methods paired by their code, %d of them wrongly", len(graphs), paired, wrong)
}
