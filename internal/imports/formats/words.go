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
	surePathHeaders = slices.Concat(ga4PathHeaders, []string{"path", "pagepath", "urlpath", "pathname", "url", "pageurl", "permalink", "路径"})
	pathHeaders     = slices.Concat(surePathHeaders, []string{"page", "link", "name", "x", "页面", "链接"})

	viewsHeaders = []string{
		"views", "pageviews", "screenpageviews", "viewcount", "totalviews", "pv", "hits",
		"浏览次数", "浏览量", "阅读量", "访问量", "瀏覽次數", "表示回数", "조회수", "aufrufe", "seitenaufrufe", "vues", "vistas", "visualizações", "просмотры",
	}
	visitorsHeaders = []string{
		"visitors", "uniquevisitors", "uniques", "uv", "totalusers", "activeusers", "users",
		"活跃用户", "用户", "访客数", "活躍使用者", "アクティブユーザー", "ユーザー", "aktivenutzer", "nutzer", "besucher", "utilisateursactifs", "usuariosactivos",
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
	if scheme, _, ok := strings.Cut(cell, "://"); ok && (strings.EqualFold(scheme, "https") || strings.EqualFold(scheme, "http")) {
		return cell, true
	}
	if bareAddress.MatchString(cell) {
		return "https://" + cell, true
	}
	return cell, false
}

func isPath(cell string) bool {
	_, ok := asPath(cell)
	return ok
}

func isTotal(cell string) bool {
	label, _, _ := strings.Cut(cell, "(")
	return !strings.Contains(cell, "/") && slices.Contains(totalWords, fold(label))
}

// isPageLike reports whether a cell could be a path without its leading slash,
// rather than a label such as "(not set)" or "All pages".
func isPageLike(cell string) bool {
	return cell != "" && !strings.HasPrefix(cell, "(") && !strings.ContainsFunc(cell, unicode.IsSpace) && !isTotal(cell)
}
