package e2e

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(file)
	must(t, err)
	return string(content)
}

// filesBeside returns the content of a file and of all others in its folder, by name.
func filesBeside(t *testing.T, file string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(file))
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		files[entry.Name()] = contentOf(t, filepath.Join(filepath.Dir(file), entry.Name()))
	}
	return files
}

// keeps wants an export to a file to fail, and to leave the file's folder as it was.
func (v vault) keeps(file string, flags ...string) (why string) {
	v.t.Helper()
	before := filesBeside(v.t, file)
	why = v.exits(1, append([]string{"export", "--output", file}, flags...)...).Log()
	if diff := cmp.Diff(before, filesBeside(v.t, file)); diff != "" {
		v.t.Errorf("the folder changed (-before +after):\n%s", diff)
	}
	return why
}

func TestExportToAFileIsPrivateAndRestores(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	backup := smallBlog(v)
	for name, start := range map[string]string{"backup.jsonl": `{"tally":2`, "backup.jsonl.gz": "\x1f\x8b"} {
		file := filepath.Join(t.TempDir(), name)
		v.export("--output", file)
		must(t, os.Chmod(file, 0o644))
		if printed := v.export("-o", file); printed != "" {
			t.Errorf("%s: standard output has %q", name, printed)
		}
		info, err := os.Stat(file)
		must(t, err)
		if files := filesBeside(t, file); info.Mode() != 0o600 || len(files) != 1 || !strings.HasPrefix(files[name], start) {
			t.Errorf("%s has mode %v, and its folder holds %.40q", name, info.Mode(), files)
		}
		back := localVault(t)
		back.exits(0, "restore", file)
		back.holds(backup)
	}
}

func TestExportReplacesTheTargetOfALink(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	v.restore(twoSites)
	dir := t.TempDir()
	link := filepath.Join(dir, "latest")
	must(t, os.Symlink("backup.jsonl", link))
	v.export("-o", link, "--site", "docs") // the target does not exist yet
	v.export("-o", link)
	mentions(t, contentOf(t, filepath.Join(dir, "backup.jsonl")), "/guide/", "/a/")
	if target, err := os.Readlink(link); target != "backup.jsonl" {
		t.Errorf("the link leads to %q: %v", target, err)
	}
}

func TestExportExplainsAWrongName(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	v.restore(twoSites)
	dir := t.TempDir()
	must(t, os.Symlink("loop", filepath.Join(dir, "loop")))
	socket, err := net.Listen("unix", filepath.Join(dir, "sock"))
	must(t, err)
	defer socket.Close()
	for name, says := range map[string]string{
		"": "is a folder", "gone/": "no folder", "gone/backup.jsonl": "no folder", "loop": "circle", "sock": "not an ordinary file",
	} {
		mentions(t, v.exits(1, "export", "--force", "-o", dir+"/"+name).Log(), says)
	}
	mentions(t, v.exits(2, "export", "-o", "").Log(), "needs a file's name")
	mentions(t, v.exits(2, "export", "-o", "--csv").Log(), "needs a file's name")
	mentions(t, v.exits(2, "export", "--force").Log(), "needs --output")
}

func TestExportReplacesOnlyAFileOfItsOwnKind(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	v.restore(twoSites)
	backup, table := v.export(), v.export("--csv")
	const dotenv = "TALLY_API_KEY=" + apiKey + "\n"
	why := v.keeps(v.save(dotenv))
	mentions(t, why, "unchanged", "not a backup", "--force")
	omits(t, why, apiKey)
	mentions(t, v.keeps(v.save(table)), "not a backup")
	mentions(t, v.keeps(v.save(backup[:len(backup)-5])), "cut short")
	mentions(t, v.keeps(v.save(backup), "--csv"), "not a table")
	mentions(t, v.keeps(v.save(dotenv), "--csv"), "not a table")

	for file, flags := range map[string][]string{
		v.save(""): {"--csv"}, v.save(strings.ReplaceAll(table, "/a/", "/z/")): {"--csv"}, v.save(backup): {"--csv", "--force"},
	} {
		v.export(append(flags, "-o", file)...)
		if got := contentOf(t, file); got != table {
			t.Errorf("with %s the file holds %q", flags, got)
		}
	}
	empty, zipped := v.save(""), filepath.Join(t.TempDir(), "pages.csv.gz")
	v.export("-o", empty)
	mentions(t, contentOf(t, empty), `"end"`)
	v.export("--csv", "-o", zipped)
	v.export("--csv", "-o", zipped)
}

func TestExportKeepsABackupThatHasMoreCounts(t *testing.T) {
	t.Parallel()
	const old = `{"tally":1}
		{"site":"default","figures":{"views:extra":10}}
		{"page":"/a/","figures":{"views":5}}
		{"page":"/b/","figures":{"views":2}}
		{"page":"/liked/","figures":{"like":1,"like:pool":1}}
		{"site":"docs"}
		{"page":"/guide/","figures":{"views":3}}
		{"end":true}`
	for name, tt := range map[string]struct {
		commands []string
		flags    []string
		says     string
	}{
		"a site left out":     {nil, []string{"--site", "default"}, `site "docs" is missing`},
		"the site's total":    {[]string{"set site 16"}, nil, `site "default": views fell from 17 to 16`},
		"outgrown elsewhere":  {[]string{"delete /a/", "set /new/ 900"}, nil, `/a/ of site "default": views fell from 5 to 0`},
		"only reactions":      {[]string{"delete /liked/"}, nil, `/liked/ of site "default" is missing`},
		"lower after a merge": {[]string{"merge /a/ /b/", "set /b/ 6", "set /new/ 900"}, nil, `/b/ of site "default": views fell from 7 to 6`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v, _ := redisVault(t)
			v.restore(old)
			for _, command := range tt.commands {
				v.exits(0, strings.Fields(command)...)
			}
			file := v.save(old)
			mentions(t, v.keeps(file, tt.flags...), tt.says, "unchanged", "tally restore", "another name", "--force")
			v.export(append(tt.flags, "-o", file, "--force")...)
			mentions(t, contentOf(t, file), "crc32")
		})
	}
}

func TestMergesAndReactionsTakenBackAreNoLoss(t *testing.T) {
	t.Parallel()
	v, _ := redisVault(t)
	c := v.serve()
	c.view("/old/a/", "ann").counts()
	c.view("/b/", "ann").counts()
	for _, path := range []string{"/b/", "/taken-back/", "/old/liked/"} {
		c.react(path, "like", 1, "ann").counts()
	}
	file := v.save(v.export())

	c.react("/b/", "like", -1, "ann").counts()
	c.react("/taken-back/", "like", -1, "ann").counts()
	v.exits(0, "merge", "/old/*", "/new/*")
	v.exits(0, "merge", "/new/a/", "/b/")
	v.export("-o", file)
	mentions(t, contentOf(t, file), `{"page":"/b/","figures":{"uniques":1,"views":2}`)
}

func TestExportThatCannotBeRestoredIsNotKept(t *testing.T) {
	t.Parallel()
	v, redis := redisVault(t)
	v.restore(twoSites)
	file := v.save(v.export())
	redis.Do("HSET", "tally:{default}:counts", "/c/", "views=1 no:such=1")
	mentions(t, v.keeps(file, "--force"), "/c/", "could not be restored")
}

func TestExportOfNothingFails(t *testing.T) {
	t.Parallel()
	c, redis := serveAdmin(t, nil)
	v := vault{t, settings{"REDIS_URL": redis.URL()}, false}
	c.view("/a/", "ann").counts()
	v.exits(0, "set", "site", "views=0", "uniques=0")
	file := v.save(v.export()) // the page still has its view

	redis.Do("FLUSHALL")
	for range 2 {
		for _, args := range [][]string{{"export"}, {"export", "--csv"}} {
			failed := v.exits(1, args...)
			mentions(t, failed.Log(), "no site has counts", "tally restore")
			if failed.Output() != "" {
				t.Errorf("%s wrote %q", args, failed.Output())
			}
		}
		v.keeps(file, "--force")
		c.asOwner().get("/admin/api/export").refuses(400, "bad_request", "no counts")
		c.asOwner().get("/admin/api/export?format=csv").refuses(400, "bad_request", "no counts")
		v.exits(0, "hide", "/drafts/*") // the site now has rules and a secret
	}
	c.react("/a/", "like", 1, "ann").counts()
	mentions(t, v.export(), `"like":1`)
}
