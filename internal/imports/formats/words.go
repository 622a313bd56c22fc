package formats

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Headers as fold spells them. In each list the likeliest comes first.
var (
	ga4PathHeaders = []string{
		"pagepathandscreenclass", "pagepathquerystringandscreenclass", "pagepathquerystring",
		"网页路径和屏幕类", "網頁路徑和畫面類別", "ページパスとスクリーンクラス", "seitenpfadundbildschirmklasse",
	}
	// Under these, even "posts/hello" is taken for a path.
	surePathHeaders = slices.Concat(ga4PathHeaders, []string{"path", "pagepath", "urlpath", "pathname", "url", "pageurl", "permalink", "metadataurl", "路径", "页面url"})
	pathHeaders     = slices.Concat(surePathHeaders, []string{"page", "link", "name", "label", "x", "页面", "链接"})
	slugHeaders     = []string{"slug", "postslug", "pageslug", "articleslug", "postname", "别名"}
	idHeaders       = []string{"postid", "articleid", "pageid", "cid", "id", "文章id"}
	// Under any of these, a row may name its page.
	pageHeaders  = slices.Concat(pathHeaders, slugHeaders, idHeaders, []string{goatPathHeader})
	titleHeaders = []string{
		"pagetitleandscreenclass", "pagetitleandscreenname", "pagetitle", "posttitle", "title",
		"网页标题和屏幕类", "网页标题和屏幕名称", "网页标题", "網頁標題和畫面類別", "ページタイトルとスクリーンクラス", "seitentitelundbildschirmklasse", "标题",
	}
	hostHeaders = []string{"hostname", "host", "domain", "主机名", "域名"}

	viewsHeaders = []string{
		"views", "pageviews", "screenpageviews", "viewcount", "totalviews", "pv", "hits", "nbhits",
		"viewscount", "pageviewcount", "totalpageviews", "postviews", "postviewscount", "viewsnum", "reads", "readcount", "hitcount",
		"浏览次数", "浏览量", "浏览量pv", "浏览数", "阅读量", "阅读数", "阅读次数", "访问量", "瀏覽次數", "表示回数", "조회수", "aufrufe", "seitenaufrufe", "vues", "vistas", "visualizações", "просмотры",
	}
	visitorsHeaders = []string{
		"visitors", "uniquevisitors", "uniques", "uv", "totalusers", "activeusers", "users", "nbuniqvisitors",
		"活跃用户", "用户", "访客数", "访客数uv", "活躍使用者", "アクティブユーザー", "ユーザー", "aktivenutzer", "nutzer", "besucher", "utilisateursactifs", "usuariosactivos",
	}
	tallyHeaders = []string{"site", "path", "title", "views", "uniques"}
	dateHeaders  = []string{"date", "day", "week", "month", "year", "日期", "日付", "datum"}

	totalWords = []string{
		"total", "totals", "grandtotal", "subtotal", "sum", "totale", "totaal", "gesamt", "summe", "gesamtsumme", "gesamtergebnis",
		"合计", "总计", "小计", "汇总", "合計", "總計", "総計", "합계", "итого", "всего",
	}
)

// fold keeps the letters and digits of a header, in lower case.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// bareAddress matches the host of an address without a scheme, as in example.com/about.
var bareAddress = regexp.MustCompile(`^(?i:[a-z0-9-]+\.)+[a-zA-Z]{2,}(:\d+)?/`)

// asPath gives a cell as a path or an address, if it can only be one.
func asPath(cell string) (string, bool) {
	if strings.HasPrefix(cell, "/") {
		return cell, true
	}
	if scheme, _, ok := strings.Cut(cell, "://"); ok && isWebScheme(scheme) {
		return cell, true
	}
	if bareAddress.MatchString(cell) {
		return "https://" + cell, true
	}
	return cell, false
}

func isWebScheme(scheme string) bool {
	return strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")
}

func isPath(cell string) bool {
	_, ok := asPath(cell)
	return ok
}

func isTotal(cell string) bool {
	label, _, _ := strings.Cut(cell, "(")
	return !strings.Contains(cell, "/") && slices.Contains(totalWords, fold(label))
}

// isLabel reports whether a cell is empty, or a word such as "(not set)" or "Total" that stands in for a page.
func isLabel(cell string) bool { return cell == "" || strings.HasPrefix(cell, "(") || isTotal(cell) }

// isPageLike reports whether a cell could be a path without its leading slash, rather than a label or "All pages".
func isPageLike(cell string) bool {
	return !isLabel(cell) && !strings.ContainsFunc(cell, unicode.IsSpace)
}
