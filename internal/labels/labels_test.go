package labels

import (
	"reflect"
	"testing"
)

func TestTagsAsThemesWriteThemFindTheirLanguage(t *testing.T) {
	for like, tags := range map[string][]string{
		"Gilla":  {"sv", "sv-FI", "SV", " sv_SE "},
		"Gostei": {"pt", "pt-BR"},
		"赞":      {"zh", "zh-CN", "zh-cn", "zh-Hans", "zh-Hans-HK", "zh-SG", "zh-cmn-Hans"},
		"讚":      {"zh-TW", "zh_tw", "zh-HK", "zh-MO", "zh-Hant", "zh-Hant-CN", "zh-cmn-Hant"},
		"Like":   {"en-GB", "", "fi", "svenska", "-", "default", "\xff"},
	} {
		for _, tag := range tags {
			if got := In(tag).Label("like"); got != like {
				t.Errorf("%q gives %s, want %s", tag, got, like)
			}
		}
	}
}

func TestEveryLanguageHasEveryWord(t *testing.T) {
	for tag, language := range languages {
		for field, word := range reflect.ValueOf(*language).Fields() {
			if word.IsZero() {
				t.Errorf("%s lacks %s", tag, field.Name)
			}
		}
	}
}

func TestTheOwnersKindsKeepTheirNames(t *testing.T) {
	for kind, want := range map[string]string{"wow": "Wow", "älg": "Älg", "🎉": "🎉", "收藏": "收藏"} {
		if got := In("de").Label(kind); got != want {
			t.Errorf("%s is labelled %s", kind, got)
		}
	}
}
